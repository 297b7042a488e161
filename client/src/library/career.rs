//! The player's rating, their record against each rival, and which of the kept replays they played in.

use std::collections::BTreeMap;

use bevy::prelude::*;
use clash_shared::{cpu::rating::Rating, replay::Replay, ruleset::Id};
use serde::{Deserialize, Serialize};

use super::Library;
use crate::{
    play::{Bout, Concluded},
    store::{self, File, Format, Part, Stored, Tally},
    text::tr,
};

/// More than the library has replays, so that none that it keeps is forgotten here.
const MOST_MATCHES: usize = 120;
const MOST_RECORDS: usize = 100;

pub fn plugin(app: &mut App) {
    store::add::<Career>(app);
    app.add_observer(note_match);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub rating: Rating,
    /// Matches won and lost, by the rival's id.
    pub records: BTreeMap<Id, [u32; 2]>,
    /// Oldest first.
    matches: Vec<OwnMatch>,
}

/// A replay does not say who on this device played in it. It is known here by its date and its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct OwnMatch {
    played_at: u64,
    seed: u32,
    is_player_2: bool,
}

impl File for Career {
    const NAME: &str = "career.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] =
        &[Part { title: || tr!("backup-part-career"), merge: Self::merge }];

    fn is_worth_a_backup(&self) -> bool {
        !self.records.is_empty()
    }
}

impl Career {
    /// The player's duels among the kept replays, newest first, each with their side.
    pub fn own_matches(&self, library: &Library) -> Vec<(Replay, usize)> {
        let replays =
            Vec::from_iter(library.entries.iter().filter_map(|entry| entry.replay().as_ref().ok()));
        let find = |own: &OwnMatch| {
            let is_it = |replay: &&&Replay| {
                (replay.metadata.played_at, replay.setup.seed) == (own.played_at, own.seed)
            };
            Some(((*replays.iter().find(is_it)?).clone(), own.is_player_2.into()))
        };
        self.matches.iter().rev().filter_map(find).collect()
    }

    /// Of two ratings, and of two records against a rival, the one that rests on more play is kept.
    fn merge(&mut self, offered: Self, tally: &mut Tally) {
        if offered.rating.rounds > self.rating.rounds && tally.count(true) {
            self.rating = offered.rating;
        }
        let played = |[won, lost]: [u32; 2]| won.saturating_add(lost);
        for (id, record) in offered.records {
            let own = self.records.get(&id).copied();
            let fits = own.is_some() || self.records.len() < MOST_RECORDS;
            if played(record) > own.map_or(0, played) && tally.count(fits) {
                self.records.insert(id, record);
            }
        }
        let before = self.matches.clone();
        self.add_matches(offered.matches);
        tally.added += usize::from(self.matches != before);
    }

    fn add_matches(&mut self, matches: impl IntoIterator<Item = OwnMatch>) {
        self.matches.extend(matches);
        self.matches.sort_unstable();
        self.matches.dedup();
        self.matches.drain(..self.matches.len().saturating_sub(MOST_MATCHES));
    }
}

fn note_match(_: On<Concluded>, bout: Res<Bout>, mut career: ResMut<Stored<Career>>) {
    let is_own = !bout.is_watched() && !bout.has_two_people() && bout.setup.run.is_none();
    if let Some(replay) = bout.replay().filter(|_| is_own) {
        let (played_at, seed) = (replay.metadata.played_at, replay.setup.seed);
        let own = OwnMatch { played_at, seed, is_player_2: bout.own_side() == 1 };
        career.update(|career| career.add_matches([own]));
    }
}
