//! The guard meter: how much more a body can block.

use bytemuck::{Pod, Zeroable};

use crate::units::TICKS_PER_SECOND;

/// Blocking this much damage breaks a guard.
pub const GUARD_DAMAGE: i32 = 45;
const REFILL_DAMAGE_PER_S: i32 = 15;
/// Wear is counted so that one unit refills in a tick.
const WEAR_PER_DAMAGE: i32 = TICKS_PER_SECOND / REFILL_DAMAGE_PER_S;
const REFILL_DELAY_TICKS: i16 = TICKS_PER_SECOND as i16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GuardMeter {
    wear: i16,
    unguarded_ticks: i16,
}

impl GuardMeter {
    pub fn damage_left(&self) -> i32 {
        GUARD_DAMAGE - i32::from(self.wear) / WEAR_PER_DAMAGE
    }

    pub(super) fn age(&mut self, guarding: bool) {
        if guarding {
            self.unguarded_ticks = 0;
        } else if self.unguarded_ticks < REFILL_DELAY_TICKS {
            self.unguarded_ticks += 1;
        } else {
            self.wear = (self.wear - 1).max(0);
        }
    }

    /// Takes a blocked blow, and says whether that broke it. A broken guard starts again whole.
    pub(super) fn absorb(&mut self, damage: i32) -> bool {
        self.wear += (damage * WEAR_PER_DAMAGE) as i16;
        let broken = self.damage_left() <= 0;
        if broken {
            self.wear = 0;
        }
        broken
    }
}
