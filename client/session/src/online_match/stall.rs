//! A fight that stands still: what the player is told, and when it is given up.

use std::time::Duration;

use clash_shared::{referee::START_LIMIT, room::Ending};

use super::{OnlineMatch, Phase};
use crate::RoomClient;

/// A stall shorter than this is ordinary lag, and is not shown to the player.
const NOTICED_AFTER: Duration = Duration::from_millis(600);
const COUNTDOWN: Duration = Duration::from_secs(10);
/// How long to wait for our own fight to reach a result that the referee has already given.
const CATCH_UP_LIMIT: Duration = Duration::from_secs(2);
/// The referee ends any match that stands still for a minute. This is only in case it does not.
const RULING_LIMIT: Duration = Duration::from_secs(90);

#[derive(Default)]
pub(super) struct Stall {
    /// Since a tick was last confirmed.
    length: Duration,
    /// The part of that which counts toward the countdown.
    counted: Duration,
}

/// Why a fight is standing still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Connecting,
    /// The opponent is in the room, and their game is not running: their tab is hidden.
    ForOpponent,
    Countdown {
        seconds_left: u32,
    },
    /// For a spectator: the players' inputs have stopped coming.
    ForPlayers,
    /// For a spectator: the match has outgrown the log of its inputs.
    TooLong,
}

impl OnlineMatch {
    pub fn wait(&self) -> Option<Wait> {
        let left = (NOTICED_AFTER + COUNTDOWN).saturating_sub(self.stall.counted);
        Some(match self.confirmed_ticks {
            _ if self.ending().is_some() => return None,
            _ if left < COUNTDOWN => {
                Wait::Countdown { seconds_left: (left.as_secs_f32().ceil() as u32).max(1) }
            }
            0 if self.side.is_none() || self.stall.length < 5 * NOTICED_AFTER => Wait::Connecting,
            0 => Wait::ForOpponent,
            _ if self.side.is_none() && self.stall.length > 2 * NOTICED_AFTER => {
                if self.inputs.is_full() { Wait::TooLong } else { Wait::ForPlayers }
            }
            _ => return None,
        })
    }

    /// Whether the opponent was missing for over half of the countdown, so that the ending can be
    /// blamed on a lost connection.
    pub fn timed_out(&self) -> bool {
        self.stall.counted > COUNTDOWN / 2
    }

    /// Cuts the match short if the referee has ended it, or if there is no referee to wait for.
    pub(super) fn count_stall(&mut self, elapsed: Duration, room: &RoomClient) {
        let Stall { length, counted } = &mut self.stall;
        *length += elapsed;
        let is_awaited =
            self.confirmed_ticks == 0 && room.is_opponent_here() && *length < START_LIMIT;
        let counts = self.side.is_some() && !is_awaited;
        *counted = if counts { *counted + elapsed } else { Duration::ZERO };

        let is_known = room.status_of(&self.terms).is_some();
        let patience =
            if is_known && room.is_connected() { RULING_LIMIT } else { NOTICED_AFTER + COUNTDOWN };
        // A spectator has moved to another table, or the server has restarted with no record of the match.
        let is_out_of_sight = self.side.is_none() && !is_known && *length > NOTICED_AFTER;
        self.phase = match room.ending_of(&self.terms) {
            // The result is shown when our own fight reaches it, unless that has stopped coming.
            Some(Ending::Decided(_)) if *length < CATCH_UP_LIMIT => return,
            Some(ruling) => Phase::CutShort(ruling),
            None if *counted > patience || is_out_of_sight => Phase::CutShort(Ending::Interrupted),
            None => return,
        };
    }
}
