//! The ways back from being hit: stun wearing off, recovering in the air, rising and rolling.

use super::{Body, EventKind, Fight, State};
use crate::{
    roster::HitEffect,
    units::{Point, px_per_s},
};

const RECOVERY_HOP_PX_PER_S: i32 = 140;
/// Nobody can block in the air, so a recovery protects for about as long as it takes to land.
const RECOVERY_GRACE_TICKS: u8 = 64;
const DOWN_TICKS: i32 = 44;
/// Holding a direction rolls that way, once it has been down this long.
const EARLIEST_ROLL_TICK: i32 = 16;
pub const RISE_TICKS: i32 = 30;
pub const ROLL_TICKS: i32 = 42;
const ROLL_PX_PER_S: i32 = 380;

impl Fight {
    /// Control returns on the tick after the last one of stun. In the air it has to be asked for.
    pub(super) fn wear_off_stun(&mut self, body_index: usize) {
        let body = &mut self.bodies[body_index];
        body.stun_ticks = (body.stun_ticks - 1).max(0);
        if body.stun_ticks > 0 || body.hp == 0 {
            return;
        }
        if !body.is_airborne() {
            body.enter(State::Free);
        } else if body.input.take_recovery() {
            body.enter(State::Free);
            body.velocity = Point { x: 0, y: px_per_s(RECOVERY_HOP_PX_PER_S) };
            body.grace_ticks = RECOVERY_GRACE_TICKS;
            self.record(EventKind::Recover, body_index);
        }
    }
}

impl Body {
    pub(super) fn fall_down(&mut self) {
        self.enter(State::Down);
        self.stun_ticks = self.combo_taken.weakened(HitEffect::Knockdown, DOWN_TICKS);
    }

    pub(super) fn get_up(&mut self) {
        let direction = self.input.held.direction();
        let (state, speed) = match self.state() {
            _ if self.hp == 0 => return,
            State::Down if direction != 0 && self.state_ticks >= EARLIEST_ROLL_TICK => {
                (State::Rolling, direction * ROLL_PX_PER_S)
            }
            State::Down if self.state_ticks >= self.stun_ticks => (State::Rising, 0),
            State::Rising if self.state_ticks >= RISE_TICKS => (State::Free, 0),
            State::Rolling if self.state_ticks >= ROLL_TICKS => (State::Free, 0),
            _ => return,
        };
        self.enter(state);
        (self.position.y, self.stun_ticks) = (0, 0);
        self.velocity = Point { x: px_per_s(speed), y: 0 };
    }
}
