//! The tournaments that were played to their end, each with the replays of its final. Those that a stand-in ran have
//! limits of their own, so that no visitor can push out the owner's.

use clash_shared::room::{Name, NightSummary, PastNight, PlayerId, Tournament};
use serde::{Deserialize, Serialize};

use super::{
    KeptReplay,
    stored::{self, Convert},
};

/// For the nights that stand-ins ran, and for the owner's.
const MAX_NIGHTS: [usize; 2] = [8, 52];
const MAX_REPLAY_BYTES: [usize; 2] = [32 << 10, 128 << 10];
const MAX_FINAL_BYTES: usize = 32 << 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Nights {
    /// Newest first.
    past: Vec<Night>,
    /// The latest run of tournament matches between the same two. When a tournament ends, that is its final.
    latest_set: Vec<KeptReplay>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Night {
    /// Seconds since 1970.
    ended_at: u64,
    is_owners: bool,
    tournament: stored::Tournament,
    champion: stored::Entrant,
    replays: Vec<KeptReplay>,
}

impl Nights {
    pub fn note_match(&mut self, replay: KeptReplay) {
        self.latest_set
            .retain(|(entry, _)| entry.players.iter().all(|id| replay.0.players.contains(id)));
        self.latest_set.push(replay);
        while bytes(&self.latest_set) > MAX_FINAL_BYTES {
            self.latest_set.remove(0);
        }
    }

    pub fn forget_latest_set(&mut self) {
        self.latest_set.clear();
    }

    /// A night that is here already keeps its date.
    pub fn keep(&mut self, tournament: &Tournament, is_owners: bool, ended_at: u64) {
        let Some(champion) = tournament.champion().map(|seed| tournament.entrants[seed].clone())
        else {
            return;
        };
        let mut replays = std::mem::take(&mut self.latest_set);
        replays.retain(|(entry, _)| entry.players.contains(&champion.id));
        let night = Night {
            ended_at,
            is_owners,
            tournament: tournament.clone().convert(),
            champion: champion.convert(),
            replays,
        };
        match self.past.iter_mut().find(|kept| kept.tournament.number == tournament.number) {
            Some(kept) => {
                (kept.tournament, kept.champion) = (night.tournament, night.champion);
                if !night.replays.is_empty() {
                    kept.replays = night.replays;
                }
            }
            None => self.past.insert(0, night),
        }
        self.trim();
    }

    pub fn add_all(&mut self, later: Self) {
        self.past.splice(..0, later.past);
        self.trim();
    }

    /// The oldest nights go, and sooner than that their replays.
    fn trim(&mut self) {
        let (mut counts, mut sizes) = ([0; 2], [0; 2]);
        self.past.retain_mut(|night| {
            let whose = usize::from(night.is_owners);
            (counts[whose], sizes[whose]) =
                (counts[whose] + 1, sizes[whose] + bytes(&night.replays));
            if sizes[whose] > MAX_REPLAY_BYTES[whose] {
                night.replays.clear();
            }
            counts[whose] <= MAX_NIGHTS[whose]
        });
    }

    pub fn summaries(&self) -> Vec<NightSummary> {
        let summary = |Night { ended_at, tournament, champion, .. }: &Night| NightSummary {
            number: tournament.number,
            ended_at: *ended_at,
            format: tournament.format.clone().convert(),
            entrants: tournament.entrants.len(),
            champion: champion.clone().convert(),
        };
        self.past.iter().map(summary).collect()
    }

    pub fn get(&self, number: u32) -> Option<PastNight> {
        let night = self.past.iter().find(|night| night.tournament.number == number)?;
        let replays = night.replays.iter().map(|(entry, _)| entry.clone().convert()).collect();
        Some(PastNight {
            ended_at: night.ended_at,
            tournament: night.tournament.clone().convert(),
            replays,
        })
    }

    pub fn champions(&self) -> impl Iterator<Item = (PlayerId, &Name)> {
        self.past.iter().map(|night| (night.champion.id, &night.champion.name))
    }

    pub fn replays(&self) -> impl Iterator<Item = &KeptReplay> {
        self.past.iter().flat_map(|night| &night.replays)
    }
}

fn bytes(replays: &[KeptReplay]) -> usize {
    replays.iter().map(|(_, text)| text.len()).sum()
}
