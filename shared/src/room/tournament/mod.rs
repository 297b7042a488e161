//! A tournament under way. Only its results are stored. Who stands where is worked out from them, so a
//! corrected result needs nothing else to be put right.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Format, Name, Pairing, PlayerId, Section, Source};
use crate::ruleset::Id;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    /// Tells it from the room's others.
    pub number: u32,
    pub format: Format,
    /// Best seed first, and then the latecomers.
    pub entrants: Vec<Entrant>,
    pub results: Vec<SetResult>,
    /// The score of each set that has begun and is not decided, so that it outlasts a pause.
    pub under_way: Vec<SetScore>,
    pub is_paused: bool,
    /// For each latecomer, the seed whose place in the bracket they took, which was a bye.
    pub late_seeds: Vec<usize>,
    /// The entrants who have been taken out. They lose each set as soon as they have an opponent.
    pub withdrawn: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetScore {
    pub pairing: usize,
    pub seeds: [usize; 2],
    pub wins: [u16; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: Name,
    pub is_bot: bool,
    /// The one that they last fought as.
    pub fighter: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetResult {
    pub pairing: usize,
    /// The seeds of its two sides.
    pub seeds: [usize; 2],
    pub wins: [u16; 2],
    /// 0 or 1, as an index into `seeds`.
    pub winner: usize,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Played,
    NoShow,
    Corrected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Undecided,
    Bye,
    Seed(usize),
}

/// A pairing, as it stands.
#[derive(Clone, Copy, Debug)]
pub struct PairingState {
    pub pairing: Pairing,
    pub sides: [Side; 2],
    pub result: Option<SetResult>,
}

impl PairingState {
    /// `None` unless both sides are entrants.
    pub fn seeds(&self) -> Option<[usize; 2]> {
        let [Side::Seed(first), Side::Seed(second)] = self.sides else { return None };
        Some([first, second])
    }

    pub fn is_playable(&self) -> bool {
        self.seeds().is_some() && self.result.is_none()
    }

    fn winner_and_loser(&self) -> [Side; 2] {
        match (self.sides, self.result) {
            (sides, Some(result)) => [sides[result.winner], sides[1 - result.winner]],
            ([side, Side::Bye] | [Side::Bye, side], None) => [side, Side::Bye],
            _ => [Side::Undecided; 2],
        }
    }
}

impl Tournament {
    /// `None` if the format cannot take that many entrants.
    pub fn new(format: Format, entrants: Vec<Entrant>) -> Option<Self> {
        (2..=format.max_entrants()).contains(&entrants.len()).then_some(Self {
            number: 0,
            format,
            entrants,
            results: Vec::new(),
            under_way: Vec::new(),
            is_paused: false,
            late_seeds: Vec::new(),
            withdrawn: Vec::new(),
        })
    }

    /// A latecomer changes no pairing's index. In a round robin, theirs come after all the others.
    pub fn pairings(&self) -> Vec<Pairing> {
        let mut pairings = self.format.pairings(self.punctual());
        for late in
            (self.punctual()..self.entrants.len()).filter(|_| self.format == Format::RoundRobin)
        {
            pairings.extend((0..late).map(|other| Pairing {
                section: Section::Main,
                round: other,
                sources: [other, late].map(Source::Seed),
            }));
        }
        pairings
    }

    /// How many it began with.
    fn punctual(&self) -> usize {
        self.entrants.len() - self.late_seeds.len()
    }

    /// `None` if it is full or over, or if every bye has led to a set that has begun. `live` are the pairings that are
    /// being fought.
    pub fn with_latecomer(&self, entrant: &Entrant, live: &[usize]) -> Option<Self> {
        let (count, before) = (self.entrants.len(), self.states());
        let seeds = match self.format {
            _ if count == self.format.max_entrants() || self.champion().is_some() => 0..0,
            Format::RoundRobin => count..count + 1,
            _ => self.punctual()..self.punctual().next_power_of_two(),
        };
        let has_begun = |&index: &usize| {
            before[index].result.is_some()
                || self.score_of(index) != [0, 0]
                || live.contains(&index)
        };
        seeds.filter(|seed| !self.late_seeds.contains(seed)).find_map(|seed| {
            let mut after = self.clone();
            after.entrants.push(entrant.clone());
            after.late_seeds.push(seed);
            let states = after.states();
            let mut begun = (0..before.len()).filter(has_begun);
            begun.all(|index| states[index].sides == before[index].sides).then(|| {
                after.settle_withdrawals();
                after
            })
        })
    }

    pub fn withdraw(&mut self, seed: usize) {
        if self.champion().is_none() && !self.withdrawn.contains(&seed) {
            self.withdrawn.push(seed);
            self.settle_withdrawals();
        }
    }

    fn settle_withdrawals(&mut self) {
        let walkover = |(pairing, state): (usize, &PairingState)| {
            let seeds = state.seeds().filter(|_| state.is_playable())?;
            Some((pairing, 1 - seeds.iter().rposition(|seed| self.withdrawn.contains(seed))?))
        };
        if let Some((pairing, winner)) = self.states().iter().enumerate().find_map(walkover) {
            self.decide(pairing, Some(winner), [0, 0], Reason::NoShow);
        }
    }

    pub fn states(&self) -> Vec<PairingState> {
        let mut states: Vec<PairingState> = Vec::new();
        for (index, pairing) in self.pairings().into_iter().enumerate() {
            let mut sides = pairing.sources.map(|source| match source {
                Source::Seed(seed) if seed < self.punctual() => Side::Seed(seed),
                Source::Seed(seed) => {
                    let late = self.late_seeds.iter().position(|&taken| taken == seed);
                    late.map_or(Side::Bye, |late| Side::Seed(self.punctual() + late))
                }
                Source::WinnerOf(earlier) => states[earlier].winner_and_loser()[0],
                Source::LoserOf(earlier) => states[earlier].winner_and_loser()[1],
            });
            let is_reset = pairing.section == Section::GrandFinal && pairing.round == 1;
            if is_reset && states[index - 1].result.is_some_and(|result| result.winner == 0) {
                sides[1] = Side::Bye;
            }
            let is_its = |result: &&SetResult| {
                result.pairing == index && result.seeds.map(Side::Seed) == sides
            };
            let result = self.results.iter().find(is_its).copied();
            states.push(PairingState { pairing, sides, result });
        }
        states
    }

    /// Sets a pairing's result, or with `None` takes it back. Later results go too, if they were between
    /// players who now do not meet there.
    pub fn decide(
        &mut self,
        pairing: usize,
        winner: Option<usize>,
        wins: [u16; 2],
        reason: Reason,
    ) {
        let Some(seeds) = self.states().get(pairing).and_then(PairingState::seeds) else { return };
        self.results.retain(|result| result.pairing != pairing);
        let result =
            |winner: usize| SetResult { pairing, seeds, wins, winner: winner.min(1), reason };
        self.results.extend(winner.map(result));
        let states = self.states();
        self.results = states.iter().filter_map(|state| state.result).collect();
        self.under_way.retain(|score| {
            score.pairing != pairing && states[score.pairing].seeds() == Some(score.seeds)
        });
        self.settle_withdrawals();
    }

    /// The matches that each side has won so far, in a set that is not decided.
    pub fn score_of(&self, pairing: usize) -> [u16; 2] {
        let score = self.under_way.iter().find(|score| score.pairing == pairing);
        score.map_or([0, 0], |score| score.wins)
    }

    pub fn note_score(&mut self, pairing: usize, wins: [u16; 2]) {
        let seeds = self.states().get(pairing).and_then(PairingState::seeds);
        self.under_way.retain(|score| score.pairing != pairing);
        self.under_way.extend(seeds.map(|seeds| SetScore { pairing, seeds, wins }));
    }

    /// Whether everything that was played in `earlier` still counts here.
    pub fn has_all_play_of(&self, earlier: &Self) -> bool {
        self.played_results().eq(earlier.played_results()) && self.under_way == earlier.under_way
    }

    /// The winner's seed, once nothing is left to play.
    pub fn champion(&self) -> Option<usize> {
        let states = self.states();
        match states.last()?.winner_and_loser()[0] {
            _ if states.iter().any(PairingState::is_playable) => None,
            _ if self.format == Format::RoundRobin => Some(self.ranking()[0]),
            Side::Seed(seed) => Some(seed),
            Side::Bye | Side::Undecided => None,
        }
    }

    /// Each entrant's place, counted from 1, and their seed, best first. Those who went out in the same round share a
    /// place. It is empty until there is a champion.
    pub fn placings(&self) -> Vec<(usize, usize)> {
        let Some(champion) = self.champion() else { return Vec::new() };
        if self.format == Format::RoundRobin {
            return (1..).zip(self.ranking()).collect();
        }
        let states = self.states();
        let reached = |seed: usize| {
            let is_its =
                |state: &&PairingState| state.result.is_some_and(|it| it.seeds.contains(&seed));
            let last = states.iter().rfind(is_its).map(|it| (it.pairing.section, it.pairing.round));
            (seed == champion, last)
        };
        let reached: Vec<_> = (0..self.entrants.len()).map(reached).collect();
        let place = |own| 1 + reached.iter().filter(|&other| other > own).count();
        let mut placings: Vec<_> = reached.iter().map(place).zip(0..).collect();
        placings.sort_unstable();
        placings
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused && self.champion().is_none()
    }

    pub fn seed_of(&self, id: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.id == id)
    }

    pub fn has_set_to_play(&self, seed: usize) -> bool {
        let is_open =
            |state: &PairingState| state.result.is_none() && !state.sides.contains(&Side::Bye);
        self.states().iter().any(|state| is_open(state) && state.sides.contains(&Side::Seed(seed)))
    }

    /// Sets won and lost.
    pub fn sets_of(&self, seed: usize) -> [usize; 2] {
        [true, false].map(|won| {
            self.results_of(seed).filter(|(result, side)| (result.winner == *side) == won).count()
        })
    }

    /// Whether an entrant has failed to turn up before.
    pub fn has_no_show(&self, seed: usize) -> bool {
        self.results_of(seed)
            .any(|(result, side)| result.reason == Reason::NoShow && result.winner != side)
    }

    /// A round robin's seeds, by sets won, then by sets won against those who are level with them, then by
    /// matches won less matches lost, and last by seed. Whoever was withdrawn comes after the rest.
    ///
    /// A set that was not played counts as the widest win of any that was, so that a walkover never
    /// costs its winner a place.
    pub fn ranking(&self) -> Vec<usize> {
        let won: Vec<_> = (0..self.entrants.len()).map(|seed| self.sets_of(seed)[0]).collect();
        let widest = self.played_results().flat_map(|result| result.wins).max().unwrap_or(1);
        let mut seeds: Vec<_> = (0..self.entrants.len()).collect();
        seeds.sort_by_cached_key(|&seed| {
            let (mut against_equals, mut margin) = (0, 0);
            for (result, side) in self.results_of(seed) {
                let is_equal = won[result.seeds[1 - side]] == won[seed];
                against_equals += usize::from(is_equal && result.winner == side);
                margin += match result.reason {
                    Reason::Played => {
                        i32::from(result.wins[side]) - i32::from(result.wins[1 - side])
                    }
                    _ if result.winner == side => widest.into(),
                    _ => -i32::from(widest),
                };
            }
            (self.withdrawn.contains(&seed), Reverse((won[seed], against_equals, margin)))
        });
        seeds
    }

    /// The sets that were fought, and neither given by the host nor won by a walkover.
    pub fn played_results(&self) -> impl Iterator<Item = &SetResult> {
        self.results.iter().filter(|result| result.reason == Reason::Played)
    }

    /// Each with the entrant's side in it.
    fn results_of(&self, seed: usize) -> impl Iterator<Item = (&SetResult, usize)> {
        self.results.iter().filter_map(move |result| {
            Some((result, result.seeds.iter().position(|&own| own == seed)?))
        })
    }
}

#[cfg(test)]
mod tests;
