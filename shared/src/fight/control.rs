//! What each body does with its tick: carry on with its state, or obey its player.

use super::{Body, EventKind, Fight, State};
use crate::{
    input::Input,
    roster::{MoveId, at_tick},
    units::px_per_s,
};

const MANA_PER_TICK_ADVANCING: i32 = 20;

impl Fight {
    /// These are the only clocks that run through hit-stop.
    pub(super) fn run_cooldowns(&mut self) {
        for body in self.bodies_mut() {
            body.cooldown_ticks = (body.cooldown_ticks - 1).max(0);
            body.lock_ticks = (body.lock_ticks - 1).max(0);
        }
    }

    pub(super) fn control_bodies(&mut self) {
        for place in self.places() {
            let body = &mut self.bodies[place];
            body.state_ticks = body.state_ticks.saturating_add(1);
            body.unhurt_ticks = body.unhurt_ticks.saturating_add(1);
            body.chain.age();
            match body.state() {
                State::Free | State::Blocking => self.obey(place),
                State::Attacking => self.continue_move(place),
                State::Stunned => body.wear_off_stun(),
                State::Launched | State::Down => {}
            }
        }
    }

    /// Jumping comes before attacking, so that pressing both gives an air attack.
    fn obey(&mut self, place: usize) {
        let body = &mut self.bodies[place];
        body.face(body.opponent_side.into());
        if !body.is_airborne() {
            body.juggles = 0;
            if body.presses.take_jump() {
                body.velocity.y = px_per_s(body.fighter().data().jump_px_per_s);
                self.record(EventKind::Jump, place);
            }
        }

        let body = &mut self.bodies[place];
        body.walk_or_block();
        if body.attack_wait_ticks() == 0
            && let Some(button) = body.presses.take_attack()
        {
            body.begin_move(move_for(button, body.is_airborne()), self.tick);
            body.follow_move_velocity();
            self.record(EventKind::Attack, place);
        }
    }

    fn continue_move(&mut self, place: usize) {
        let body = &mut self.bodies[place];
        if body.state_ticks < body.fighter().get_move(body.move_id()).length_ticks {
            body.follow_move_velocity();
        } else {
            body.enter(State::Free);
            self.obey(place);
        }
    }
}

fn move_for(button: Input, airborne: bool) -> MoveId {
    match (button, airborne) {
        (Input::PUNCH, false) => MoveId::Punch,
        (Input::PUNCH, true) => MoveId::AirPunch,
        (Input::KICK, false) => MoveId::Kick,
        (Input::KICK, true) => MoveId::AirKick,
        (_, false) => MoveId::Special,
        (_, true) => MoveId::AirSpecial,
    }
}

impl Body {
    fn walk_or_block(&mut self) {
        let held = self.presses.held;
        let blocking = held.contains(Input::BLOCK) && !self.is_airborne();
        let state = if blocking { State::Blocking } else { State::Free };
        if state != self.state() {
            self.enter(state);
        }
        let direction = if blocking { 0 } else { held.direction() };
        self.velocity.x = direction * px_per_s(self.fighter().data().walk_px_per_s);
        if direction == self.facing() {
            self.gain_mana(MANA_PER_TICK_ADVANCING);
        }
    }

    /// A move plants the feet unless it says otherwise. In the air the jump carries on.
    fn follow_move_velocity(&mut self) {
        let track = self.fighter().get_move(self.move_id()).velocities;
        match at_tick(track, self.state_ticks).next() {
            Some(speed) => self.velocity.x = px_per_s(speed) * self.facing(),
            None if !self.is_airborne() => self.velocity.x = 0,
            None => {}
        }
    }

    /// Control returns on the tick after the last one of stun, and to a lifted body once it lands.
    fn wear_off_stun(&mut self) {
        self.stun_ticks = (self.stun_ticks - 1).max(0);
        if self.stun_ticks == 0 && !self.is_airborne() {
            self.enter(State::Free);
        }
    }
}
