//! A throw, from the grab to the escape or the landing.

use super::{
    Body, Cast, Event, EventKind, Fight, Phase, State, active_move::MoveFlags, contacts::Contact,
};
use crate::{
    ruleset::{Ruleset, Threat, ThrowEscape},
    units::{Point, px, px_per_s2},
};

impl Fight {
    /// A victim whose own throw was coming out has already pressed the button that escapes.
    pub(super) fn grab(&mut self, rules: &Ruleset, contact: &Contact, victim_index: usize) {
        let thrower_index = contact.attacker;
        let is_reversed =
            self.is_away(rules, thrower_index, self.bodies[thrower_index].held().direction());
        let [thrower, victim] = self
            .bodies
            .get_disjoint_mut([thrower_index, victim_index])
            .expect("nobody throws itself");
        if thrower.state() != State::Attacking {
            return;
        }
        let is_throwing_back = victim
            .current_move(rules)
            .is_some_and(|own| own.is_throw() && victim.state_ticks < own.active_ticks.end);
        if is_throwing_back && !contact.attack.is_inescapable {
            return self.escape_throw(rules, thrower_index, victim_index);
        }
        thrower.connect(rules, contact.active_move, true);
        thrower.active_move.flags.set(MoveFlags::REVERSED, is_reversed);
        let is_committed = matches!(victim.state(), State::Attacking | State::Landing)
            && rules.policies.throw_escape == ThrowEscape::ThrowAlone;
        victim.cannot_escape = (is_committed || contact.attack.is_inescapable).into();
        victim.face(-thrower.facing());
        victim.combo_taken.end(true);
        for (body, state, pusher) in
            [(thrower, State::Throwing, None), (victim, State::Held, Some(thrower_index))]
        {
            body.enter(state);
            body.push(0, pusher);
            body.velocity.x = 0;
        }
        let event =
            Event::new(EventKind::Grab, self.tick, thrower_index, &self.bodies[thrower_index]);
        self.events.push(
            event.on(victim_index, contact.point, contact.direction).caused_by(contact.active_move),
        );
    }

    pub(super) fn advance_throws<C: Cast>(&mut self, rules: &Ruleset) {
        let tuning = &rules.tuning.throws;
        for victim in C::indices(self) {
            let body = &self.bodies[victim];
            let Some(thrower) = body.pushed_by().filter(|_| body.state() == State::Held) else {
                continue;
            };
            if self.round.phase() != Phase::Live {
                [thrower, victim]
                    .into_iter()
                    .for_each(|index| self.bodies[index].enter(State::Free));
            } else if self.has_read_throw(rules, thrower, victim)
                || body.state_ticks <= tuning.escape_ticks && self.escapes(rules, victim)
            {
                self.escape_throw(rules, thrower, victim);
            } else {
                self.carry(rules, thrower, victim);
                if self.bodies[victim].state_ticks >= tuning.hold_ticks {
                    self.land_throw(rules, thrower, victim);
                }
            }
        }
        for body in C::bodies(self) {
            if body.state() == State::Throwing
                && body.busy_ticks(rules) <= 1
                && !body.is_in_throw(rules)
            {
                body.enter(State::Free);
            }
        }
    }

    fn escapes(&mut self, rules: &Ruleset, victim: usize) -> bool {
        let is_strict = rules.policies.throw_escape == ThrowEscape::ThrowAlone;
        let body = &mut self.bodies[victim];
        body.cannot_escape |= u8::from(is_strict && body.input.has_hedged());
        let body = &self.bodies[victim];
        let is_throw = |press| {
            let mut asked = body.fighter(rules).moves_for(self.command(rules, victim, press));
            asked.any(|attack| attack.is_throw())
        };
        body.cannot_escape == 0 && body.input.waiting_presses().any(is_throw)
    }

    /// Whether an enemy on the roof breaks out now, because its hero does nothing but throw.
    fn has_read_throw(&self, rules: &Ruleset, thrower: usize, victim: usize) -> bool {
        rules.rooftop.blows.is_some_and(|blows| {
            self.bodies[victim].state_ticks >= blows.stale_throw_escape_ticks
                && self.is_stale(rules, thrower, &rules[self.bodies[thrower].active_move.index])
        })
    }

    /// Both are left guarding, equally stunned, and too far apart to throw again.
    pub(super) fn escape_throw(&mut self, rules: &Ruleset, thrower: usize, victim: usize) {
        let (tuning, limit_x) = (&rules.tuning.throws, self.settings.limit_x);
        let pair = self.bodies.get_disjoint_mut([thrower, victim]).expect("nobody throws itself");
        let middle = Point {
            x: (pair[0].position.x + pair[1].position.x) / 2,
            y: px(rules.tuning.body.pushbox_height_px),
        };
        let (apart, half_gap) =
            (pair[1].position.x - pair[0].position.x, px(tuning.escape_gap_px) / 2);
        let direction = if apart == 0 { pair[0].opponent_side.into() } else { apart.signum() };
        let centre = middle.x.clamp(half_gap - limit_x, limit_x - half_gap);
        for (body, side) in pair.into_iter().zip([-direction, direction]) {
            body.cooldown_ticks = 0;
            body.enter(State::Blocking);
            body.input.forget();
            body.face(-side);
            (body.stun_ticks, body.velocity.x) = (tuning.escape_stun_ticks, 0);
            body.slide_by(rules, centre + side * half_gap - body.position.x);
        }
        let event = Event::new(EventKind::ThrowEscape, self.tick, victim, &self.bodies[victim]);
        self.events.push(
            event.on(thrower, middle, -direction).caused_by(self.bodies[thrower].active_move),
        );
    }

    /// The victim is drawn in while it may still escape, and then lifted: in front, or over the shoulder.
    fn carry(&mut self, rules: &Ruleset, thrower: usize, victim: usize) {
        let (tuning, limit_x) = (&rules.tuning.throws, self.settings.limit_x);
        let [thrower, victim] =
            self.bodies.get_disjoint_mut([thrower, victim]).expect("nobody throws itself");
        let arms_length = px(2 * rules.tuning.body.half_width_px) * thrower.facing();
        let (offset, y, arrival_tick) = match victim.state_ticks {
            ticks if ticks <= tuning.escape_ticks => (arms_length, 0, tuning.escape_ticks / 3),
            _ if thrower.active_move.is_reversed() => {
                (-arms_length / 2, px(tuning.lift_px), tuning.hold_ticks)
            }
            _ => (arms_length / 2, px(tuning.lift_px), tuning.hold_ticks),
        };
        let steps_left = (arrival_tick - victim.state_ticks).max(0) + 1;
        let x = (thrower.position.x + offset).clamp(-limit_x, limit_x);
        victim.position.x += (x - victim.position.x) / steps_left;
        victim.position.y += (y - victim.position.y) / steps_left;
    }

    /// Where a wall leaves the victim no room to fly, the thrower steps back to make the same gap.
    fn land_throw(&mut self, rules: &Ruleset, thrower: usize, victim: usize) {
        let (tuning, body) = (&rules.tuning.throws, &self.bodies[thrower]);
        let direction = if body.active_move.is_reversed() { -body.facing() } else { body.facing() };
        let from = self.bodies[victim].position;
        let contact = Contact {
            direction,
            point: Point { y: from.y + px(rules.tuning.body.pushbox_height_px), ..from },
            earns_mana: true,
            ..Contact::of_move(rules, thrower, body, Threat::Throws)
        };
        let room = self.settings.limit_x - body.position.x * direction;
        self.bodies[thrower].slide_by(rules, -direction * (px(tuning.gap_px) - room).max(0));
        self.bodies[victim].enter(State::Free);
        self.apply_contact(rules, &contact, victim);
        self.bodies[victim].combo_taken.is_thrown = 1;
        self.bodies[victim].protect_from_throws(tuning.repeat_protection_ticks);
    }
}

impl Body {
    /// Whether it is holding someone, or being held. Nothing else can touch either.
    pub fn is_in_throw(&self, rules: &Ruleset) -> bool {
        match self.state() {
            State::Throwing => self.state_ticks < rules.tuning.throws.hold_ticks,
            state => state == State::Held,
        }
    }

    pub fn can_be_thrown(&self) -> bool {
        !(self.is_airborne()
            || self.is_stunned()
            || self.stun_ticks > 0
            || self.throw_protection_ticks > 0)
            && self.state() != State::Throwing
    }

    pub(super) fn protect_from_throws(&mut self, ticks: i32) {
        self.throw_protection_ticks = self.throw_protection_ticks.max(ticks as u8);
    }

    /// Protection runs down only once a stun is over.
    pub(super) fn age_throw_protection(&mut self, rules: &Ruleset) {
        if self.is_stunned() || self.stun_ticks > 0 {
            self.protect_from_throws(rules.tuning.throws.protection_ticks + 1);
        } else {
            self.throw_protection_ticks = self.throw_protection_ticks.saturating_sub(1);
        }
    }

    /// Sets it sliding at the speed that friction stops after this signed distance.
    fn slide_by(&mut self, rules: &Ruleset, distance: i32) {
        let friction = i64::from(px_per_s2(rules.tuning.body.friction_px_per_s2));
        let speed = (2 * friction * i64::from(distance).abs()).isqrt() as i32;
        self.push(speed * distance.signum(), None);
    }
}
