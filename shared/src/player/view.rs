//! All that a player knows when it decides.

use super::{Hands, SIGHT_TICKS, Stroke, past::Past};
use crate::{
    fight::{Fight, Figure, State},
    input::Input,
    ruleset::Ruleset,
    units::px_per_s,
};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub rules: &'a Ruleset,
    /// 0 for player 1, and 1 for player 2.
    pub side: usize,
    /// The tick on which the decision takes effect.
    pub tick: u32,
    /// Its own body, `touch_ticks` before that.
    pub own: &'a Figure,
    /// Its opponent or, on the roof, the nearest enemy, `sight_ticks` before that.
    pub opponent: &'a Figure,
    pub touch_ticks: i32,
    pub sight_ticks: i32,
    /// How far from the middle a body's centre can be.
    pub limit_x: i32,
    pub seconds_left: Option<i32>,
    pub hands: &'a Hands,
    pub(super) past: Option<&'a Past>,
}

impl<'a> View<'a> {
    /// 1 if the opponent was seen to the right, and -1 if to the left.
    pub fn toward(&self) -> i32 {
        match self.opponent.position.x - self.own.position.x {
            0 => 1 - 2 * self.side as i32,
            offset => offset.signum(),
        }
    }

    /// How far apart the two were seen.
    pub fn distance(&self) -> i32 {
        (self.opponent.position.x - self.own.position.x).abs()
    }

    /// How far apart they probably are by now. It is 0 if they have probably passed each other.
    pub fn expected_distance(&self) -> i32 {
        let (own, opponent, held) = (self.own, self.opponent, self.hands.held());
        let own_speed = match own.state {
            State::Free | State::Blocking if held.intersects(Input::BLOCK | Input::CROUCH) => 0,
            State::Free | State::Blocking => {
                held.direction() * px_per_s(self.rules[own.fighter].walk_px_per_s)
            }
            _ => own.velocity.x,
        };
        // Someone on the floor can stop or turn at any moment, so only half of their way is counted.
        let opponent_ticks =
            if opponent.is_airborne { self.sight_ticks } else { self.sight_ticks / 2 };
        let own_x = own.position.x + own_speed * self.touch_ticks;
        let opponent_x = opponent.position.x + opponent.velocity.x * opponent_ticks;
        ((opponent_x - own_x) * self.toward()).max(0)
    }

    /// The stroke that presses `buttons`, in which right means toward the opponent and left away.
    pub fn press_facing(&self, buttons: Input) -> Stroke {
        self.hands.press(if self.toward() > 0 { buttons } else { buttons.mirrored() })
    }

    /// The whole fight `ticks_late` before the decision, without the others' buttons, for a player that
    /// [simulates](super::Player::simulates). Anything newer than [`SIGHT_TICKS`] is refused.
    pub fn fight(&self, ticks_late: u32) -> Option<&'a Fight> {
        self.past.filter(|_| ticks_late >= SIGHT_TICKS)?.fight(self.tick.checked_sub(ticks_late)?)
    }

    /// The same view, for a player that has seen its opponent as `opponent`, and no newer.
    pub fn seeing(self, opponent: &'a Figure) -> Self {
        Self { opponent, ..self }
    }

    /// What such a player held on a recent tick.
    pub fn own_input(&self, tick: u32) -> Input {
        self.past.map_or(Input::NONE, |past| past.own_input(tick))
    }
}
