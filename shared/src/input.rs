//! What a player holds during one tick. A person, the CPU, a script and a remote peer all produce it.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// Directions are left and right, never forward and back, so an input does not depend on a
    /// facing that a rollback might change.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
    #[repr(transparent)]
    pub struct Input: u16 {
        const LEFT = 1 << 0;
        const RIGHT = 1 << 1;
        const JUMP = 1 << 2;
        const CROUCH = 1 << 3;
        const BLOCK = 1 << 4;
        const PUNCH = 1 << 5;
        const KICK = 1 << 6;
        const SPECIAL = 1 << 7;
        const HEAVY = 1 << 8;
        const DASH = 1 << 9;
    }
}

impl Input {
    pub const NONE: Self = Self::empty();

    /// -1 for left, 1 for right, and 0 for neither or both.
    pub fn direction(self) -> i32 {
        i32::from(self.contains(Self::RIGHT)) - i32::from(self.contains(Self::LEFT))
    }

    /// The button that moves toward the sign of `direction`.
    pub fn toward(direction: i32) -> Self {
        match direction.signum() {
            -1 => Self::LEFT,
            1 => Self::RIGHT,
            _ => Self::NONE,
        }
    }

    /// The same buttons with left and right exchanged.
    pub fn mirrored(mut self) -> Self {
        if self.direction() != 0 {
            self.toggle(Self::LEFT | Self::RIGHT);
        }
        self
    }
}

/// As in `crouch+kick`: what shapes the attack, and then its button.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = self
            .intersection(Self::DASH)
            .iter_names()
            .chain(self.difference(Self::DASH).iter_names());
        formatter.pad(&names.map(|(name, _)| name.to_lowercase()).collect::<Vec<_>>().join("+"))
    }
}
