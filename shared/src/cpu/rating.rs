//! Elo ratings, on the scale of the rivals'. Someone who is 400 points ahead wins ten rounds to one.

use serde::{Deserialize, Serialize};

use super::{Level, Rival};
use crate::network::{ONE, softmax};

/// A round moves a rating by less than this, at first and once it has settled.
const FIRST_STEP: i32 = 160;
const SETTLED_STEP: i32 = 32;
/// The step shrinks by this much with each round.
const SETTLING: i32 = 6;
/// ln 10, in units of [`ONE`].
const LN_10: i32 = 2303 * ONE / 1000;
const MOST_POINTS: i32 = 4000;

/// A player's own. This is stored with its field names, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: u16,
    /// How many rounds it rests on.
    pub rounds: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { points: Level::Beginner.rating() as u16, rounds: 0 }
    }
}

impl Rating {
    /// After a match in which it won and lost these rounds against somebody rated `opponent`.
    pub fn after(self, opponent: i32, [won, lost]: [u8; 2]) -> Self {
        let (points, rounds) = (i32::from(self.points), won.saturating_add(lost));
        let step = (FIRST_STEP - SETTLING * self.rounds.min(100) as i32).max(SETTLED_STEP);
        let surprise = 1000 * i32::from(won) - i32::from(rounds) * permille_won(points - opponent);
        Self {
            points: (points + step * surprise / 1000).clamp(0, MOST_POINTS) as u16,
            rounds: self.rounds.saturating_add(rounds.into()),
        }
    }

    /// The rival who is nearest to it, other than the one who has just been fought.
    pub fn fair_rival(self, last: Option<&Rival>) -> &'static Rival {
        let others = Rival::all().iter().filter(|&rival| Some(rival) != last);
        others
            .min_by_key(|rival| rival.rating.abs_diff(self.points.into()))
            .expect("there are twelve")
    }
}

/// How many rounds in a thousand go to someone who is `lead` points ahead.
pub fn permille_won(lead: i32) -> i32 {
    let [own, other] = softmax([lead * LN_10 / 400, 0]);
    (1000 * own / (own + other)) as i32
}
