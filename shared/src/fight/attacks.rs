//! Starting a move, carrying it through, charging it, and cutting it short with an Overclock.

use super::{Body, EventKind, Fight, MANA_BAR, MAX_MANA, Phase, State};
use crate::{
    input::Input,
    roster::{FINISHER_HP, HitEffect, MoveId, at_tick},
    units::px_per_s,
};

/// The world holds still this long as a finisher begins: time to see it, and to block.
const FINISHER_STAGING_TICKS: i32 = 54;
/// How much longer an Overclock holds its victim.
const OVERCLOCK_HOLD_TICKS: i32 = 30;
/// A move begun this soon after an Overclock is its follow-up.
const FOLLOW_UP_TICKS: u8 = 48;

impl Fight {
    /// Whether the body at `body_index` has the mana for its finisher, and an opponent weak enough.
    pub fn can_finish(&self, body_index: usize) -> bool {
        self.bodies[body_index].mana == MAX_MANA
            && self.round.phase() == Phase::Live
            && self.opponents(body_index).any(|opponent| opponent.hp <= FINISHER_HP)
    }

    pub(super) fn attack_if_asked(&mut self, body_index: usize) {
        let body = &mut self.bodies[body_index];
        if body.attack_wait_ticks() > 0 {
            return;
        }
        let Some(buttons) = body.input.take_attack() else { return };
        let id = self.move_for(buttons, body_index);
        let body = &mut self.bodies[body_index];
        body.begin_move(id, self.tick);
        body.follow_move_velocity();
        if id == MoveId::Finisher {
            body.mana = 0;
            self.hit_stop_ticks = FINISHER_STAGING_TICKS;
        }
        self.record(EventKind::Attack, body_index);
    }

    fn move_for(&self, buttons: Input, body_index: usize) -> MoveId {
        let body = &self.bodies[body_index];
        let rushing = body.state() == State::Dashing && body.velocity.x.signum() == body.facing();
        let low = buttons.contains(Input::CROUCH);
        match buttons.difference(Input::CROUCH) {
            _ if body.is_enemy() => MoveId::Punch,
            Input::PUNCH if body.is_airborne() => MoveId::AirPunch,
            Input::KICK if body.is_airborne() => MoveId::AirKick,
            Input::HEAVY if body.is_airborne() => MoveId::AirSlam,
            _ if body.is_airborne() => MoveId::AirSpecial,
            Input::PUNCH if low => MoveId::CrouchPunch,
            Input::KICK if low => MoveId::Sweep,
            Input::HEAVY if low => MoveId::Launcher,
            Input::PUNCH | Input::KICK if rushing => MoveId::DashStrike,
            Input::PUNCH => MoveId::Punch,
            Input::KICK => MoveId::Kick,
            Input::HEAVY => MoveId::Heavy,
            _ if low && self.can_finish(body_index) => MoveId::Finisher,
            _ => MoveId::Special,
        }
    }

    pub(super) fn continue_move(&mut self, body_index: usize) {
        let body = &mut self.bodies[body_index];
        let attack = body.fighter().get_move(body.move_id());
        if attack.charge.is_some_and(|charge| body.state_ticks == charge.hold_tick + 1) {
            self.hold_or_release(body_index);
        } else if body.state_ticks < attack.length_ticks {
            body.follow_move_velocity();
        } else {
            body.enter(State::Free);
            self.apply_input(body_index);
        }
    }

    fn hold_or_release(&mut self, body_index: usize) {
        let body = &mut self.bodies[body_index];
        let was_full = body.active_move.is_fully_charged();
        if !body.input.held.contains(Input::HEAVY) {
            body.active_move.paid = u8::from(was_full && body.spend_mana(MANA_BAR));
            return;
        }
        body.state_ticks -= 1;
        body.cooldown_ticks += 1;
        body.face(body.opponent_side.into());
        body.active_move.charge_ticks += u8::from(!was_full);
        if body.active_move.is_fully_charged() && !was_full {
            self.record(EventKind::FullCharge, body_index);
        }
    }

    pub(super) fn overclock(&mut self) {
        for body_index in self.body_indices() {
            let body = &mut self.bodies[body_index];
            let able =
                body.overclock_chance_ticks > 0 && !body.is_stunned() && body.mana >= MANA_BAR;
            if !(able && body.input.take_dash_button() && body.spend_mana(MANA_BAR)) {
                continue;
            }
            body.enter(State::Free);
            (body.cooldown_ticks, body.overclock_chance_ticks) = (0, 0);
            body.overclocked_ticks = FOLLOW_UP_TICKS;
            for victim in self
                .bodies_mut()
                .iter_mut()
                .filter(|victim| victim.is_stunned() && victim.pushed_by() == Some(body_index))
            {
                victim.stun_ticks +=
                    victim.combo_taken.weakened(HitEffect::Stun, OVERCLOCK_HOLD_TICKS);
                victim.slide = 0;
            }
            self.record(EventKind::Overclock, body_index);
        }
    }
}

impl Body {
    /// A move plants the feet unless it says otherwise. In the air the jump carries on.
    fn follow_move_velocity(&mut self) {
        let track = self.fighter().get_move(self.move_id()).velocities;
        match at_tick(track, self.state_ticks).next() {
            Some(thrust) if thrust.downward == 0 => {
                self.velocity.x = px_per_s(thrust.forward) * self.facing()
            }
            Some(thrust) if self.is_airborne() => {
                self.velocity.x = px_per_s(thrust.forward) * self.facing();
                self.velocity.y = -px_per_s(thrust.downward);
            }
            _ if self.is_airborne() => {}
            _ => self.velocity.x = 0,
        }
    }
}
