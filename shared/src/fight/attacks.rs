//! Starting a move, carrying it through, charging it, and cutting it short.

use bytemuck::Zeroable;

use super::{
    ActiveMove, Body, EventKind, Fight, Phase, State, active_move::MoveFlags, combo::ComboTaken,
    input_buffer::Press,
};
use crate::{
    input::Input,
    ruleset::{Command, HitEffect, Move, Ruleset, Situation},
    units::px_per_s,
};

impl Fight {
    /// Whether a body has the mana and the counters that one of its moves needs, and for a finisher,
    /// an opponent who is weak enough.
    pub fn can_use(&self, body_index: usize, attack: &Move) -> bool {
        let body = &self.bodies[body_index];
        let has_victim = |most_hp| {
            self.round.phase() == Phase::Live
                && self.opponents(body_index).any(|opponent| opponent.hp <= most_hp)
        };
        body.mana >= attack.mana_cost
            && body.counters.iter().zip(attack.needs).all(|(&held, needed)| held >= needed)
            && attack.finisher.is_none_or(|finisher| has_victim(finisher.opponent_hp))
    }

    /// The finisher that a body could use now, if any.
    pub fn usable_finisher<'r>(&self, rules: &'r Ruleset, body_index: usize) -> Option<&'r Move> {
        let mut finishers = self.bodies[body_index].fighter(rules).finishers();
        finishers.find(|attack| self.can_use(body_index, attack))
    }

    pub(super) fn attack_if_asked(&mut self, rules: &Ruleset, body_index: usize) {
        if self.bodies[body_index].attack_wait_ticks() == 0 {
            self.start_asked_move(rules, body_index, |attack| !attack.is_follow_up);
        }
    }

    /// Starts the best move that a waiting press asks for, and says whether there was one.
    fn start_asked_move(
        &mut self,
        rules: &Ruleset,
        body_index: usize,
        is_allowed: impl Fn(&Move) -> bool,
    ) -> bool {
        let body = &self.bodies[body_index];
        let asked = body.input.waiting_presses().find_map(|press| {
            let mut moves =
                body.fighter(rules).moves_for(body.command(press, self.settings.limit_x));
            Some((
                press,
                moves.find(|attack| is_allowed(attack) && self.can_use(body_index, attack))?,
            ))
        });
        let Some((press, attack)) = asked else { return false };
        self.bodies[body_index].input.consume(press);
        self.start_move(rules, body_index, attack);
        true
    }

    pub(super) fn start_move(&mut self, rules: &Ruleset, body_index: usize, attack: &Move) {
        let body = &mut self.bodies[body_index];
        body.pay_for(rules, attack);
        body.begin_move(attack, self.tick);
        body.follow_move_velocity(attack);
        if let Some(finisher) = attack.finisher {
            self.hit_stop_ticks = self.hit_stop_ticks.max(finisher.freeze_ticks);
        }
        self.record(EventKind::Attack, body_index);
    }

    pub(super) fn continue_move(&mut self, rules: &Ruleset, body_index: usize) {
        let attack = &rules[self.bodies[body_index].active_move.index];
        if !attack.cancels.is_empty() && self.cancel_if_asked(rules, body_index, attack) {
            return;
        }
        let body = &mut self.bodies[body_index];
        if attack.charge.is_some_and(|charge| body.state_ticks == charge.hold_tick + 1) {
            self.hold_or_release(rules, body_index, attack);
        } else if body.state_ticks < attack.length_ticks {
            body.follow_move_velocity(attack);
        } else {
            body.enter(State::Free);
            self.apply_input(rules, body_index);
        }
    }

    fn cancel_if_asked(&mut self, rules: &Ruleset, body_index: usize, attack: &Move) -> bool {
        let Body { state_ticks, touched, .. } = self.bodies[body_index];
        self.start_asked_move(rules, body_index, |next| {
            let mut cancels = attack.cancels.at(state_ticks);
            cancels.any(|cancel| cancel.into == next.index && (cancel.on_miss || touched != 0))
        })
    }

    /// While the button is held, the tick that was just counted is taken back.
    fn hold_or_release(&mut self, rules: &Ruleset, body_index: usize, attack: &Move) {
        let (body, tuning) = (&mut self.bodies[body_index], &rules.tuning.charge);
        let was_full = body.active_move.is_fully_charged();
        if !attack.commands.iter().any(|command| body.input.held.intersects(command.button)) {
            let is_paid = was_full && body.spend_mana(tuning.mana_cost);
            return body.active_move.flags.set(MoveFlags::PAID, is_paid);
        }
        body.state_ticks -= 1;
        body.cooldown_ticks += 1;
        body.face(body.opponent_side.into());
        body.active_move.charge_ticks += u8::from(!was_full);
        if !was_full && body.active_move.charge_ticks() == tuning.full_ticks {
            body.active_move.flags.insert(MoveFlags::FULLY_CHARGED);
            self.record(EventKind::FullCharge, body_index);
        }
    }

    pub(super) fn overclock_if_asked(&mut self, rules: &Ruleset) {
        let tuning = &rules.tuning.overclock;
        for body_index in self.body_indices() {
            let body = &mut self.bodies[body_index];
            let is_able = body.overclock_window_ticks > 0
                && !body.is_stunned()
                && body.stun_ticks == 0
                && body.mana >= tuning.mana_cost;
            if !(is_able && body.input.take_dash_button()) {
                continue;
            }
            body.enter(State::Free);
            body.mana -= tuning.mana_cost;
            (body.cooldown_ticks, body.overclock_window_ticks) = (0, 0);
            body.overclocked_ticks = tuning.follow_up_ticks as u8;
            let is_its_victim =
                |victim: &&mut Body| victim.is_stunned() && victim.pushed_by() == Some(body_index);
            for victim in self.bodies_mut().iter_mut().filter(is_its_victim) {
                victim.stun_ticks +=
                    victim.combo_taken.weakened(rules, HitEffect::Stun, tuning.hold_ticks);
                victim.slide = 0;
            }
            self.record(EventKind::Overclock, body_index);
        }
    }
}

impl Body {
    /// A press as the command that it amounts to, given what the body is doing now.
    fn command(&self, press: Press, limit_x: i32) -> Command {
        let is_dashing_in =
            self.state() == State::Dashing && self.velocity.x.signum() == self.facing();
        let mut situation = Situation::empty();
        situation.set(Situation::JUMP, self.is_airborne());
        situation.set(Situation::DASH, is_dashing_in);
        situation.set(Situation::WALL, self.position.x.abs() >= limit_x);
        situation.set(Situation::TOWARD, press.held.direction() == self.facing());
        situation.set(Situation::AWAY, press.held.direction() == -self.facing());
        situation.set(Situation::CROUCH, press.held.contains(Input::CROUCH));
        situation.set(Situation::BLOCK, press.held.contains(Input::BLOCK));
        Command { situation, button: press.button }
    }

    /// A riposte begins whether or not it can be afforded, so nothing here goes below zero.
    fn pay_for(&mut self, rules: &Ruleset, attack: &Move) {
        self.mana = (self.mana - attack.mana_cost).max(0);
        let changes = self.fighter(rules).counters.iter().zip(attack.adds);
        for (value, (counter, added)) in self.counters.iter_mut().zip(changes) {
            *value = value.saturating_add_signed(added).min(counter.most);
        }
    }

    fn begin_move(&mut self, attack: &Move, began_tick: u32) {
        self.enter(State::Attacking);
        self.set_crouching(attack.crouches);
        self.active_move = ActiveMove::new(attack, began_tick);
        let is_boosted = std::mem::take(&mut self.overclocked_ticks) > 0;
        self.active_move.flags.set(MoveFlags::BOOSTED, is_boosted);
        // In a later wave, an enemy skips the start of its tell and part of its cooldown.
        let skipped = |ticks: i32| ticks * i32::from(100 - self.delay_percent) / 100;
        self.state_ticks = skipped(attack.active_ticks.start);
        self.cooldown_ticks = attack.cooldown_ticks - skipped(attack.cooldown_ticks);
        (self.touched, self.overclock_window_ticks) = (0, 0);
        // Attacking gives up whatever made it untouchable.
        (self.grace_ticks, self.combo_taken) = (0, ComboTaken::zeroed());
    }

    /// A move plants the feet unless it says otherwise. In the air the jump carries on.
    fn follow_move_velocity(&mut self, attack: &Move) {
        let is_airborne = self.is_airborne();
        let thrust = attack.velocities.at(self.state_ticks).next();
        // A dive is over once it reaches the floor.
        match thrust
            .filter(|thrust| is_airborne || thrust.rise_px_per_s.is_none_or(|rise| rise >= 0))
        {
            Some(thrust) => {
                self.velocity.x = px_per_s(thrust.forward_px_per_s) * self.facing();
                self.velocity.y = thrust.rise_px_per_s.map_or(self.velocity.y, px_per_s);
            }
            None if is_airborne => {}
            None => self.velocity.x = 0,
        }
    }
}
