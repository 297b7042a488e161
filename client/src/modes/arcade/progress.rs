//! The run, the records and the colours that have been earned, as they are stored.

use std::{cmp::Reverse, collections::BTreeMap};

use clash_shared::{
    arcade::{ArcadeRun, Colours},
    ruleset::Id,
};
use serde::{Deserialize, Serialize};

use crate::{
    parts::prelude::*,
    store::{File, Format, Part, Tally},
};

const MOST_RECORDS: usize = 10;
/// A backup's records are added to the device's and push none out, so there can be more.
const MOST_MERGED_RECORDS: usize = 40;
const MOST_MERGED_WARDROBES: usize = 200;

pub type Arcade = Stored<Progress>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub run: Option<ArcadeRun>,
    /// Best first.
    pub records: Vec<Record>,
    wardrobes: BTreeMap<Id, Wardrobe>,
}

impl File for Progress {
    const NAME: &str = "arcade.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] =
        &[Part { title: || tr!("backup-part-arcade"), merge: Self::merge }];

    fn is_worth_a_backup(&self) -> bool {
        self.run.is_some_and(|run| run.has_begun()) || !self.records.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub fighter: Id,
    pub score: u32,
    pub stages: usize,
    pub continues: u32,
    /// Seconds since 1970, in UTC.
    pub played_at: u64,
}

/// One fighter's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wardrobe {
    /// The best colours that it has earned. All earlier ones count as earned too.
    pub earned: Colours,
    pub worn: Colours,
}

impl Progress {
    pub fn wardrobe(&self, fighter: Id) -> Wardrobe {
        self.wardrobes.get(&fighter).copied().unwrap_or_default()
    }

    pub fn wear(&mut self, fighter: Id, colours: Colours) {
        let wardrobe = self.wardrobes.entry(fighter).or_default();
        wardrobe.worn = colours.min(wardrobe.earned);
    }

    /// A run that is given up is a record too, if it scored.
    pub fn start_over(&mut self, fighter: Id) {
        let old = self.run.replace(ArcadeRun::new(fighter, fastrand::u32(..)));
        old.filter(|run| !run.is_cleared() && run.score > 0).inspect(|run| self.record(run));
    }

    /// Has a pack's run, records and colours follow it to the id that an edit has given it.
    pub fn replace_fighter(&mut self, old: Id, new: Id) {
        let runs = self.run.iter_mut().map(|run| &mut run.fighter);
        let fighters = runs.chain(self.records.iter_mut().map(|record| &mut record.fighter));
        fighters.filter(|id| **id == old).for_each(|id| *id = new);
        let wardrobe = self.wardrobes.remove(&old);
        let better = wardrobe.filter(|wardrobe| wardrobe.earned > self.wardrobe(new).earned);
        self.wardrobes.extend(better.map(|wardrobe| (new, wardrobe)));
    }

    /// Takes what a stage has made of the run, unless another tab has gone on with that run or begun another.
    /// The run's pack may have been edited during the stage.
    pub fn finish_stage(&mut self, before: ArcadeRun, after: ArcadeRun) {
        let same = self.run.filter(|run| *run == ArcadeRun { fighter: run.fighter, ..before });
        if let Some(ArcadeRun { fighter, .. }) = same {
            self.take_result(ArcadeRun { fighter, ..after });
        }
    }

    fn take_result(&mut self, run: ArcadeRun) {
        self.run = Some(run);
        if run.colours() > self.wardrobe(run.fighter).earned {
            self.wardrobes
                .insert(run.fighter, Wardrobe { earned: run.colours(), worn: run.colours() });
        }
        if run.is_cleared() {
            self.record(&run);
        }
    }

    fn record(&mut self, &ArcadeRun { fighter, score, stage, continues, .. }: &ArcadeRun) {
        let played_at = platform::seconds_since_1970();
        let most = self.records.len().max(MOST_RECORDS);
        self.records.push(Record { fighter, score, stages: stage, continues, played_at });
        self.records.sort_by_key(|record| Reverse(record.score));
        self.records.truncate(most);
    }

    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        if let Some(run) = offered.run.filter(ArcadeRun::has_begun) {
            let reach = |run: ArcadeRun| (run.stage, run.continues, run.has_lost);
            let is_taken = match self.run.filter(ArcadeRun::has_begun) {
                // The same run, which has gone on in one place or the other.
                Some(own) if own.seed == run.seed => reach(run) > reach(own) && tally.count(true),
                // A run that has been cleared is among the records.
                own => !run.is_cleared() && tally.count(own.is_none_or(|own| own.is_cleared())),
            };
            self.run = if is_taken { Some(run) } else { self.run };
        }
        tally.add_new(&mut self.records, offered.records, |own, _| own.len() < MOST_MERGED_RECORDS);
        self.records.sort_by_key(|record| Reverse(record.score));
        for (fighter, Wardrobe { earned, worn }) in offered.wardrobes {
            let own = self.wardrobes.get(&fighter).copied();
            let fits = own.is_some() || self.wardrobes.len() < MOST_MERGED_WARDROBES;
            if earned > self.wardrobe(fighter).earned && tally.count(fits) {
                let worn = own.map_or(worn, |own| own.worn);
                self.wardrobes.insert(fighter, Wardrobe { earned, worn });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/stored/arcade-1.json");

    #[test]
    fn version_1_opens_whole_and_is_written_back_the_same() {
        let progress = Progress::parse(VERSION_1).unwrap();
        let run = progress.run.unwrap();
        assert_eq!((&*run.fighter, run.stage, run.score, run.has_lost), ("mage", 4, 15_200, true));
        assert_eq!(progress.wardrobe(run.fighter).worn, Colours::Frost);
        assert_eq!(progress.to_text(), VERSION_1);
    }

    #[test]
    fn a_backup_carries_a_run_on_and_never_ends_another_or_pushes_out_a_record() {
        let backup = Progress::parse(VERSION_1).unwrap();
        let run = backup.run.unwrap();
        let (behind, ahead) = (ArcadeRun { stage: 2, ..run }, ArcadeRun { stage: 6, ..run });
        let other = ArcadeRun { seed: 1, ..behind };
        for (own, kept, left_out) in [(behind, run, 0), (ahead, ahead, 0), (other, other, 1)] {
            let (mut progress, mut tally) =
                (Progress { run: Some(own), ..default() }, Tally::default());
            (1..=10).for_each(|score| progress.record(&ArcadeRun { score, ..own }));
            progress.merge(backup.clone(), &mut tally);
            assert_eq!((progress.run, tally.left_out), (Some(kept), left_out));
            progress.record(&ArcadeRun { score: 0, ..own });
            let scores = progress.records.iter().map(|record| record.score);
            assert!(scores.eq([51_000].into_iter().chain((1..=10).rev())));
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_refused_by_name() {
        for text in ["{\"version\":", "{\"version\":2,\"run\":7}", "{\"version\":1,\"run\":7}"] {
            assert!(Progress::parse(text).unwrap_err().starts_with(Progress::NAME));
        }
    }

    #[test]
    fn a_run_and_its_colours_follow_an_edit_that_is_made_during_a_stage() {
        let mut progress = Progress::parse(VERSION_1).unwrap();
        let (before, edited) = (progress.run.unwrap(), "pack_edited".parse().unwrap());
        let after = ArcadeRun { stage: 5, has_lost: false, ..before };
        progress.replace_fighter(before.fighter, edited);
        progress.finish_stage(before, after);
        assert_eq!(progress.run, Some(ArcadeRun { fighter: edited, ..after }));
        assert_eq!(progress.wardrobe(edited).worn, Colours::Frost);

        progress.finish_stage(before, before);
        assert_eq!(progress.run.unwrap().stage, 5, "a tab that is behind changes nothing");
    }

    #[test]
    fn a_run_that_is_given_up_is_recorded_and_only_earned_colours_can_be_worn() {
        let (mut progress, mage) = (Progress::parse(VERSION_1).unwrap(), "mage".parse().unwrap());
        progress.start_over(mage);
        progress.start_over(mage);
        assert!(progress.records.iter().map(|record| record.score).eq([51_000, 15_200]));
        progress.wear(mage, Colours::Gold);
        assert_eq!(progress.wardrobe(mage).worn, Colours::Frost);
    }
}
