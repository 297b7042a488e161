//! What each body does with its tick: carry on with its state, or obey its player.

use super::{Body, EventKind, Fight, State};
use crate::{input::Input, units::px_per_s};

const MANA_PER_TICK_ADVANCING: i32 = 24;
const DASH_TICKS: i32 = 28;
/// A dash starts at this share of walking speed, and slows to a walk.
const DASH_PERCENT_OF_WALK: i32 = 330;

impl Fight {
    /// These are the only clocks that run through hit-stop.
    pub(super) fn run_cooldowns(&mut self) {
        for body in self.bodies_mut() {
            body.cooldown_ticks = (body.cooldown_ticks - 1).max(0);
            body.lock_ticks = (body.lock_ticks - 1).max(0);
        }
    }

    pub(super) fn control_bodies(&mut self) {
        self.overclock();
        for place in self.places() {
            self.bodies[place].count_tick();
            match self.bodies[place].state() {
                State::Free | State::Blocking => self.obey(place),
                State::Dashing => self.continue_dash(place),
                State::Attacking => self.continue_move(place),
                State::Stunned | State::Launched => self.wear_off_stun(place),
                State::Down | State::Rising | State::Rolling => self.bodies[place].get_up(),
                State::Absent => {}
            }
        }
        if !self.rules.is_rooftop() {
            self.reward_advancing();
        }
    }

    /// Jumping and dashing come before attacking, so that pressed together they shape the attack.
    pub(super) fn obey(&mut self, place: usize) {
        let body = &mut self.bodies[place];
        body.face(body.opponent_side.into());
        body.ordeal.end(!body.is_airborne());
        if !body.is_airborne() {
            body.grace_ticks = 0;
        }
        self.jump_if_asked(place);

        let body = &mut self.bodies[place];
        match if body.is_airborne() { None } else { body.presses.take_dash() } {
            Some(direction) => {
                body.enter(State::Dashing);
                body.dash(if direction == 0 { body.facing() } else { direction });
                self.record(EventKind::Dash, place);
            }
            None => body.take_stance(),
        }
        self.attack_if_asked(place);
    }

    fn jump_if_asked(&mut self, place: usize) {
        let body = &mut self.bodies[place];
        if !body.is_airborne() && body.presses.take_jump() {
            body.enter(State::Free);
            body.velocity.y = px_per_s(body.fighter().data().jump_px_per_s);
            self.record(EventKind::Jump, place);
        }
    }

    /// A dash can be cut short by a jump or an attack, but not by a block.
    fn continue_dash(&mut self, place: usize) {
        let body = &mut self.bodies[place];
        if body.state_ticks >= DASH_TICKS {
            body.enter(State::Free);
            return self.obey(place);
        }
        body.dash(body.velocity.x.signum());
        self.jump_if_asked(place);
        self.attack_if_asked(place);
    }

    /// Done once all have acted, because it depends on what the opponent is doing.
    fn reward_advancing(&mut self) {
        for place in self.places() {
            let body = &self.bodies[place];
            let advancing = matches!(body.state(), State::Free | State::Dashing)
                && body.velocity.x.signum() == body.facing();
            if advancing && !self.is_in_combo(place) {
                self.bodies[place].gain_mana(MANA_PER_TICK_ADVANCING);
            }
        }
    }

    /// Whether the body at `place` is following up a hit. No mana is earned while it is.
    pub(super) fn is_in_combo(&self, place: usize) -> bool {
        self.bodies[place].chain.hits > 0 || self.opponents(place).any(Body::is_stunned)
    }
}

impl Body {
    fn count_tick(&mut self) {
        self.state_ticks = self.state_ticks.saturating_add(1);
        self.unhurt_ticks = self.unhurt_ticks.saturating_add(1);
        for ticks in
            [&mut self.grace_ticks, &mut self.overclock_chance_ticks, &mut self.overclocked_ticks]
        {
            *ticks = ticks.saturating_sub(1);
        }
        self.chain.age();
        self.guard.age(self.state() == State::Blocking);
    }

    fn take_stance(&mut self) {
        let on_floor = if self.is_airborne() { Input::NONE } else { self.presses.held };
        let state = if on_floor.contains(Input::BLOCK) { State::Blocking } else { State::Free };
        if state != self.state() {
            self.enter(state);
        }
        self.set_crouching(on_floor.contains(Input::CROUCH));
        let planted = on_floor.intersects(Input::BLOCK | Input::CROUCH);
        let direction = if planted { 0 } else { self.presses.held.direction() };
        self.velocity.x = direction * px_per_s(self.pace_px_per_s.into());
    }

    fn dash(&mut self, direction: i32) {
        let percent =
            DASH_PERCENT_OF_WALK - (DASH_PERCENT_OF_WALK - 100) * self.state_ticks / DASH_TICKS;
        self.velocity.x = direction * px_per_s(self.fighter().data().walk_px_per_s) * percent / 100;
    }
}
