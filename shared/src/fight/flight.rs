//! A launched body's way through the air: off the walls and the floor, and down.

use super::{Body, CEILING, EventKind, Fight, State};
use crate::{
    ruleset::{HitEffect, Ruleset},
    units::{Point, px_per_s, px_per_s2},
};

/// What a body has met in a tick of flight.
pub(super) struct Touching {
    /// The one that it is flying toward.
    pub wall: bool,
    pub floor: bool,
    /// With more than a hand or a foot.
    pub floor_with_trunk: bool,
}

impl Fight {
    #[inline(never)]
    pub(super) fn fly(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        if body.has_settled(rules) {
            return;
        }
        let before = body.velocity;
        let touching = match rules.tuning.flight {
            Some(_) => body.fly_as_a_point(rules, self.settings.limit_x),
            None => body.tumble(rules, &self.settings),
        };
        if body.state() == State::Launched
            && let Some(event) = body.rebound(rules, before, touching)
        {
            self.record(event, body_index);
        }
    }
}

impl Body {
    /// A wall takes nothing from the time that it flies for, so a knockdown lasts as long anywhere.
    fn fly_as_a_point(&mut self, rules: &Ruleset, limit_x: i32) -> Touching {
        if self.state() == State::Down {
            let friction = px_per_s2(rules.tuning.body.friction_px_per_s2);
            self.velocity.x -= self.velocity.x.clamp(-friction, friction);
            self.velocity.y = 0;
        } else {
            let gravity = px_per_s2(self.fighter(rules).gravity_px_per_s2);
            self.position.y = (self.position.y + self.velocity.y - gravity / 2).clamp(0, CEILING);
            self.velocity.y -= gravity;
        }
        let x = self.position.x + self.velocity.x;
        self.position.x = x.clamp(-limit_x, limit_x);
        let (wall, floor) = (x != self.position.x, self.position.y == 0);
        if wall {
            self.velocity.x = 0;
        }
        Touching { wall, floor, floor_with_trunk: floor }
    }

    /// Bounces, or comes down. It goes by the velocity from `before` this tick, some of which is already lost.
    fn rebound(&mut self, rules: &Ruleset, before: Point, touching: Touching) -> Option<EventKind> {
        let tuning = &rules.tuning.ragdoll;
        let (event, velocity) = if touching.wall
            && self.combo_taken.is_thrown == 0
            && before.x.abs() >= px_per_s(tuning.wall_bounce_from_px_per_s)
        {
            let stun_ticks =
                self.stun_for(rules, HitEffect::WallBounce, tuning.wall_bounce_stun_ticks);
            let rise = px_per_s(tuning.wall_bounce_rise_px_per_s) * stun_ticks
                / tuning.wall_bounce_stun_ticks;
            let x = -before.x * tuning.wall_bounce_percent / 100;
            (EventKind::WallBounce, Point { x, y: rise.max(before.y / 2) })
        } else if touching.floor && -before.y >= px_per_s(tuning.floor_bounce_from_px_per_s) {
            let x = before.x * tuning.floor_bounce_forward_percent / 100;
            (EventKind::Crash, Point { x, y: -before.y * tuning.floor_bounce_percent / 100 })
        } else if before.y <= 0
            && (touching.floor_with_trunk || self.state_ticks > tuning.settle_ticks)
        {
            self.fall_down(rules);
            self.position.y = 0;
            (EventKind::Crash, self.velocity)
        } else {
            return None;
        };
        self.ragdoll.redirect(velocity);
        self.velocity = velocity;
        Some(event)
    }
}
