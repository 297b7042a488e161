//! Starting a move, carrying it through, and charging it.

use bytemuck::Zeroable;

use super::{
    ActiveMove, Body, Event, EventKind, Fight, Phase, State, active_move::MoveFlags,
    combo::ComboTaken,
};
use crate::{
    ruleset::{Move, Ruleset, ThrowProtection},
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
        attack.is_affordable(body.mana, body.counters)
            && attack.finisher.is_none_or(|finisher| has_victim(finisher.opponent_hp))
    }

    /// The finisher that a body could use now, if any.
    pub fn usable_finisher<'r>(&self, rules: &'r Ruleset, body_index: usize) -> Option<&'r Move> {
        let mut finishers = self.bodies[body_index].fighter(rules).finishers();
        finishers.find(|attack| self.can_use(body_index, attack))
    }

    #[inline(always)]
    pub(super) fn attack_if_asked(&mut self, rules: &Ruleset, body_index: usize) {
        if self.bodies[body_index].attack_wait_ticks() == 0 {
            self.start_asked_move(rules, body_index, |attack| !attack.is_follow_up);
        }
    }

    pub(super) fn start_move(&mut self, rules: &Ruleset, body_index: usize, attack: &Move) {
        self.start_move_as_of(rules, body_index, attack, self.tick);
    }

    /// A riposte counts as the rest of its parry. So its events stay the same ones if a rollback moves
    /// the blow that it answers.
    pub(super) fn start_riposte(&mut self, rules: &Ruleset, body_index: usize, riposte: &Move) {
        self.start_move_as_of(
            rules,
            body_index,
            riposte,
            self.bodies[body_index].active_move.began_tick,
        );
    }

    fn start_move_as_of(
        &mut self,
        rules: &Ruleset,
        body_index: usize,
        attack: &Move,
        began_tick: u32,
    ) {
        let body = &mut self.bodies[body_index];
        body.pay_for(rules, attack);
        body.begin_move(attack, began_tick);
        if rules.policies.throw_protection == ThrowProtection::LostByActing {
            body.throw_protection_ticks = 0;
        }
        body.follow_move_velocity(attack);
        if let Some(finisher) = attack.finisher {
            self.hit_stop_ticks = self.hit_stop_ticks.max(finisher.freeze_ticks);
        }
        self.events.push(
            Event::new(EventKind::Attack, self.tick, body_index, body).caused_by(body.active_move),
        );
    }

    #[inline(always)]
    pub(super) fn continue_move(&mut self, rules: &Ruleset, body_index: usize) {
        let attack = &rules[self.bodies[body_index].active_move.index];
        let body = &mut self.bodies[body_index];
        if attack.charge.is_some_and(|charge| body.state_ticks == charge.hold_tick + 1) {
            self.hold_or_release(rules, body_index, attack);
        } else if body.state_ticks < attack.length_ticks
            && (body.is_airborne() || !attack.ends_on_landing)
        {
            body.follow_move_velocity(attack);
        } else {
            body.enter(State::Free);
            self.apply_input(rules, body_index);
        }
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
}

impl Body {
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
        (self.touched, self.overclock_window_ticks, self.cut_short) = (0, 0, 0);
        self.must_land |= u8::from(attack.is_aerial() && attack.range_px > 0);
        // Attacking gives up whatever made it untouchable.
        (self.grace_ticks, self.combo_taken) = (0, ComboTaken::zeroed());
    }

    /// A move plants the feet unless it says otherwise. In the air the jump carries on.
    #[inline(always)]
    fn follow_move_velocity(&mut self, attack: &Move) {
        let is_airborne = self.is_airborne();
        let thrust = attack.velocities.at(self.state_ticks).next();
        // A dive is over once it reaches the floor.
        match thrust
            .filter(|thrust| is_airborne || thrust.rise_px_per_s.is_none_or(|rise| rise >= 0))
        {
            Some(thrust) => {
                let heading =
                    if thrust.is_steered { self.input.held.direction() } else { self.facing() };
                self.velocity.x = px_per_s(thrust.forward_px_per_s) * heading;
                self.velocity.y = thrust.rise_px_per_s.map_or(self.velocity.y, px_per_s);
            }
            None if is_airborne => {}
            None => self.velocity.x = 0,
        }
    }
}
