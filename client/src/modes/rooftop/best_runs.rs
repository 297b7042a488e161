//! The best runs, stored as a line of JSON each.

use std::cmp::Reverse;

use bevy::prelude::*;
use clash_shared::{
    fight::Rank,
    ruleset::{Id, RulesVersion, Ruleset},
};
use serde::{Deserialize, Serialize};

use crate::{
    merge::Tally,
    platform,
    text::{self, tr},
};

const FORMAT_VERSION: u32 = 1;
/// In each table.
const MOST_KEPT: usize = 10;
/// A backup's runs are added to the device's and push none out, so a table can have more.
const MOST_MERGED: usize = 40;
const MOST_UNREAD_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestRun {
    pub score: u32,
    pub wave: u16,
    pub rank: Rank,
    pub fighters: Vec<Id>,
    /// Seconds since 1970, in UTC.
    pub played_at: u64,
    /// The version of the rules that it was played by. A line that names none is from the first release.
    #[serde(default = "first_rules")]
    pub rules: RulesVersion,
}

fn first_rules() -> RulesVersion {
    RulesVersion::CLASSIC
}

impl BestRun {
    /// Runs compare only with those of the same rules and number of heroes.
    fn table(&self) -> (RulesVersion, bool) {
        (self.rules, self.fighters.len() > 1)
    }

    /// How many of `runs` are in its table.
    fn rivals(&self, runs: &[Self]) -> usize {
        runs.iter().filter(|other| other.table() == self.table()).count()
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    #[serde(flatten)]
    run: BestRun,
}

#[derive(Resource, Default)]
pub struct BestRuns {
    /// By table, and in each, best first.
    runs: Vec<BestRun>,
    /// Damaged, or from a later version. They are written back as they were.
    unread: Vec<String>,
    pub latest: Option<BestRun>,
    /// What went wrong with reading or saving, for the player.
    pub trouble: Option<String>,
}

impl BestRuns {
    pub const FILE: &str = "best_runs.jsonl";

    pub fn load() -> Self {
        let mut best = Self::default();
        match platform::read_stored(Self::FILE) {
            Ok(stored) => best.read(&stored),
            Err(error) => best.trouble = Some(error.to_string()),
        }
        best
    }

    pub fn top(
        &self,
        rules: &Ruleset,
        has_partner: bool,
    ) -> impl Iterator<Item = &BestRun> + use<'_> {
        let table = (rules.id.version, has_partner);
        self.runs.iter().filter(move |run| run.table() == table)
    }

    /// Storage is read again first, as another tab may have added to it.
    pub fn keep(&mut self, run: BestRun) {
        self.latest = Some(run.clone());
        self.add(run.clone());
        let saved = platform::update_stored(Self::FILE, |stored| {
            (self.runs, self.unread) = default();
            self.read(stored);
            self.add(run);
            self.to_text()
        });
        self.trouble = saved.err().map(|error| text::storage_trouble(&error, tr!("roof-unsaved")));
    }

    pub fn merge_texts(own: &str, offered: &str, tally: &mut Tally) -> Result<String, String> {
        let [mut best, offered] = [own, offered].map(|text| {
            let mut best = Self::default();
            best.read(text);
            best
        });
        tally.add_new(&mut best.runs, offered.runs, |own, run| run.rivals(own) < MOST_MERGED);
        tally.add_new(&mut best.unread, offered.unread, |own, _| own.len() < MOST_UNREAD_LINES);
        best.rank(|_| MOST_MERGED);
        Ok(best.to_text())
    }

    /// In a full table, the worst run goes.
    fn add(&mut self, run: BestRun) {
        let (table, most) = (run.table(), run.rivals(&self.runs).max(MOST_KEPT));
        self.runs.push(run);
        self.rank(|run| if run.table() == table { most } else { MOST_MERGED });
    }

    fn read(&mut self, stored: &str) {
        for text in
            stored.trim_start_matches('\u{feff}').lines().filter(|text| !text.trim().is_empty())
        {
            match serde_json::from_str(text) {
                Ok(Line { version: FORMAT_VERSION, run }) if self.runs.contains(&run) => {}
                Ok(Line { version: FORMAT_VERSION, run }) => self.runs.push(run),
                _ => self.unread.push(text.into()),
            }
        }
        self.unread.truncate(MOST_UNREAD_LINES);
        self.rank(|_| MOST_MERGED);
    }

    /// `most` gives the size of a run's table.
    fn rank(&mut self, most: impl Fn(&BestRun) -> usize) {
        self.runs.sort_by_key(|run| (run.table(), Reverse(run.score), run.played_at));
        let tables = self.runs.chunk_by(|first, second| first.table() == second.table());
        self.runs = tables.flat_map(|table| table.iter().take(most(&table[0]))).cloned().collect();
    }

    fn to_text(&self) -> String {
        let line = |run: &BestRun| {
            serde_json::to_string(&Line { version: FORMAT_VERSION, run: run.clone() }).ok()
        };
        self.runs
            .iter()
            .filter_map(line)
            .chain(self.unread.clone())
            .map(|line| line + "\n")
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version":1,"score":62990,"wave":7,"rank":"C","fighters":["knight","mage"],"played_at":5}"#;

    #[test]
    fn version_1_opens_whole_and_what_cannot_be_read_is_kept() {
        let mut best = BestRuns::default();
        best.read(&format!("\u{feff}{{\"version\":2}}\r\n\r\n{VERSION_1}\r\n"));
        let fighters = ["knight", "mage"].map(|id| id.parse().unwrap()).into();
        assert_eq!(
            best.top(Ruleset::classic(), true).collect::<Vec<_>>(),
            [&BestRun {
                score: 62990,
                wave: 7,
                rank: Rank::C,
                fighters,
                played_at: 5,
                rules: first_rules()
            }]
        );
        assert_eq!(best.top(Ruleset::newest(), true).count(), 0);
        let written = VERSION_1.replace('}', r#","rules":1}"#);
        assert_eq!(best.to_text(), format!("{written}\n{{\"version\":2}}\n"));
    }

    fn played_alone(scores: std::ops::Range<u32>) -> BestRuns {
        let mut best = BestRuns::default();
        for score in scores {
            let fighters = vec!["ninja".parse().unwrap()];
            best.add(BestRun {
                score,
                wave: 1,
                rank: Rank::D,
                fighters,
                played_at: 0,
                rules: first_rules(),
            });
        }
        best
    }

    #[test]
    fn a_backups_better_runs_push_out_none_of_the_devices() {
        let [own, offered] = [0..10, 5..15].map(|scores| played_alone(scores).to_text());
        let (mut best, mut tally) = (BestRuns::default(), Tally::default());
        best.read(&BestRuns::merge_texts(&own, &offered, &mut tally).unwrap());
        assert_eq!(tally, Tally { added: 5, left_out: 0 });
        assert!(best.runs.iter().map(|run| run.score).eq((0..15).rev()));
        best.add(played_alone(15..16).runs.remove(0));
        assert!(best.runs.iter().map(|run| run.score).eq((1..16).rev()));
    }

    #[test]
    fn ten_are_kept_for_one_hero_whatever_two_have_scored() {
        let mut best = played_alone(0..12);
        best.read(VERSION_1);
        assert!(best.top(Ruleset::classic(), false).map(|run| run.score).eq((2..12).rev()));
        assert_eq!(best.top(Ruleset::classic(), true).count(), 1);
    }
}
