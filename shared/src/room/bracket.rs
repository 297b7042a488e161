//! The shape of a tournament: who meets whom, before any of it has been played.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    RoundRobin,
    SingleElimination,
    #[default]
    DoubleElimination,
}

/// Where one side of a pairing comes from. A pairing is named by its index, and draws only on earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A seed beyond the last entrant is a bye.
    Seed(usize),
    WinnerOf(usize),
    LoserOf(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// All of a round robin or a single elimination, and the winners' side of a double.
    Main,
    Losers,
    /// Its second round is played only if the first goes to the player from the losers' side.
    GrandFinal,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub section: Section,
    /// Counted from 0 in each section.
    pub round: usize,
    pub sources: [Source; 2],
}

impl Format {
    pub fn max_entrants(self) -> usize {
        if self == Self::RoundRobin { 16 } else { super::MAX_PEOPLE }
    }

    /// In the order in which they are best played.
    pub fn pairings(self, entrants: usize) -> Vec<Pairing> {
        let mut bracket = Bracket::default();
        match self {
            Self::RoundRobin => bracket.add_round_robin(entrants),
            _ => bracket.add_elimination(entrants, self == Self::DoubleElimination),
        }
        bracket.0
    }
}

#[derive(Default)]
struct Bracket(Vec<Pairing>);

impl Bracket {
    /// The circle method: one place is fixed, and the others move round it.
    fn add_round_robin(&mut self, entrants: usize) {
        let mut circle: Vec<_> = (0..entrants.next_multiple_of(2)).collect();
        for _ in 1..circle.len() {
            let pairs = circle.iter().zip(circle.iter().rev()).take(circle.len() / 2);
            let played = pairs.filter(|&(&first, &second)| first.max(second) < entrants);
            let sides = played.flat_map(|(&first, &second)| [first, second].map(Source::Seed));
            self.add_round(Section::Main, &sides.collect::<Vec<_>>());
            circle[1..].rotate_right(1);
        }
    }

    fn add_elimination(&mut self, entrants: usize, is_double: bool) {
        let mut winners: Vec<_> = seeding(entrants).into_iter().map(Source::Seed).collect();
        let mut losers = Vec::new();
        while winners.len() > 1 {
            let mut dropped;
            [winners, dropped] = self.add_round(Section::Main, &winners);
            if !is_double {
                continue;
            }
            if losers.is_empty() {
                losers = dropped;
            } else {
                // Every other round drops in the opposite order, so that two who have met do not meet again at once.
                if self.rounds_in(Section::Main).is_multiple_of(2) {
                    dropped.reverse();
                }
                let sides = dropped.into_iter().zip(losers).flat_map(<[Source; 2]>::from);
                [losers, _] = self.add_round(Section::Losers, &sides.collect::<Vec<_>>());
            }
            if losers.len() > 1 {
                [losers, _] = self.add_round(Section::Losers, &losers);
            }
        }
        if is_double {
            let sides = self.add_round(Section::GrandFinal, &[winners, losers].concat());
            self.add_round(Section::GrandFinal, &sides.concat());
        }
    }

    /// Pairs neighbours, and returns the round's winners and its losers.
    fn add_round(&mut self, section: Section, sides: &[Source]) -> [Vec<Source>; 2] {
        let (first, round) = (self.0.len(), self.rounds_in(section));
        let pairing = |&sources| Pairing { section, round, sources };
        self.0.extend(sides.as_chunks().0.iter().map(pairing));
        [Source::WinnerOf, Source::LoserOf].map(|side| (first..self.0.len()).map(side).collect())
    }

    fn rounds_in(&self, section: Section) -> usize {
        self.0.iter().rfind(|pairing| pairing.section == section).map_or(0, |last| last.round + 1)
    }
}

/// The usual order, in which the best seeds get the byes, and meet as late as they can.
fn seeding(entrants: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < entrants {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order
}
