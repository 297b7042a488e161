//! Looks through a player's matches for the one habit that costs them most, and for a moment to drill it on.

use std::collections::BTreeMap;

use super::{Cause, Focus, Moment, Reviewer, survey::Survey};
use crate::replay::Replay;

/// Something that happened less often than this is not a habit.
const LEAST_TIMES: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct CostlyHabit {
    pub cause: Cause,
    pub times: u32,
    /// For each match, oldest first, the health that it cost and the rounds that were played.
    pub costs: Vec<(u32, u32)>,
    /// The latest time that it happened with advice to give, and the place of its match among those studied.
    pub drill: Option<(usize, Moment)>,
}

impl CostlyHabit {
    pub fn hp_per_round(&self) -> u32 {
        hp_per_round(&self.costs)
    }

    /// What it cost a round in the earlier half of the matches, and in the later, if each half has two or more.
    pub fn trend(&self) -> Option<[u32; 2]> {
        let (earlier, later) = self.costs.split_at(self.costs.len() / 2);
        (earlier.len() >= 2).then(|| [earlier, later].map(hp_per_round))
    }
}

fn hp_per_round(costs: &[(u32, u32)]) -> u32 {
    let rounds = costs.iter().map(|(_, rounds)| rounds).sum::<u32>().max(1);
    (costs.iter().map(|(hp, _)| hp).sum::<u32>() + rounds / 2) / rounds
}

/// It works in short steps, as a [`Reviewer`] does.
pub struct Study {
    matches: Vec<(Replay, usize)>,
    survey: Option<Box<Survey>>,
    /// For each match that has been surveyed, its rounds and each hit's cause and damage.
    hits: Vec<(u32, Vec<(Cause, u32)>)>,
    /// The habit, and the search of one match for its drill.
    found: Option<(CostlyHabit, usize, Box<Reviewer>)>,
}

impl Study {
    /// `matches` are duels, newest first, each with the player's side.
    pub fn new(matches: Vec<(Replay, usize)>) -> Self {
        Self { matches, survey: None, hits: Vec::new(), found: None }
    }

    pub fn matches(&self) -> &[(Replay, usize)] {
        &self.matches
    }

    pub fn percent_done(&self) -> u32 {
        (100 * self.hits.len() / (self.matches.len() + 1)) as u32
    }

    /// Gives the habit, or that there is none, if this step finished the study.
    pub fn step(&mut self) -> Option<Option<CostlyHabit>> {
        if let Some((replay, side)) = self.matches.get(self.hits.len()) {
            let begin = || Box::new(Survey::new(&replay.setup, replay.inputs.clone(), None));
            self.survey.get_or_insert_with(begin).step();
            if let Some(survey) = self.survey.take_if(|survey| survey.is_done()) {
                let taken = survey
                    .incidents
                    .iter()
                    .filter(|hit| hit.side == *side && hit.kind.is_defensive());
                self.hits.push((
                    survey.rounds(),
                    taken.map(|hit| (hit.cause, hit.damage as u32)).collect(),
                ));
            }
            return None;
        }
        let Some((habit, place, reviewer)) = &mut self.found else {
            let Some(habit) = self.costliest() else { return Some(None) };
            return self.search(habit, 0);
        };
        habit.drill = reviewer.step()?.moments.pop().map(|moment| (*place, moment));
        let (habit, next) = (habit.clone(), *place + 1);
        self.search(habit, next)
    }

    /// Begins to search a match for the habit's drill, unless it has one or no match is left.
    fn search(&mut self, habit: CostlyHabit, place: usize) -> Option<Option<CostlyHabit>> {
        let Some((replay, side)) = self.matches.get(place).filter(|_| habit.drill.is_none()) else {
            return Some(Some(habit));
        };
        let reviewer =
            Reviewer::new(&replay.setup, replay.inputs.clone(), Focus::Cause(*side, habit.cause));
        self.found = Some((habit, place, Box::new(reviewer)));
        None
    }

    fn costliest(&self) -> Option<CostlyHabit> {
        let mut totals = BTreeMap::<Cause, (u32, u32)>::new();
        for &(cause, damage) in self.hits.iter().flat_map(|(_, hits)| hits) {
            let (hp, times) = totals.entry(cause).or_default();
            (*hp, *times) = (*hp + damage, *times + 1);
        }
        let habits = totals.into_iter().filter(|&(_, (_, times))| times >= LEAST_TIMES);
        let (cause, (_, times)) = habits.max_by_key(|&(_, totals)| totals)?;
        let cost = |(rounds, hits): &(u32, Vec<(Cause, u32)>)| {
            (hits.iter().filter(|hit| hit.0 == cause).map(|hit| hit.1).sum(), *rounds)
        };
        Some(CostlyHabit {
            cause,
            times,
            costs: self.hits.iter().rev().map(cost).collect(),
            drill: None,
        })
    }
}
