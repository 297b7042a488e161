//! What a jump and a step back cost.

use super::{Body, State};
use crate::ruleset::Ruleset;

impl Body {
    /// Its speed in px/s while it holds `direction`, which is negative to the left.
    #[inline(always)]
    pub(super) fn pace_toward(&self, rules: &Ruleset, direction: i32) -> i32 {
        let is_backward = direction == -self.facing() && !self.fighter(rules).is_enemy();
        let lost_percent =
            if is_backward { rules.tuning.footwork.back_speed_lost_percent } else { 0 };
        direction * i32::from(self.pace_px_per_s) * (100 - lost_percent) / 100
    }

    /// Whether it is in a jump that will take it a moment to land from.
    pub fn must_land(&self, rules: &Ruleset) -> bool {
        self.must_land != 0 && rules.tuning.footwork.landing_ticks > 0
    }

    /// Ends the jump of a body that has control on the floor. Says whether it has to land from an attack first.
    #[inline(always)]
    pub(super) fn touch_down(&mut self, rules: &Ruleset) -> bool {
        let must_land = self.must_land(rules);
        (self.grace_ticks, self.air_ticks, self.must_land) = (0, 0, 0);
        if must_land {
            self.enter(State::Landing);
            self.velocity.x = 0;
        }
        must_land
    }

    /// Whether it jumped too lately for anyone to have seen it, and stood up.
    pub(super) fn has_just_jumped(&self, rules: &Ruleset) -> bool {
        i32::from(self.air_ticks) < rules.tuning.footwork.overhead_ticks
    }
}
