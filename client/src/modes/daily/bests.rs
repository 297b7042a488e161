//! The best score of each day, and a friend's score to beat, as they are stored.

use std::{collections::BTreeMap, sync::Arc};

use clash_shared::daily::{Claim, Day};
use serde::{Deserialize, Serialize};

use crate::{
    parts::prelude::*,
    store::{File, Format, Part, Tally},
};

const MOST_DAYS: usize = 400;
/// A score can be shared only while its replay is kept.
const MOST_REPLAYS: usize = 7;
const MOST_CHALLENGES: usize = 7;

pub type DailyBests = Stored<Bests>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bests {
    days: BTreeMap<u32, Best>,
    /// From the link that was last opened for each day.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    challenges: BTreeMap<u32, Best>,
}

impl File for Bests {
    const NAME: &str = "daily.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] = &[Part { title: || tr!("backup-part-daily"), merge: Self::merge }];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Best {
    score: u32,
    /// As in a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

impl Best {
    fn claim(&self, day: Day) -> Option<Claim> {
        let replay = Replay::from_text(self.replay.as_ref()?).ok()?;
        Some(Claim { day, score: self.score, replay })
    }
}

impl Bests {
    pub fn score(&self, day: Day) -> Option<u32> {
        self.days.get(&day.0).map(|best| best.score)
    }

    pub fn claim(&self, day: Day) -> Option<Claim> {
        self.days.get(&day.0)?.claim(day)
    }

    pub fn challenge(&self, day: Day) -> Option<Claim> {
        self.challenges.get(&day.0)?.claim(day)
    }

    /// A friend's score can be answered only under the rules that it was set by.
    pub fn rules(&self, day: Day) -> Arc<Ruleset> {
        self.challenge(day).map_or(Ruleset::newest().clone(), |claim| claim.replay.setup.rules)
    }

    /// The player's or a friend's score that this replay proves.
    pub fn claim_of(&self, replay: &Replay) -> Option<Claim> {
        let text = Some(replay.to_text());
        let mut known = self.days.iter().chain(&self.challenges);
        known.find(|(_, best)| best.replay == text).and_then(|(&day, best)| best.claim(Day(day)))
    }

    /// `claim` has been checked. Past the limit, the earliest of the other days goes.
    pub fn keep_challenge(&mut self, claim: &Claim) {
        self.challenges.remove(&claim.day.0);
        while self.challenges.len() >= MOST_CHALLENGES {
            self.challenges.pop_first();
        }
        let replay = Some(claim.replay.to_text());
        self.challenges.insert(claim.day.0, Best { score: claim.score, replay });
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

    /// Each day keeps the better of its two scores. The latest days come first, in case not all fit.
    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        for (day, best) in offered.days.into_iter().rev() {
            let own = self.score(Day(day));
            if own < Some(best.score) && tally.count(own.is_some() || self.days.len() < MOST_DAYS) {
                self.days.insert(day, best);
            }
        }
        for (day, challenge) in offered.challenges.into_iter().rev() {
            let own = self.challenges.get(&day);
            let fits = own.is_none() && self.challenges.len() < MOST_CHALLENGES;
            if own != Some(&challenge) && tally.count(fits) {
                self.challenges.insert(day, challenge);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/stored/daily-1.json");

    #[test]
    fn version_1_opens_whole_and_is_written_back_the_same() {
        let bests = Bests::parse(VERSION_1).unwrap();
        assert_eq!(
            [361, 362, 364].map(|day| bests.score(Day(day))),
            [Some(900), None, Some(31_800)]
        );
        assert_eq!(bests.to_text(), VERSION_1);
    }

    #[test]
    fn a_backup_fills_in_days_and_the_better_score_of_a_day_stays() {
        let (mut bests, mut tally) = (Bests::default(), Tally::default());
        for (day, score) in [(361, 1000), (362, 5), (364, 5)] {
            bests.keep(Day(day), score, None);
        }
        bests.merge(Bests::parse(VERSION_1).unwrap(), &mut tally);
        let scores = [361, 362, 363, 364].map(|day| bests.score(Day(day)).unwrap());
        assert_eq!((scores, tally.added), ([1000, 5, 20_400, 31_800], 2));
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed_and_a_worse_run_replaces_nothing() {
        let mut bests = Bests::parse(VERSION_1).unwrap();
        assert_eq!([364, 365, 366].map(|today| bests.streak(Day(today))), [2, 2, 0]);
        bests.keep(Day(364), 5, None);
        assert_eq!(bests.to_text(), VERSION_1);
    }
}
