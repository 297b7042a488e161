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
        const THROW = 1 << 10;
    }
}

impl Input {
    pub const NONE: Self = Self::empty();
    pub const DIRECTIONS: Self = Self::LEFT.union(Self::RIGHT);
    /// The buttons that strike, which is all but the throw.
    pub const ATTACKS: Self = Self::PUNCH.union(Self::KICK).union(Self::SPECIAL).union(Self::HEAVY);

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

    /// These buttons, with the direction that `steering` holds if they have none of their own.
    pub fn steered(self, steering: Self) -> Self {
        if self.direction() == 0 { self | steering.intersection(Self::DIRECTIONS) } else { self }
    }

    /// The same buttons with left and right exchanged.
    pub fn mirrored(mut self) -> Self {
        if self.direction() != 0 {
            self.toggle(Self::DIRECTIONS);
        }
        self
    }
}

/// As in `crouch+kick`.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        formatter.pad(&names.join("+"))
    }
}
