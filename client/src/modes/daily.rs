//! Starts a daily run, and keeps the best score of each day.

use std::collections::BTreeMap;

use bevy::prelude::*;
use clash_shared::{
    daily::{Claim, Day},
    replay::Replay,
};
use serde::{Deserialize, Serialize};

use super::{
    Mode, begin_offline,
    stored_json::{StoredFormat, StoredJson},
};
use crate::{platform, play::Source};

const MOST_DAYS: usize = 400;
/// A score can be shared only while its replay is kept.
const MOST_REPLAYS: usize = 7;

pub type DailyBests = StoredJson<Bests>;

pub fn plugin(app: &mut App) {
    app.insert_resource(DailyBests::load());
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bests {
    days: BTreeMap<u32, Best>,
}

impl StoredFormat for Bests {
    const FILE: &str = "daily.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Best {
    score: u32,
    /// As in a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

impl Bests {
    pub fn score(&self, day: Day) -> Option<u32> {
        self.days.get(&day.0).map(|best| best.score)
    }

    pub fn claim(&self, day: Day) -> Option<Claim> {
        let best = self.days.get(&day.0)?;
        Some(Claim {
            day,
            score: best.score,
            replay: Replay::from_text(best.replay.as_ref()?).ok()?,
        })
    }

    /// The days in a row that have a score, up to `today` or, while that has none, the day before.
    pub fn streak(&self, today: Day) -> usize {
        let is_played = |day: &u32| self.days.contains_key(day);
        (0..=today.0).rev().skip(usize::from(!is_played(&today.0))).take_while(is_played).count()
    }

    pub fn keep(&mut self, day: Day, score: u32, replay: Option<&Replay>) {
        if self.score(day) < Some(score) {
            self.days.insert(day.0, Best { score, replay: replay.map(Replay::to_text) });
        }
        let others = self.days.iter_mut().rev().filter(|(other, _)| **other != day.0);
        others.skip(MOST_REPLAYS - 1).for_each(|(_, best)| best.replay = None);
        while self.days.len() > MOST_DAYS {
            self.days.pop_first();
        }
    }
}

pub fn today() -> Day {
    Day::at(platform::seconds_since_1970())
}

pub fn start(world: &mut World, day: Day) {
    begin_offline(world, Mode::Daily(day), day.setup(), [Source::Person(0), Source::Dummy]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::modes::stored_json::{parse, write};

    const VERSION_1: &str = include_str!("../../tests/stored/daily-1.json");

    #[test]
    fn version_1_opens_whole_and_is_written_back_the_same() {
        let bests: Bests = parse(VERSION_1).unwrap();
        assert_eq!(
            [361, 362, 364].map(|day| bests.score(Day(day))),
            [Some(900), None, Some(31_800)]
        );
        assert_eq!(write(&bests), VERSION_1);
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed_and_a_worse_run_replaces_nothing() {
        let mut bests: Bests = parse(VERSION_1).unwrap();
        assert_eq!([364, 365, 366].map(|today| bests.streak(Day(today))), [2, 2, 0]);
        bests.keep(Day(364), 5, None);
        assert_eq!(write(&bests), VERSION_1);
    }
}
