//! What each body does with its tick: carry on with its state, or follow its player's input.

use super::{Body, Cast, EventKind, Fight, State};
use crate::{
    input::Input,
    ruleset::{DashJump, Ruleset},
    units::px_per_s,
};

impl Fight {
    pub(super) fn control_bodies<C: Cast>(&mut self, rules: &Ruleset) {
        self.overclock_if_asked::<C>(rules);
        C::bodies(self).iter_mut().for_each(|body| body.count_tick(rules));
        let have_acted = self.cut_moves_short::<C>(rules);
        if C::bodies(self).iter().any(|body| body.held_launch.is_held()) {
            self.end_exchanges::<C>(rules);
        }
        for body_index in C::indices(self).filter(|index| have_acted & 1 << index == 0) {
            let body = &mut self.bodies[body_index];
            match body.state() {
                State::Blocking if body.stun_ticks > 0 => body.wear_off_block_stun(),
                State::Free | State::Blocking => self.apply_input(rules, body_index),
                State::Dashing => self.continue_dash(rules, body_index),
                State::Attacking => self.continue_move(rules, body_index),
                State::Stunned | State::Launched => self.wear_off_stun(rules, body_index),
                State::Down | State::Rising | State::Rolling => body.get_up(rules),
                State::Landing if body.busy_ticks(rules) == 0 => {
                    body.enter(State::Free);
                    self.apply_input(rules, body_index);
                }
                State::Absent | State::Throwing | State::Held | State::Landing => {}
            }
        }
        if C::IS_DUEL {
            self.reward_advancing::<C>(rules);
            C::bodies(self).iter_mut().for_each(|body| body.penalise_retreat(rules));
        }
    }

    /// Jumping and dashing come before attacking, so that pressed together they shape the attack.
    pub(super) fn apply_input(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        body.face(body.opponent_side.into());
        body.combo_taken.end(!body.is_airborne());
        if !body.is_airborne() && body.touch_down(rules) {
            return;
        }
        self.jump_if_asked(rules, body_index);

        let body = &mut self.bodies[body_index];
        match if body.is_airborne() { None } else { body.input.take_dash() } {
            Some(direction) => {
                body.enter(State::Dashing);
                body.dash(rules, if direction == 0 { body.facing() } else { direction });
                if direction == -body.facing() {
                    body.protect_from_throws(rules.tuning.throws.back_dash_protection_ticks);
                }
                self.record(EventKind::Dash, body_index);
            }
            None => body.take_stance(rules),
        }
        self.attack_if_asked(rules, body_index);
    }

    /// Says whether it did.
    #[inline(always)]
    pub(super) fn jump_if_asked(&mut self, rules: &Ruleset, body_index: usize) -> bool {
        let body = &mut self.bodies[body_index];
        let jumps = !body.is_airborne() && body.input.take_jump();
        if jumps {
            body.enter(State::Free);
            body.velocity.y = px_per_s(body.fighter(rules).jump_px_per_s);
            self.record(EventKind::Jump, body_index);
        }
        jumps
    }

    /// A dash can be cut short by a jump or an attack, but not by a block.
    fn continue_dash(&mut self, rules: &Ruleset, body_index: usize) {
        let body = &mut self.bodies[body_index];
        if body.state_ticks >= rules.tuning.dash.ticks {
            body.enter(State::Free);
            return self.apply_input(rules, body_index);
        }
        body.dash(rules, body.velocity.x.signum());
        if self.jump_if_asked(rules, body_index) && rules.policies.dash_jump == DashJump::Ordinary {
            self.bodies[body_index].take_stance(rules);
        }
        self.attack_if_asked(rules, body_index);
    }

    /// This waits until all have acted, because it depends on what the opponent is doing.
    fn reward_advancing<C: Cast>(&mut self, rules: &Ruleset) {
        for body_index in C::indices(self) {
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
    /// Whether it has run away for so long that any more costs it mana.
    pub fn is_fleeing(&self, rules: &Ruleset) -> bool {
        let tuning = &rules.tuning.retreat;
        tuning.mana_per_tick > 0
            && i32::from(self.retreat_ticks) == tuning.grace_ticks
            && self.velocity.x * self.facing() < 0
    }

    #[inline(always)]
    fn count_tick(&mut self, rules: &Ruleset) {
        self.state_ticks = self.state_ticks.saturating_add(1);
        self.unhurt_ticks = self.unhurt_ticks.saturating_add(1);
        self.air_ticks = self.air_ticks.saturating_add((self.position.y > 0).into());
        for ticks in [
            &mut self.grace_ticks,
            &mut self.overclock_window_ticks,
            &mut self.overclocked_ticks,
            &mut self.guard_protection_ticks,
        ] {
            *ticks = ticks.saturating_sub(1);
        }
        if self.is_getting_up() || self.state() == State::Blocking && self.stun_ticks > 0 {
            self.guard_protection_ticks = rules.tuning.unblockables.protection_ticks as u8;
        }
        self.age_throw_protection(rules);
        self.chain.age(rules);
        self.guard.age(rules, self.state() == State::Blocking);
    }

    /// Standing still neither adds to a retreat nor forgives it.
    #[inline(always)]
    fn penalise_retreat(&mut self, rules: &Ruleset) {
        let tuning = &rules.tuning.retreat;
        let is_moving = matches!(self.state(), State::Free | State::Dashing);
        let heading = if is_moving { self.velocity.x.signum() * self.facing() } else { 0 };
        let ticks = (i32::from(self.retreat_ticks) - heading).max(0);
        if ticks > tuning.grace_ticks {
            self.mana = (self.mana - tuning.mana_per_tick).max(0);
        }
        self.retreat_ticks =
            if self.chain.hits > 0 { 0 } else { ticks.min(tuning.grace_ticks) as u16 };
    }

    fn wear_off_block_stun(&mut self) {
        self.stun_ticks -= 1;
        self.set_crouching(self.input.held.contains(Input::CROUCH));
    }

    pub(super) fn take_stance(&mut self, rules: &Ruleset) {
        let on_floor = if self.is_airborne() { Input::NONE } else { self.input.held };
        let state = if on_floor.contains(Input::BLOCK) { State::Blocking } else { State::Free };
        if state != self.state() {
            self.enter(state);
        }
        self.set_crouching(on_floor.contains(Input::CROUCH));
        let planted = on_floor.intersects(Input::BLOCK | Input::CROUCH);
        let direction = if planted { 0 } else { self.input.held.direction() };
        self.velocity.x = px_per_s(self.pace_toward(rules, direction));
    }

    /// A dash starts fast, and slows evenly to a walk.
    fn dash(&mut self, rules: &Ruleset, direction: i32) {
        let (start, ticks) = (rules.tuning.dash.starting_speed_percent, rules.tuning.dash.ticks);
        let lost = if direction == -self.facing() {
            rules.tuning.retreat.back_dash_speed_lost_percent
        } else {
            0
        };
        let percent = (start - (start - 100) * self.state_ticks / ticks) * (100 - lost) / 100;
        self.velocity.x = direction * px_per_s(self.fighter(rules).walk_px_per_s) * percent / 100;
    }
}
