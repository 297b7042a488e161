//! The best runs, stored as a line of JSON each.

use std::cmp::Reverse;

use clash_shared::{
    fight::Rank,
    ruleset::{Id, RulesVersion},
};
use serde::{Deserialize, Serialize};

use crate::{
    parts::prelude::*,
    store::{File, Format, Part, Tally},
};

/// Of one line.
const LINE: Format<BestRun> = Format::json::<1>();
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

pub type BestRuns = Stored<Tables>;

#[derive(Clone, Default, PartialEq)]
pub struct Tables {
    /// By table, and in each, best first.
    runs: Vec<BestRun>,
    /// Damaged, or from a later version. They are written back as they were.
    unread: Vec<String>,
    /// The last that was played in this tab. It is not stored.
    pub latest: Option<BestRun>,
}

impl File for Tables {
    const NAME: &str = "best_runs.jsonl";
    const FORMAT: Format<Self> = Format { read: |text| Ok(Self::read(text)), write: Self::write };
    const PARTS: &[Part<Self>] =
        &[Part { title: || tr!("backup-part-best-runs"), merge: Self::merge }];

    fn unsaved_words() -> &'static str {
        tr!("roof-unsaved")
    }

    fn catch_up(&mut self, seen: &Self, stored: &Self) {
        let own = std::mem::replace(self, Self { latest: self.latest.clone(), ..stored.clone() });
        own.runs.into_iter().filter(|run| !seen.runs.contains(run)).for_each(|run| self.add(run));
    }
}

impl BestRuns {
    pub fn keep(&mut self, run: BestRun) {
        self.update(|tables| {
            tables.latest = Some(run.clone());
            tables.add(run);
        });
    }
}

impl Tables {
    pub fn top(&self, rules: RulesVersion, has_partner: bool) -> impl Iterator<Item = &BestRun> {
        self.runs.iter().filter(move |run| run.table() == (rules, has_partner))
    }

    /// Each page's rules and first place. Standard's own pages are followed by those of its earlier versions,
    /// which nobody can add to.
    pub fn pages(
        &self,
        rules: &Ruleset,
        has_partner: bool,
        rows: usize,
    ) -> Vec<(RulesVersion, usize)> {
        let own = rules.id.version;
        let earlier = Ruleset::built_in_versions()
            .rev()
            .filter(|&version| version < own && !Ruleset::offered_versions().contains(&version));
        let pages_of = |version| {
            let count = self.top(version, has_partner).take(MOST_KEPT).count();
            (0..count.max((version == own).into())).step_by(rows).map(move |first| (version, first))
        };
        [own].into_iter().chain(earlier).flat_map(pages_of).collect()
    }

    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        tally.add_new(&mut self.runs, offered.runs, |own, run| run.rivals(own) < MOST_MERGED);
        tally.add_new(&mut self.unread, offered.unread, |own, _| own.len() < MOST_UNREAD_LINES);
        self.rank(|_| MOST_MERGED);
    }

    /// In a full table, the worst run goes.
    fn add(&mut self, run: BestRun) {
        let (table, most) = (run.table(), run.rivals(&self.runs).max(MOST_KEPT));
        self.runs.push(run);
        self.rank(|run| if run.table() == table { most } else { MOST_MERGED });
    }

    fn read(text: &str) -> Self {
        let mut tables = Self::default();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match (LINE.read)(line) {
                Ok(run) if tables.runs.contains(&run) => {}
                Ok(run) => tables.runs.push(run),
                Err(_) => tables.unread.push(line.into()),
            }
        }
        tables.unread.truncate(MOST_UNREAD_LINES);
        tables.rank(|_| MOST_MERGED);
        tables
    }

    /// `most` gives the size of a run's table.
    fn rank(&mut self, most: impl Fn(&BestRun) -> usize) {
        self.runs.sort_by_key(|run| (run.table(), Reverse(run.score), run.played_at));
        let tables = self.runs.chunk_by(|first, second| first.table() == second.table());
        self.runs = tables.flat_map(|table| table.iter().take(most(&table[0]))).cloned().collect();
    }

    fn write(&self) -> String {
        let unread = self.unread.iter().map(|line| format!("{line}\n"));
        self.runs.iter().map(LINE.write).chain(unread).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version":1,"score":62990,"wave":7,"rank":"C","fighters":["knight","mage"],"played_at":5}"#;

    #[test]
    fn version_1_opens_whole_and_what_cannot_be_read_is_kept() {
        let text = format!("\u{feff}{{\"version\":2}}\r\n\r\n{VERSION_1}\r\n");
        let best = Tables::parse(&text).unwrap();
        let fighters = ["knight", "mage"].map(|id| id.parse().unwrap()).into();
        assert_eq!(
            best.top(RulesVersion::CLASSIC, true).collect::<Vec<_>>(),
            [&BestRun {
                score: 62990,
                wave: 7,
                rank: Rank::C,
                fighters,
                played_at: 5,
                rules: first_rules()
            }]
        );
        assert_eq!(best.top(Ruleset::newest_version(), true).count(), 0);
        let written = VERSION_1.replace('}', r#","rules":1}"#);
        assert_eq!(best.to_text(), format!("{written}\n{{\"version\":2}}\n"));
    }

    fn played_alone(scores: std::ops::Range<u32>) -> Tables {
        let mut best = Tables::default();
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
        let (mut best, mut tally) = (played_alone(0..10), Tally::default());
        best.merge(played_alone(5..15), &mut tally);
        assert_eq!(tally, Tally { added: 5, left_out: 0 });
        assert!(best.runs.iter().map(|run| run.score).eq((0..15).rev()));
        best.add(played_alone(15..16).runs.remove(0));
        assert!(best.runs.iter().map(|run| run.score).eq((1..16).rev()));
    }

    #[test]
    fn ten_are_kept_for_one_hero_whatever_two_have_scored() {
        let best = Tables::read(&(played_alone(0..12).to_text() + VERSION_1));
        assert!(best.top(RulesVersion::CLASSIC, false).map(|run| run.score).eq((2..12).rev()));
        assert_eq!(best.top(RulesVersion::CLASSIC, true).count(), 1);
    }
}
