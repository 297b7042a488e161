//! How hard a hit is: one speed, from which its tier and its hit-stop follow.

use bytemuck::Contiguous;

use super::Body;
use crate::ruleset::{ImpactTuning, Ruleset};

/// With a lethal launch added, this still fits an event's 16 bits.
const MAX_LAUNCH_PX_PER_S: i64 = 12_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Contiguous)]
#[repr(u8)]
pub enum Tier {
    Light = 1,
    Solid,
    Crushing,
    /// The hit that empties a body's health, and no other.
    Lethal,
}

impl Tier {
    pub fn hit_stop_ticks(self, rules: &Ruleset) -> i32 {
        rules.tuning.impact.hit_stop_ticks[self as usize - 1]
    }
}

/// How hard a hit is.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub px_per_s: i32,
    pub tier: Tier,
}

impl ImpactTuning {
    pub fn stagger_at(&self, lost_hp_percent: i32) -> i32 {
        lost_hp_percent * lost_hp_percent / self.stagger_divisor
    }

    pub(super) fn of(&self, launch_px_per_s: i32, is_lethal: bool) -> Impact {
        if is_lethal {
            Impact { px_per_s: launch_px_per_s + self.lethal_launch_px_per_s, tier: Tier::Lethal }
        } else {
            Impact { px_per_s: launch_px_per_s, tier: self.tier_of(launch_px_per_s) }
        }
    }

    fn tier_of(&self, launch_px_per_s: i32) -> Tier {
        if launch_px_per_s >= self.tier_3_from_px_per_s {
            Tier::Crushing
        } else if launch_px_per_s >= self.tier_2_from_px_per_s {
            Tier::Solid
        } else {
            Tier::Light
        }
    }

    /// The speed that a body really flies at. Past the third tier it grows more slowly than launch
    /// speed does, or the arena would be crossed in a few frames.
    pub(super) fn flight_px_per_s(&self, launch_px_per_s: i32) -> i32 {
        let excess = (launch_px_per_s - self.tier_3_from_px_per_s).max(0);
        launch_px_per_s - excess + excess / self.flight_divisor
    }
}

/// Knockback, raised by the victim's stagger from before the hit, and scaled by its weight.
pub(super) fn launch_px_per_s(
    rules: &Ruleset,
    knockback_px_per_s: i32,
    stagger: i32,
    victim: &Body,
) -> i32 {
    let permille = 1000 + rules.tuning.impact.stagger_permille * stagger;
    let factors = [knockback_px_per_s, permille, victim.fighter(rules).weight_percent];
    let speed = factors.map(i64::from).iter().product::<i64>() / (1000 * 100);
    speed.min(MAX_LAUNCH_PX_PER_S) as i32
}
