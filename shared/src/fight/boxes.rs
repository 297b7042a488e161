//! Where a body hits, where it can be hit, and where it pushes.

use super::{Body, State};
use crate::{
    ruleset::{Move, Ruleset, Threat, Track},
    units::{Rect, px},
};

impl Body {
    pub fn hitboxes(&self, rules: &Ruleset) -> impl Iterator<Item = Rect> {
        self.track(rules, |attack| &attack.hitboxes).map(|hitbox| self.placed(hitbox))
    }

    pub fn hurtboxes(&self, rules: &Ruleset) -> impl Iterator<Item = Rect> {
        let tuning = &rules.tuning.body;
        let sized = |pixels: i32| px(pixels * self.fighter(rules).size_percent / 100);
        let (half_width, bottom, top) = match self.state() {
            State::Launched => {
                let middle = self.middle_y(rules) - self.position.y;
                let half_size = px(tuning.launched_half_size_px);
                (half_size, middle - half_size, middle + half_size)
            }
            _ if self.is_crouching() => {
                (px(tuning.half_width_px), 0, sized(tuning.crouching_height_px))
            }
            _ => (px(tuning.half_width_px), 0, sized(tuning.standing_height_px)),
        };
        let trunk = Rect { left: -half_width, right: half_width, bottom, top };
        let limbs = self.track(rules, |attack| &attack.hurtboxes);
        [trunk].into_iter().chain(limbs).map(|rect| self.placed(rect))
    }

    pub fn pushbox(&self, rules: &Ruleset) -> Option<Rect> {
        let half_width = px(rules.tuning.body.half_width_px);
        let top = px(rules.tuning.body.pushbox_height_px);
        let upright = Rect { left: -half_width, right: half_width, bottom: 0, top };
        self.is_solid(rules).then(|| self.placed(upright))
    }

    /// Whether anything at all can hit it. A move may still make it invulnerable to some things.
    pub fn is_touchable(&self, rules: &Ruleset) -> bool {
        self.hp > 0
            && !self.is_getting_up()
            && !self.is_in_throw(rules)
            && self.grace_ticks == 0
            && !self.combo_taken.is_spent(rules)
    }

    pub(super) fn is_exposed_to(&self, rules: &Ruleset, threat: Threat) -> bool {
        let mut immunities = self.track(rules, |attack| &attack.invulnerable);
        !(threat == Threat::Throws && !self.can_be_thrown() || immunities.any(|to| to == threat))
    }

    pub(super) fn is_solid(&self, rules: &Ruleset) -> bool {
        self.hp > 0
            && !matches!(self.state(), State::Launched | State::Rolling | State::Held)
            && self.track(rules, |attack| &attack.passes_through).next().is_none()
    }

    /// What one track of its current move holds on this tick.
    pub(super) fn track<'r, T: Copy + 'r>(
        &self,
        rules: &'r Ruleset,
        of: impl FnOnce(&'r Move) -> &'r Track<T>,
    ) -> impl Iterator<Item = T> {
        Track::at_tick(self.current_move(rules).map(of), self.state_ticks)
    }

    fn placed(&self, rect: Rect) -> Rect {
        rect.placed(self.position, self.facing())
    }
}
