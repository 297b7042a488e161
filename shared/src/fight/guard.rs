//! The guard meter: how much more a body can block.

use bytemuck::{Pod, Zeroable};

use crate::ruleset::Ruleset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GuardMeter {
    /// The damage that it has blocked, as the ticks that it would take to refill.
    wear_ticks: i16,
    unguarded_ticks: i16,
}

impl GuardMeter {
    pub fn damage_left(&self, rules: &Ruleset) -> i32 {
        let tuning = &rules.tuning.guard;
        tuning.breaking_damage - i32::from(self.wear_ticks) / tuning.refill_ticks_per_damage
    }

    pub(super) fn age(&mut self, rules: &Ruleset, guarding: bool) {
        if guarding {
            self.unguarded_ticks = 0;
        } else if i32::from(self.unguarded_ticks) < rules.tuning.guard.refill_delay_ticks {
            self.unguarded_ticks += 1;
        } else {
            self.wear_ticks = (self.wear_ticks - 1).max(0);
        }
    }

    /// Takes a blocked hit, and says whether that broke it. A broken guard starts again whole.
    pub(super) fn absorb(&mut self, rules: &Ruleset, damage: i32) -> bool {
        self.wear_ticks += (damage * rules.tuning.guard.refill_ticks_per_damage) as i16;
        let broken = self.damage_left(rules) <= 0;
        if broken {
            self.wear_ticks = 0;
        }
        broken
    }
}
