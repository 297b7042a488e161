//! A tournament under way. Only its results are stored. Who stands where is worked out from them, so a
//! corrected result needs nothing else to be put right.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Format, Name, Pairing, PlayerId, Section, Source};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub format: Format,
    /// Best seed first.
    pub entrants: Vec<Entrant>,
    pub results: Vec<SetResult>,
    /// The score of each set that has begun and is not decided, so that it outlasts a pause.
    #[serde(default)]
    pub under_way: Vec<SetScore>,
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetScore {
    pub pairing: usize,
    pub seeds: [usize; 2],
    pub wins: [u16; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    pub name: Name,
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
            format,
            entrants,
            results: Vec::new(),
            under_way: Vec::new(),
            is_paused: false,
        })
    }

    pub fn states(&self) -> Vec<PairingState> {
        let mut states: Vec<PairingState> = Vec::new();
        for (index, pairing) in self.format.pairings(self.entrants.len()).into_iter().enumerate() {
            let mut sides = pairing.sources.map(|source| match source {
                Source::Seed(seed) if seed < self.entrants.len() => Side::Seed(seed),
                Source::Seed(_) => Side::Bye,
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
    /// matches won less matches lost, and last by seed.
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
            Reverse((won[seed], against_equals, margin))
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
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn played(
        format: Format,
        entrants: usize,
        mut winner: impl FnMut([usize; 2]) -> usize,
    ) -> Tournament {
        let entrant = Entrant { id: PlayerId::default(), name: Name::default() };
        let mut tournament = Tournament::new(format, vec![entrant; entrants]).unwrap();
        while let Some(next) = tournament.states().iter().position(PairingState::is_playable) {
            assert_eq!(tournament.champion(), None);
            let winner = winner(tournament.states()[next].seeds().unwrap());
            tournament.decide(next, Some(winner), [0, 0], Reason::Played);
        }
        tournament
    }

    fn better_seed([first, second]: [usize; 2]) -> usize {
        usize::from(second < first)
    }

    #[test]
    fn everyone_but_the_champion_is_eliminated_by_exactly_one_loss_or_two() {
        let mut rng = Rng::new(1);
        for (format, lives) in [(Format::SingleElimination, 1), (Format::DoubleElimination, 2)] {
            for entrants in (2..=32).cycle().take(124) {
                let tournament = played(format, entrants, |_| rng.pick(&[0, 1]));
                let champion = tournament.champion().unwrap();
                for seed in 0..entrants {
                    let losses = tournament.sets_of(seed)[1];
                    assert!(if seed == champion { losses < lives } else { losses == lives });
                }
            }
        }
    }

    #[test]
    fn in_a_round_robin_everyone_meets_everyone_once() {
        for entrants in 2..=16 {
            let tournament = played(Format::RoundRobin, entrants, better_seed);
            assert_eq!(tournament.ranking(), (0..entrants).collect::<Vec<_>>());
            assert!(
                (0..entrants).all(|seed| tournament.sets_of(seed) == [entrants - 1 - seed, seed])
            );
        }
    }

    #[test]
    fn a_tie_in_a_round_robin_goes_to_whoever_won_their_meeting() {
        let upsets = |seeds: [usize; 2]| {
            better_seed(seeds) ^ usize::from(matches!(seeds, [0, 1] | [1, 0] | [1, 3] | [3, 1]))
        };
        assert_eq!(played(Format::RoundRobin, 4, upsets).ranking(), [1, 0, 2, 3]);
    }

    #[test]
    fn a_walkover_never_costs_its_winner_a_place() {
        for reason in [Reason::Played, Reason::NoShow, Reason::Corrected] {
            // The first three beat each other in a ring, and all beat the fourth.
            let mut tournament = played(Format::RoundRobin, 4, |seeds| {
                better_seed(seeds) ^ usize::from(matches!(seeds, [0, 2] | [2, 0]))
            });
            for result in &mut tournament.results {
                if matches!(result.seeds, [0, 3] | [3, 0]) {
                    result.reason = reason;
                }
                result.wins[result.winner] = 2 * u16::from(result.reason == Reason::Played);
            }
            assert_eq!(tournament.ranking(), [0, 1, 2, 3], "{reason:?}");
        }
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_in_the_final() {
        let results = played(Format::SingleElimination, 6, better_seed).results;
        let seeds: Vec<_> = results.iter().map(|result| result.seeds).collect();
        assert_eq!(seeds, [[3, 4], [2, 5], [0, 3], [1, 2], [0, 1]]);
    }

    #[test]
    fn a_correction_takes_back_only_the_results_that_followed_from_it() {
        let mut tournament = played(Format::SingleElimination, 8, better_seed);
        tournament.decide(0, Some(1), [0, 0], Reason::Corrected);
        let kept: Vec<_> = tournament.results.iter().map(|result| result.pairing).collect();
        assert_eq!((kept, tournament.champion()), (vec![0, 1, 2, 3, 5], None));
        assert_eq!(tournament.states()[4].seeds(), Some([7, 3]));
    }
}
