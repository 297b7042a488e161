//! Makes a ghost from a player's matches, in short steps, so that its caller can draw a frame between any two.

use std::collections::BTreeMap;

use super::{
    Ghost,
    fit::{Fit, Sample},
};
use crate::{
    cpu::Cues,
    fight::Fight,
    network::{Action, Follower, Network},
    replay::Replay,
    room::Name,
    ruleset::Id,
};

pub const LEAST_MATCHES: usize = 3;
/// About a quarter of an hour of play. Matches past that are not read.
const MOST_SAMPLES: usize = 10_000;
/// About fifteen seconds.
const LEAST_SAMPLES: usize = 150;
const TICKS_PER_STEP: u32 = 600;
/// Roughly how much of the work is watching the matches.
const WATCHING_PERCENT: usize = 30;

/// Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLittle {
    #[error("A ghost is made from at least {LEAST_MATCHES} duels, and there are {0}.")]
    Matches(usize),
    #[error("These duels are too short to make a ghost from.")]
    Play,
}

pub struct GhostMaker {
    name: Name,
    fighter: Id,
    /// Each with the side to copy.
    matches: Vec<(Replay, usize)>,
    watched: usize,
    watching: Option<Box<(Fight, Follower)>>,
    samples: Vec<Sample>,
    fit: Option<Fit>,
}

impl GhostMaker {
    /// `matches` are newest first, each with the side to copy. If there are enough with the fighter who was played
    /// most, the others are left out.
    pub fn new(name: Name, mut matches: Vec<(Replay, usize)>) -> Result<Self, TooLittle> {
        matches.retain(|(replay, _)| replay.setup.run.is_none());
        let fighter_of =
            |(replay, side): &(Replay, usize)| replay.setup.rules[replay.setup.fighters[*side]].id;
        let mut counts = BTreeMap::<Id, usize>::new();
        matches.iter().for_each(|played| *counts.entry(fighter_of(played)).or_default() += 1);
        let favourite = matches.iter().rev().map(fighter_of).max_by_key(|id| counts[id]);
        let fighter = favourite.filter(|_| matches.len() >= LEAST_MATCHES);
        let fighter = fighter.ok_or(TooLittle::Matches(matches.len()))?;
        matches.retain(|played| counts[&fighter] < LEAST_MATCHES || fighter_of(played) == fighter);
        Ok(Self {
            name,
            fighter,
            matches,
            watched: 0,
            watching: None,
            samples: Vec::new(),
            fit: None,
        })
    }

    pub fn percent_done(&self) -> u32 {
        let percent = match &self.fit {
            None => WATCHING_PERCENT * self.watched / self.matches.len(),
            Some(fit) => WATCHING_PERCENT + (100 - WATCHING_PERCENT) * fit.percent_done() / 100,
        };
        percent as u32
    }

    /// Does a few milliseconds' work, and gives the outcome if that finished it.
    pub fn step(&mut self, network: &Network) -> Option<Result<Ghost, TooLittle>> {
        if let Some(fit) = &mut self.fit {
            let leanings = fit.step()?;
            let (name, matches) = (self.name.clone(), self.watched.min(u8::MAX.into()) as u8);
            return Some(Ok(Ghost {
                name,
                fighter: self.fighter,
                matches,
                trust: fit.trust,
                leanings,
            }));
        }
        if self.watched < self.matches.len() {
            self.watch(network);
        } else if self.samples.len() < LEAST_SAMPLES {
            return Some(Err(TooLittle::Play));
        } else {
            self.fit = Some(Fit::new(std::mem::take(&mut self.samples)));
        }
        None
    }

    /// Does all of the steps at once.
    pub fn finish(mut self, network: &Network) -> Result<Ghost, TooLittle> {
        loop {
            if let Some(outcome) = self.step(network) {
                return outcome;
            }
        }
    }

    fn watch(&mut self, network: &Network) {
        let (Replay { setup, inputs, .. }, side) = &self.matches[self.watched];
        let begin = || Box::new((Fight::new(setup), Follower::new(*side)));
        let (fight, follower) = &mut **self.watching.get_or_insert_with(begin);
        for _ in 0..TICKS_PER_STEP {
            let is_full = self.samples.len() >= MOST_SAMPLES;
            let Some(pressed) = inputs.get(fight.tick()).filter(|_| !is_full) else {
                (self.watched, self.watching) = (self.watched + 1, None);
                return self.matches.truncate(if is_full { self.watched } else { usize::MAX });
            };
            follower.follow(&setup.rules, fight, inputs, |decision| {
                self.samples.push(Sample {
                    cues: Cues::of(decision.view, decision.mind),
                    outputs: network.outputs(decision.observation),
                    kept: decision.mind.kind_of(Action::KEEP),
                    chosen: decision.mind.kind_of(decision.action),
                });
            });
            fight.step(&setup.rules, pressed);
        }
    }
}
