//! What a room remembers of its results: standings, ratings, head-to-head records and recent replays.
//! Each list is kept with the most recent first. Keys cost nothing, so past a list's limit it is what
//! newcomers left that goes, and no number of them can push out those who were there before.

mod nights;

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use clash_shared::room::{MatchTerms, Name, PlayerId, ReplayEntry, Standing};
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::stored::{self, Convert};
use nights::Nights;

type KeptReplay = (stored::ReplayEntry, Arc<str>);

/// This many of the most senior players never lose their place to somebody who came later.
const SENIOR_PLAYERS: usize = 64;
/// The places beyond those go to whoever played last.
const MAX_PLAYERS: usize = SENIOR_PLAYERS + 32;
/// Somebody who has not played for this long loses their seniority.
const LAPSE_SECONDS: u64 = 180 * DAY_SECONDS;
/// A longer gap between two results counts as only this much, so that a wrong clock lapses nobody.
const MAX_GAP_SECONDS: u64 = 30 * DAY_SECONDS;
const DAY_SECONDS: u64 = 24 * 3600;
const MAX_RIVALRIES: usize = 500;
const MAX_REPLAYS: usize = 12;
/// For all of the replays together. A match of three rounds takes about 3 KiB.
const MAX_REPLAY_BYTES: usize = 96 << 10;
/// After this long it is another evening, and each set's score starts level.
const EVENING_SECONDS: u64 = 6 * 3600;

#[derive(Clone)]
pub struct MatchResult {
    pub terms: MatchTerms,
    pub players: [PlayerId; 2],
    pub names: [Name; 2],
    pub bots: [bool; 2],
    /// `None` for a draw.
    pub winner: Option<usize>,
    /// The set's score after this match. It is `None` for a tournament's set.
    pub set: Option<[u16; 2]>,
    pub played_at: u64,
    pub replay: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    players: Vec<PlayerRecord>,
    rivalries: Vec<Rivalry>,
    replays: Vec<KeptReplay>,
    #[serde(default)]
    pub nights: Nights,
    /// When the latest result was played, in seconds since 1970.
    played_at: u64,
    /// Seconds from the first result to the latest, which is the time that players' dates are in.
    #[serde(default)]
    age: u64,
    /// How many players have ever been added.
    #[serde(default)]
    arrivals: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct PlayerRecord {
    id: PlayerId,
    name: Name,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_bot: bool,
    rating: Glicko2Rating,
    wins: u32,
    losses: u32,
    /// Format 1 has none, which makes its players the most senior.
    #[serde(default)]
    tenure: Tenure,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tenure {
    arrival: u64,
    /// When they first played, until they have come back on another evening.
    new_since: Option<u64>,
    last_played: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Rivalry {
    players: [PlayerId; 2],
    wins: [u32; 2],
    set: [u16; 2],
}

impl Rivalry {
    /// The same rivalry with its players in this order, if they are its players.
    fn seen_as(&self, players: [PlayerId; 2]) -> Option<Self> {
        let Self { players: [first, second], wins, set } = *self;
        let swapped =
            Self { players: [second, first], wins: [wins[1], wins[0]], set: [set[1], set[0]] };
        [self.clone(), swapped].into_iter().find(|rivalry| rivalry.players == players)
    }
}

impl History {
    pub fn add(&mut self, result: &MatchResult) {
        let MatchResult { terms, players, bots, winner, played_at, .. } = *result;
        self.age += played_at.saturating_sub(self.played_at).min(MAX_GAP_SECONDS);
        self.played_at = played_at;

        let mut records = players.map(|id| self.take_record(id));
        let outcome = winner.map_or(Outcomes::DRAW, |seat| [Outcomes::WIN, Outcomes::LOSS][seat]);
        // A match with a pack is not rated, because anyone can make a fighter that always wins. Nor is
        // one between a person and a bot.
        if !terms.has_pack() && bots[0] == bots[1] {
            (records[0].rating, records[1].rating) =
                glicko2(&records[0].rating, &records[1].rating, &outcome, &Glicko2Config::new());
        }
        let mut rivalry =
            self.rivalry(players).unwrap_or(Rivalry { players, ..Default::default() });
        rivalry.set = result.set.unwrap_or(rivalry.set);
        if let Some(seat) = winner {
            records[seat].wins += 1;
            records[1 - seat].losses += 1;
            rivalry.wins[seat] += 1;
        }
        for ((record, name), is_bot) in records.into_iter().zip(result.names.clone()).zip(bots) {
            self.players.insert(0, PlayerRecord { name, is_bot, ..record });
        }
        self.rivalries.retain(|other| other.seen_as(players).is_none());
        self.rivalries.insert(0, rivalry);
        self.trim_players();
        self.trim_rivalries();

        // One very long match must not push out all the others.
        if let Some(text) =
            result.replay.as_deref().filter(|text| text.len() <= MAX_REPLAY_BYTES / 3)
        {
            let (number, fighters, names) = (terms.number, terms.fighters, result.names.clone());
            let entry =
                stored::ReplayEntry { number, players, names, bots, fighters, winner, played_at };
            self.replays.insert(0, (entry, text.into()));
            if result.set.is_none() {
                self.nights.note_match(self.replays[0].clone());
            }
            self.trim_replays();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.nights.champions().next().is_none()
    }

    pub fn last_played_at(&self) -> Option<u64> {
        (!self.players.is_empty()).then_some(self.played_at)
    }

    /// This record, which was erased, with the nights that `later` has had since.
    pub fn with_nights_of(mut self, later: Self) -> Self {
        self.nights.add_all(later.nights);
        self
    }

    /// Somebody who has never played is senior to nobody.
    pub fn is_senior_to(&self, id: PlayerId, other: PlayerId) -> bool {
        self.by_seniority().into_iter().find(|&first| first == id || first == other) == Some(id)
    }

    pub fn names(&self) -> impl Iterator<Item = (PlayerId, &Name)> {
        self.players.iter().map(|record| (record.id, &record.name))
    }

    /// Returns whether that changed anything.
    pub fn rename(&mut self, id: PlayerId, name: &Name) -> bool {
        let record = self.players.iter_mut().find(|record| record.id == id && record.name != *name);
        record.map(|record| record.name = name.clone()).is_some()
    }

    pub fn forget_sets(&mut self) {
        self.rivalries.iter_mut().for_each(|rivalry| rivalry.set = [0, 0]);
    }

    pub fn forget_old_sets(&mut self, seconds_since_1970: u64) {
        if self.played_at + EVENING_SECONDS < seconds_since_1970 {
            self.forget_sets();
        }
    }

    pub fn set_between(&self, players: [PlayerId; 2]) -> [u16; 2] {
        self.rivalry(players).map_or([0, 0], |rivalry| rivalry.set)
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.players.iter().map(|record| record.id)
    }

    pub fn rating_of(&self, id: PlayerId) -> i32 {
        let record = self.players.iter().find(|record| record.id == id);
        record.map(|record| record.rating).unwrap_or_default().rating.round() as i32
    }

    pub fn standings_for(&self, reader: PlayerId) -> Vec<Standing> {
        let own: Vec<_> =
            self.rivalries.iter().filter(|rivalry| rivalry.players.contains(&reader)).collect();
        let against = |id| own.iter().find_map(|rivalry| rivalry.seen_as([reader, id]));
        let standing = |record: &PlayerRecord| Standing {
            id: record.id,
            name: record.name.clone(),
            is_bot: record.is_bot,
            rating: record.rating.rating.round() as i32,
            wins: record.wins,
            losses: record.losses,
            head_to_head: against(record.id).map_or([0, 0], |rivalry| rivalry.wins),
        };
        let mut standings: Vec<_> = self.players.iter().map(standing).collect();
        standings.sort_by_key(|standing| Reverse((standing.rating, standing.wins)));
        standings
    }

    pub fn replay_entries(&self) -> Vec<ReplayEntry> {
        self.replays.iter().map(|(entry, _)| entry.clone().convert()).collect()
    }

    pub fn replay(&self, number: u32) -> Option<&str> {
        let mut kept = self.replays.iter().chain(self.nights.replays());
        kept.find(|(entry, _)| entry.number == number).map(|(_, text)| &**text)
    }

    /// Takes a player's record out of the list, or makes one, and notes that they have played.
    fn take_record(&mut self, id: PlayerId) -> PlayerRecord {
        let Some(at) = self.players.iter().position(|record| record.id == id) else {
            self.arrivals += 1;
            let tenure =
                Tenure { arrival: self.arrivals, new_since: Some(self.age), last_played: self.age };
            return PlayerRecord { id, tenure, ..Default::default() };
        };
        let mut record = self.players.remove(at);
        record.tenure.new_since.take_if(|since| *since + EVENING_SECONDS < self.age);
        record.tenure.last_played = self.age;
        record
    }

    /// The players from the most senior down: regulars before newcomers, and each by who came first.
    fn by_seniority(&self) -> Vec<PlayerId> {
        let mut records: Vec<_> = self.players.iter().collect();
        records.sort_by_key(|PlayerRecord { tenure, .. }| {
            let has_lapsed = tenure.last_played + LAPSE_SECONDS < self.age;
            (has_lapsed, tenure.new_since.is_some(), tenure.arrival)
        });
        records.into_iter().map(|record| record.id).collect()
    }

    fn trim_players(&mut self) {
        while self.players.len() > MAX_PLAYERS {
            let juniors = self.by_seniority().split_off(SENIOR_PLAYERS);
            let at = self.players.iter().rposition(|record| juniors.contains(&record.id));
            let gone = self.players.remove(at.expect("the juniors are players")).id;
            self.rivalries.retain(|rivalry| !rivalry.players.contains(&gone));
        }
    }

    /// The one that goes has the most junior player. The latest stays, for its set's score.
    fn trim_rivalries(&mut self) {
        if self.rivalries.len() > MAX_RIVALRIES {
            let places: HashMap<_, _> = self.by_seniority().into_iter().zip(0..).collect();
            let place = |id: &PlayerId| *places.get(id).unwrap_or(&u32::MAX);
            let junior_place = |&at: &usize| self.rivalries[at].players.iter().map(place).max();
            let at = (1..self.rivalries.len()).max_by_key(junior_place);
            self.rivalries.remove(at.expect("there are many"));
        }
    }

    /// The oldest goes, but those between two newcomers go before any that has a regular in it.
    fn trim_replays(&mut self) {
        let is_regular = |id: &PlayerId| {
            self.players.iter().any(|record| record.id == *id && record.tenure.new_since.is_none())
        };
        while self.replays.len() > MAX_REPLAYS
            || self.replays.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_REPLAY_BYTES
        {
            let of_newcomers = (1..self.replays.len())
                .rfind(|&at| !self.replays[at].0.players.iter().any(is_regular));
            self.replays.remove(of_newcomers.unwrap_or(self.replays.len() - 1));
        }
    }

    fn rivalry(&self, players: [PlayerId; 2]) -> Option<Rivalry> {
        self.rivalries.iter().find_map(|rivalry| rivalry.seen_as(players))
    }
}

#[cfg(test)]
mod tests;
