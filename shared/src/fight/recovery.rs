//! The ways back from being hit: stun wearing off, recovering in the air, rising and rolling.

use super::{Body, EventKind, Fight, State};
use crate::{
    ruleset::{GettingUp, HitEffect, Ruleset},
    units::{Point, px_per_s},
};

impl Fight {
    /// Control returns on the tick after the last one of stun. In the air it has to be asked for.
    pub(super) fn wear_off_stun(&mut self, rules: &Ruleset, body_index: usize) {
        let (body, tuning) = (&mut self.bodies[body_index], &rules.tuning.recovery);
        body.stun_ticks = (body.stun_ticks - 1).max(0);
        if body.stun_ticks > 0 || body.hp == 0 {
            return;
        }
        if !body.is_airborne() {
            body.enter(State::Free);
        } else if body.input.take_recovery(rules.policies.air_recovery) {
            body.enter(State::Free);
            body.velocity = Point { x: 0, y: px_per_s(tuning.air_hop_px_per_s) };
            body.grace_ticks = tuning.air_grace_ticks as u8;
            self.record(EventKind::Recover, body_index);
        }
    }
}

impl Body {
    pub(super) fn fall_down(&mut self, rules: &Ruleset) {
        self.enter(State::Down);
        let down_ticks = rules.tuning.recovery.down_ticks;
        self.stun_ticks = self.combo_taken.weakened(rules, HitEffect::Knockdown, down_ticks);
    }

    pub(super) fn get_up(&mut self, rules: &Ruleset) {
        let (tuning, direction) = (&rules.tuning.recovery, self.input.held.direction());
        let (state, speed) = match self.state() {
            _ if self.hp == 0 => return,
            State::Down if direction != 0 && self.state_ticks >= tuning.earliest_roll_tick => {
                (State::Rolling, direction * tuning.roll_px_per_s)
            }
            State::Down if self.state_ticks >= self.stun_ticks => (State::Rising, 0),
            State::Rising if self.state_ticks >= tuning.rise_ticks => (State::Free, 0),
            State::Rolling if self.state_ticks >= tuning.roll_ticks => (State::Free, 0),
            _ => return,
        };
        self.enter(state);
        // Input is followed from the next tick on, which also ends the combo and so this protection.
        if state == State::Free && rules.policies.getting_up == GettingUp::SafeUntilInControl {
            self.combo_taken.spend(rules);
        }
        (self.position.y, self.stun_ticks) = (0, 0);
        self.velocity = Point { x: px_per_s(speed), y: 0 };
    }
}
