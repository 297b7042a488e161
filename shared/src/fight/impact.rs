//! How hard a hit is: one speed, from which its tier and its hit-stop follow.

use bytemuck::Contiguous;

use super::Body;

const SECOND_TIER_PX_PER_S: i32 = 320;
const THIRD_TIER_PX_PER_S: i32 = 660;
/// Added to the hit that empties a body's health. It is twice the fastest of any other.
pub(super) const LETHAL_LAUNCH_PX_PER_S: i32 = 6000;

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
    pub(super) fn of_speed(launch_px_per_s: i32) -> Self {
        match launch_px_per_s {
            ..SECOND_TIER_PX_PER_S => Self::Light,
            SECOND_TIER_PX_PER_S..THIRD_TIER_PX_PER_S => Self::Solid,
            THIRD_TIER_PX_PER_S.. => Self::Crushing,
        }
    }

    pub fn hit_stop_ticks(self) -> i32 {
        match self {
            Self::Light => 6,
            Self::Solid => 10,
            Self::Crushing => 14,
            Self::Lethal => 20,
        }
    }
}

/// knockback × (1 + 0.012 × stagger) × weight, with the stagger from before the hit.
pub(super) fn launch_px_per_s(knockback_px_per_s: i32, victim: &Body) -> i32 {
    let staggered = knockback_px_per_s * (1000 + 12 * victim.stagger());
    staggered * victim.fighter().data().weight_percent / (1000 * 100)
}

/// The speed that a body really flies at. Past the third tier it grows more slowly than launch
/// speed does, or the arena would be crossed in a few frames.
pub(super) fn flight_px_per_s(launch_px_per_s: i32) -> i32 {
    launch_px_per_s.min(THIRD_TIER_PX_PER_S) + (launch_px_per_s - THIRD_TIER_PX_PER_S).max(0) / 5
}
