//! The ways to cut something short: a cancel, a late second button, an Overclock and a burst.

use bytemuck::Zeroable;

use super::{Body, Cast, EventKind, Fight, State, active_move::MoveFlags, input_buffer::Press};
use crate::{
    input::Input,
    ruleset::{HitEffect, LateButton, MAX_COUNTERS, Move, Ruleset, Situation},
};

impl Fight {
    /// This comes before anyone's stun wears off, so that a cancel on the last tick of a stun still holds
    /// its victim, whichever body is first. Returns a bit for each body that has now acted.
    pub(super) fn cut_moves_short<C: Cast>(&mut self, rules: &Ruleset) -> u16 {
        let mut have_acted = 0;
        for body_index in C::indices(self) {
            let has_acted = match self.bodies[body_index].current_move(rules) {
                Some(attack) => {
                    let amendment = self.bodies[body_index].input.take_amendment();
                    amendment.is_some_and(|press| self.amend_move(rules, body_index, attack, press))
                        || self.cancel_if_asked(rules, body_index, attack)
                }
                None => self.burst_if_asked(rules, body_index),
            };
            have_acted |= u16::from(has_acted) << body_index;
        }
        have_acted
    }

    #[inline(always)]
    fn cancel_if_asked(&mut self, rules: &Ruleset, body_index: usize, attack: &Move) -> bool {
        let Body { state_ticks, active_move, .. } = self.bodies[body_index];
        let may_jump =
            active_move.has_landed() && attack.jump_cancels.at(state_ticks).next().is_some();
        if may_jump && self.jump_if_asked(rules, body_index) {
            self.apply_input(rules, body_index);
            return true;
        }
        let is_allowed =
            |next: &Move| self::can_cancel(attack, state_ticks, active_move.has_connected(), next);
        let Some(next) = self.start_asked_move(rules, body_index, is_allowed) else { return false };
        self.bodies[body_index].cut_short = attack.index.slot + 1;
        if active_move.has_connected() {
            self.speed_up_cancel(rules, body_index, next);
        }
        true
    }

    /// The move skips part of its startup, and whoever the last one hit stays stunned until it arrives.
    /// So a cancel makes a true combo however late in its window it comes.
    fn speed_up_cancel(&mut self, rules: &Ruleset, body_index: usize, next: &Move) {
        self.bodies[body_index].active_move.flags.insert(MoveFlags::CANCELLED_INTO);
        self.victims_of(body_index).for_each(|victim| victim.held_launch = Zeroable::zeroed());
        if next.active_ticks.is_empty() {
            return;
        }
        let (tuning, body) = (&rules.tuning.cancels, &mut self.bodies[body_index]);
        let startup = next.charge.map_or(next.active_ticks.start, |charge| charge.hold_tick);
        body.state_ticks = body.state_ticks.max(startup * tuning.startup_saved_percent / 100);
        let arrives_in = next.active_ticks.start - body.state_ticks;
        for victim in self.victims_of(body_index) {
            victim.combo_taken.allow_for(next.mana_cost);
            if tuning.hold_ticks > 0 {
                victim.stun_ticks = victim.stun_ticks.max(arrives_in + tuning.hold_ticks);
                victim.slide = 0;
            }
        }
    }

    /// A button that comes a few ticks after an attack's changes the move as if they had come together.
    /// A move that has cost something or touched someone stands.
    #[inline(never)]
    fn amend_move(
        &mut self,
        rules: &Ruleset,
        body_index: usize,
        attack: &Move,
        press: Press,
    ) -> bool {
        let body = &mut self.bodies[body_index];
        let is_strict = rules.policies.late_button == LateButton::LegalMoves;
        if attack.mana_cost > 0
            || attack.adds != [0; MAX_COUNTERS]
            || body.touched != 0
            || is_strict && attack.is_throw()
        {
            return false;
        }
        let cut_short = body.cut_short;
        let before = cut_short.checked_sub(1).filter(|_| is_strict);
        let before = before.map(|slot| &body.fighter(rules).moves[usize::from(slot)]);
        let kept = body.active_move.flags & (MoveFlags::BOOSTED | MoveFlags::CANCELLED_INTO);
        let may_set_off = !body.is_airborne() && !body.active_move.is_cancelled_into();
        let mut command = self.command(rules, body_index, press);
        let is_away = command.situation.contains(Situation::AWAY);
        let jumps = may_set_off && press.held.contains(Input::JUMP);
        let was_dashing =
            attack.command().is_some_and(|own| own.situation.contains(Situation::DASH));
        let dashes = was_dashing || may_set_off && !is_away && press.held.contains(Input::DASH);
        command.situation |= if jumps {
            Situation::JUMP
        } else if dashes {
            Situation::DASH
        } else {
            Situation::empty()
        };
        let asked = self.ready_move(rules, body_index, command, |next| match before {
            Some(before) => before.cancels.0.iter().any(|(_, cancel)| cancel.into == next.index),
            None => !next.is_follow_up || next.index == attack.index,
        });
        let Some(next) = asked.filter(|next| next.index != attack.index) else { return false };

        if jumps && !self.jump_if_asked(rules, body_index) {
            return false;
        }
        let body = &mut self.bodies[body_index];
        body.take_stance(rules);
        body.input.take_dash();
        body.turn_for(next, command, press);
        self.start_move(rules, body_index, next);
        self.bodies[body_index].active_move.flags |= kept;
        self.bodies[body_index].cut_short = cut_short;
        if kept.contains(MoveFlags::CANCELLED_INTO) {
            self.speed_up_cancel(rules, body_index, next);
        }
        true
    }

    #[inline(always)]
    fn burst_if_asked(&mut self, rules: &Ruleset, body_index: usize) -> bool {
        let bursts = self.bodies[body_index].is_being_comboed()
            && self.start_asked_move(rules, body_index, |attack| !attack.is_follow_up).is_some();
        if bursts {
            let body = &mut self.bodies[body_index];
            (body.stun_ticks, body.slide) = (0, 0);
            body.face(body.opponent_side.into());
            self.record(EventKind::Burst, body_index);
        }
        bursts
    }

    pub(super) fn overclock_if_asked<C: Cast>(&mut self, rules: &Ruleset) {
        let tuning = &rules.tuning.overclock;
        for body_index in C::indices(self) {
            let body = &mut self.bodies[body_index];
            if !(body.can_overclock(rules) && body.input.take_dash_button()) {
                continue;
            }
            body.enter(State::Free);
            body.mana -= tuning.mana_cost;
            body.clear_cooldowns();
            (body.overclock_window_ticks, body.must_land) = (0, 0);
            body.overclocked_ticks = tuning.follow_up_ticks as u8;
            for victim in self.victims_of(body_index) {
                victim.combo_taken.allow_for(tuning.mana_cost);
                victim.stun_ticks +=
                    victim.combo_taken.weakened(rules, HitEffect::Stun, tuning.hold_ticks);
                (victim.slide, victim.held_launch) = (0, Zeroable::zeroed());
            }
            self.record(EventKind::Overclock, body_index);
        }
    }

    fn victims_of(&mut self, body_index: usize) -> impl Iterator<Item = &mut Body> {
        let bodies = self.bodies_mut().iter_mut();
        bodies.filter(move |victim| victim.is_stunned() && victim.pushed_by() == Some(body_index))
    }
}

fn can_cancel(attack: &Move, tick: i32, has_connected: bool, next: &Move) -> bool {
    attack
        .cancels
        .at(tick)
        .any(|cancel| cancel.into == next.index && (cancel.on_miss || has_connected))
}

impl Body {
    /// Whether its current move could be cut short into `next` on the coming tick.
    pub fn can_cancel_into(&self, rules: &Ruleset, next: &Move) -> bool {
        let has_connected = self.active_move.has_connected();
        self.current_move(rules)
            .is_some_and(|attack| can_cancel(attack, self.state_ticks + 1, has_connected, next))
    }

    pub fn can_overclock(&self, rules: &Ruleset) -> bool {
        self.overclock_window_ticks > 0
            && !self.is_stunned()
            && self.state() != State::Throwing
            && self.stun_ticks == 0
            && self.mana >= rules.tuning.overclock.mana_cost
    }

    /// Whether it is reeling or flying from a hit, with health left.
    pub fn is_being_comboed(&self) -> bool {
        matches!(self.state(), State::Stunned | State::Launched)
            && self.combo_taken.hits > 0
            && self.hp > 0
    }
}
