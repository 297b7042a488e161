//! What each body does with its tick: carry on with its state, or follow its player's input.

use super::{Body, EventKind, Fight, State};
use crate::{input::Input, ruleset::Ruleset, units::px_per_s};

impl Fight {
    /// These are the only clocks that run through hit-stop.
    pub(super) fn run_cooldowns(&mut self) {
        for body in self.bodies_mut() {
            body.cooldown_ticks = (body.cooldown_ticks - 1).max(0);
            body.lock_ticks = (body.lock_ticks - 1).max(0);
        }
    }

    pub(super) fn control_bodies(&mut self, rules: &Ruleset) {
        self.overclock_if_asked(rules);
        for body_index in self.body_indices() {
            let body = &mut self.bodies[body_index];
            body.count_tick(rules);
            match body.state() {
                State::Blocking if body.stun_ticks > 0 => body.wear_off_block_stun(),
                State::Free | State::Blocking => self.apply_input(rules, body_index),
                State::Dashing => self.continue_dash(rules, body_index),
                State::Attacking => self.continue_move(rules, body_index),
                State::Stunned | State::Launched => self.wear_off_stun(rules, body_index),
                State::Down | State::Rising | State::Rolling => body.get_up(rules),
                State::Absent => {}
            }
        }
        if !self.settings.is_rooftop() {
            self.reward_advancing(rules);
        }
    }

    /// Jumping and dashing come before attacking, so that pressed together they shape the attack.
    pub(super) fn apply_input(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        body.face(body.opponent_side.into());
        body.combo_taken.end(!body.is_airborne());
        if !body.is_airborne() {
            body.grace_ticks = 0;
        }
        self.jump_if_asked(rules, body_index);

        let body = &mut self.bodies[body_index];
        match if body.is_airborne() { None } else { body.input.take_dash() } {
            Some(direction) => {
                body.enter(State::Dashing);
                body.dash(rules, if direction == 0 { body.facing() } else { direction });
                self.record(EventKind::Dash, body_index);
            }
            None => body.take_stance(),
        }
        self.attack_if_asked(rules, body_index);
    }

    fn jump_if_asked(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        if !body.is_airborne() && body.input.take_jump() {
            body.enter(State::Free);
            body.velocity.y = px_per_s(body.fighter(rules).jump_px_per_s);
            self.record(EventKind::Jump, body_index);
        }
    }

    /// A dash can be cut short by a jump or an attack, but not by a block.
    fn continue_dash(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        if body.state_ticks >= rules.tuning.dash.ticks {
            body.enter(State::Free);
            return self.apply_input(rules, body_index);
        }
        body.dash(rules, body.velocity.x.signum());
        self.jump_if_asked(rules, body_index);
        self.attack_if_asked(rules, body_index);
    }

    /// This waits until all have acted, because it depends on what the opponent is doing.
    fn reward_advancing(&mut self, rules: &Ruleset) {
        for body_index in self.body_indices() {
            let body = &self.bodies[body_index];
            let advancing = matches!(body.state(), State::Free | State::Dashing)
                && body.velocity.x.signum() == body.facing();
            if advancing && !self.is_in_combo(body_index) {
                self.bodies[body_index].gain_mana(rules.tuning.mana.per_tick_advancing);
            }
        }
    }

    /// Whether a body is following up a hit. No mana is earned while it is.
    pub(super) fn is_in_combo(&self, body_index: usize) -> bool {
        self.bodies[body_index].chain.hits > 0 || self.opponents(body_index).any(Body::is_stunned)
    }
}

impl Body {
    fn count_tick(&mut self, rules: &Ruleset) {
        self.state_ticks = self.state_ticks.saturating_add(1);
        self.unhurt_ticks = self.unhurt_ticks.saturating_add(1);
        for ticks in
            [&mut self.grace_ticks, &mut self.overclock_window_ticks, &mut self.overclocked_ticks]
        {
            *ticks = ticks.saturating_sub(1);
        }
        self.chain.age(rules);
        self.guard.age(rules, self.state() == State::Blocking);
    }

    fn wear_off_block_stun(&mut self) {
        self.stun_ticks -= 1;
        self.set_crouching(self.input.held.contains(Input::CROUCH));
    }

    fn take_stance(&mut self) {
        let on_floor = if self.is_airborne() { Input::NONE } else { self.input.held };
        let state = if on_floor.contains(Input::BLOCK) { State::Blocking } else { State::Free };
        if state != self.state() {
            self.enter(state);
        }
        self.set_crouching(on_floor.contains(Input::CROUCH));
        let planted = on_floor.intersects(Input::BLOCK | Input::CROUCH);
        let direction = if planted { 0 } else { self.input.held.direction() };
        self.velocity.x = direction * px_per_s(self.pace_px_per_s.into());
    }

    /// A dash starts fast, and slows evenly to a walk.
    fn dash(&mut self, rules: &Ruleset, direction: i32) {
        let (start, ticks) = (rules.tuning.dash.starting_speed_percent, rules.tuning.dash.ticks);
        let percent = start - (start - 100) * self.state_ticks / ticks;
        self.velocity.x = direction * px_per_s(self.fighter(rules).walk_px_per_s) * percent / 100;
    }
}
