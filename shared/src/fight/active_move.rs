//! One use of a move.

use bytemuck::{Pod, Zeroable};

use crate::ruleset::{Move, MoveIndex, Ruleset};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub(super) struct MoveFlags: u8 {
        const FULLY_CHARGED = 1 << 0;
        /// Mana was spent on its full charge.
        const PAID = 1 << 1;
        /// It follows an Overclock.
        const BOOSTED = 1 << 2;
        /// It cut short a move that had connected.
        const CANCELLED_INTO = 1 << 3;
        /// It has hit or been blocked.
        const CONNECTED = 1 << 4;
        const LANDED = 1 << 5;
        /// It is a throw that goes over the shoulder.
        const REVERSED = 1 << 6;
    }
}

/// Which move a body made last, and how. A projectile carries its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ActiveMove {
    /// The fight's tick when it began.
    pub began_tick: u32,
    pub index: MoveIndex,
    pub(super) charge_ticks: u8,
    pub(super) flags: MoveFlags,
}

impl ActiveMove {
    pub(super) fn new(attack: &Move, began_tick: u32) -> Self {
        Self { began_tick, index: attack.index, ..Self::zeroed() }
    }

    pub fn charge_ticks(&self) -> i32 {
        self.charge_ticks.into()
    }

    pub fn is_fully_charged(&self) -> bool {
        self.flags.contains(MoveFlags::FULLY_CHARGED)
    }

    pub fn is_boosted(&self) -> bool {
        self.flags.contains(MoveFlags::BOOSTED)
    }

    pub fn is_cancelled_into(&self) -> bool {
        self.flags.contains(MoveFlags::CANCELLED_INTO)
    }

    /// Whether it has hit or been blocked.
    pub fn has_connected(&self) -> bool {
        self.flags.contains(MoveFlags::CONNECTED)
    }

    pub fn has_landed(&self) -> bool {
        self.flags.contains(MoveFlags::LANDED)
    }

    pub fn is_reversed(&self) -> bool {
        self.flags.contains(MoveFlags::REVERSED)
    }

    /// What a figure that goes from `least` to `most` with the charge has reached.
    pub(super) fn charged(&self, rules: &Ruleset, least: i32, most: i32) -> i32 {
        least + (most - least) * self.charge_ticks() / rules.tuning.charge.full_ticks
    }
}
