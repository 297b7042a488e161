//! How fast a fight runs, so that it keeps level with the other end of the network.

use clash_shared::units::TICKS_PER_SECOND;

use super::OnlineMatch;
use crate::RoomClient;

/// A lead of up to this many ticks may be only jitter.
const SLIGHT_LEAD_TICKS: u32 = 3;
/// Ticks a second that the side behind gains, and that the side ahead gives up. Most of a slight lead
/// is left to the side behind, or jitter alone would cost both sides speed.
const SLIGHT_CORRECTION: (i32, i32) = (3, 1);
const LARGE_CORRECTION: (i32, i32) = (8, 11);

/// How far behind the newest input a spectator stays. They come a quarter of a second at a time.
const CUSHION_TICKS: u32 = 60;
/// Further behind than this, as on arriving or after a hidden tab, a spectator skips ahead.
const SKIP_BEYOND_TICKS: u32 = 300;

/// The rate for a player's fight, given GGRS's estimate of how far it is ahead of the opponent's.
///
/// The side that is ahead does more of the rolling back, since the other's inputs reach it later. So
/// the two meet in the middle: one speeds up while the other slows down.
pub fn ticks_per_second(ticks_ahead: i32) -> i32 {
    let is_slight = ticks_ahead.unsigned_abs() <= SLIGHT_LEAD_TICKS;
    let (gained, given_up) = if is_slight { SLIGHT_CORRECTION } else { LARGE_CORRECTION };
    match ticks_ahead {
        ..0 => TICKS_PER_SECOND + gained,
        0 => TICKS_PER_SECOND,
        1.. => TICKS_PER_SECOND - given_up,
    }
}

/// How a spectator's fight goes on in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WatchingPace {
    /// Play this many ticks at once.
    Skip(u32),
    /// Play at this multiple of the usual speed.
    Speed(f32),
}

impl OnlineMatch {
    pub fn watching_pace(&self, room: &RoomClient) -> WatchingPace {
        let behind = self.inputs.ticks() - self.confirmed_ticks;
        if behind > SKIP_BEYOND_TICKS {
            return WatchingPace::Skip(behind - CUSHION_TICKS);
        }
        // A match that has ended needs no cushion, as all of its inputs have come.
        if room.ending_of(&self.terms).is_some() {
            return WatchingPace::Speed(1.0);
        }
        if self.confirmed_ticks == 0 && behind < CUSHION_TICKS {
            return WatchingPace::Speed(0.0);
        }
        // The speed varies a little, to keep the cushion at its size without a visible jump.
        let surplus = behind as f32 / CUSHION_TICKS as f32 - 1.0;
        WatchingPace::Speed(1.0 + 0.15 * surplus.min(1.0))
    }
}
