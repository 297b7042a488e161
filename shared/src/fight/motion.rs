//! Gravity, friction, walls, and bodies pushing each other.

use super::{Body, CEILING, Cast, EventKind, Fight, MAX_BODIES, State};
use crate::{
    ruleset::{Reset, Ruleset},
    units::{px, px_per_s2},
};

impl Fight {
    pub(super) fn move_bodies<C: Cast>(&mut self, rules: &Ruleset) {
        for body_index in C::indices(self) {
            if self.bodies[body_index].is_ragdoll() {
                self.fly(rules, body_index);
            } else if self.bodies[body_index].state() != State::Held
                && self.bodies[body_index].travel(rules)
            {
                self.bodies[body_index].reset_counters(rules, Reset::Landing);
                self.record(EventKind::Land, body_index);
            }
        }
        let limit = self.settings.limit_x;
        if C::bodies(self).iter().any(|body| body.position.x.abs() > limit) {
            self.stop_at_walls::<C>(rules);
        }
        // Those on one team pass each other, or a crowd would jam.
        let first_team = if C::IS_DUEL { 1 } else { C::players(self) };
        for first in 0..first_team {
            for second in first_team..C::count(self) {
                self.push_apart(rules, first, second);
            }
        }
        self.locate_opponents::<C>();
    }

    /// Knockback that a wall stops goes to the attacker instead.
    fn stop_at_walls<C: Cast>(&mut self, rules: &Ruleset) {
        let (limit, recoil_range) =
            (self.settings.limit_x, px(rules.tuning.body.corner_recoil_range_px));
        let mut recoils = [0; MAX_BODIES];
        for body_index in C::indices(self) {
            let body = &self.bodies[body_index];
            let (x, slide) = (body.position.x, body.slide);
            if x.abs() <= limit {
                continue;
            }
            if slide.signum() == x.signum() {
                if let Some(pusher) = body.pushed_by()
                    && (self.bodies[pusher].position.x - x).abs() <= recoil_range
                {
                    recoils[pusher] -= slide;
                }
                self.bodies[body_index].slide = 0;
            }
        }
        for (body, recoil) in C::bodies(self).iter_mut().zip(recoils) {
            body.position.x = body.position.x.clamp(-limit, limit);
            if recoil != 0 {
                body.push(recoil, None);
            }
        }
    }

    #[inline(always)]
    fn push_apart(&mut self, rules: &Ruleset, first: usize, second: usize) {
        let (limit, half_width) = (self.settings.limit_x, px(rules.tuning.body.half_width_px));
        let [first, second] = self.bodies.get_disjoint_mut([first, second]).expect("two teams");
        let apart = second.position.x - first.position.x;
        let level =
            (second.position.y - first.position.y).abs() < px(rules.tuning.body.pushbox_height_px);
        if apart.abs() >= 2 * half_width
            || !level
            || !first.is_solid(rules)
            || !second.is_solid(rules)
        {
            return;
        }
        let side = if apart == 0 { first.opponent_side.into() } else { apart.signum() };
        let room = limit - half_width;
        let middle = ((first.position.x + second.position.x) / 2).clamp(-room, room);
        first.position.x = middle - side * half_width;
        second.position.x = middle + side * half_width;
    }

    fn locate_opponents<C: Cast>(&mut self) {
        for body_index in C::indices(self) {
            let x = self.bodies[body_index].position.x;
            let nearest = C::nearest_opponent(self, body_index);
            let offset = nearest.map_or(0, |other| self.bodies[other].position.x - x);
            if offset != 0 {
                self.bodies[body_index].opponent_side = offset.signum() as i8;
            }
        }
    }
}

impl Body {
    /// Moves by one tick, and says whether it landed.
    #[inline(always)]
    fn travel(&mut self, rules: &Ruleset) -> bool {
        let airborne = self.is_airborne();
        if !(airborne && self.is_stunned()) {
            let friction = px_per_s2(rules.tuning.body.friction_px_per_s2);
            self.slide -= self.slide.clamp(-friction, friction);
        }
        self.position.x += self.velocity.x + self.slide;
        if !airborne {
            return false;
        }

        // Moving by the tick's mean speed puts every position on the true parabola.
        let gravity = px_per_s2(self.fighter(rules).gravity_px_per_s2);
        self.position.y = (self.position.y + self.velocity.y - gravity / 2).min(CEILING);
        self.velocity.y -= gravity;
        if self.position.y > 0 {
            return false;
        }
        (self.position.y, self.velocity.y) = (0, 0);
        true
    }
}
