//! The memory of attacks that landed, and the named combos that it pays for.

use bytemuck::{Contiguous, Pod, Zeroable};

use super::unpack;
use crate::{roster::Class, units::TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum NamedCombo {
    AirRave = 1,
    LinkCombo,
    PowerChain,
}

impl NamedCombo {
    /// Longest first, which is the order they are matched in.
    pub const ALL: [Self; 3] = [Self::AirRave, Self::LinkCombo, Self::PowerChain];

    pub fn name(self) -> &'static str {
        match self {
            Self::AirRave => "AIR RAVE",
            Self::LinkCombo => "LINK COMBO",
            Self::PowerChain => "POWER CHAIN",
        }
    }

    pub fn sequence(self) -> &'static [Class] {
        match self {
            Self::AirRave => &[Class::Punch, Class::Punch, Class::Kick],
            Self::LinkCombo => &[Class::Punch, Class::Kick],
            Self::PowerChain => &[Class::Kick, Class::Special],
        }
    }

    pub fn bonus(self) -> i32 {
        match self {
            Self::AirRave => 14,
            Self::LinkCombo => 7,
            Self::PowerChain => 12,
        }
    }
}

/// An attacker's run of hits, each within a second of the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Chain {
    pub hits: u16,
    quiet_ticks: u16,
    /// The classes of the last three, oldest first.
    recent: [u8; 3],
    padding: u8,
}

impl Chain {
    pub(super) fn age(&mut self) {
        self.quiet_ticks += u16::from(self.hits > 0);
        if i32::from(self.quiet_ticks) > TICKS_PER_SECOND {
            *self = Self::zeroed();
        }
    }

    /// Adds a second victim of one attack, which is no further step in a named combo.
    pub(super) fn widen(&mut self) {
        self.hits = self.hits.saturating_add(1);
    }

    /// Adds a hit, and returns the combo that it completes.
    pub(super) fn extend(&mut self, class: Class) -> Option<NamedCombo> {
        self.hits = self.hits.saturating_add(1);
        self.quiet_ticks = 0;
        self.recent = [self.recent[1], self.recent[2], class as u8];
        let recent = self.recent.map(unpack::<Class>);
        NamedCombo::ALL.into_iter().find(|combo| recent.ends_with(combo.sequence()))
    }
}
