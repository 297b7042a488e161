//! One model that is learning, on every core: play a batch, take one step, and again.

use clash_shared::rng::Rng;
use rayon::prelude::*;

use crate::{
    league::League,
    model::Model,
    optimiser::{Optimiser, Step},
    shard::{Score, Shard},
};

/// The fights that are played at once, shared among the cores.
const TABLES: usize = 128;
/// With fewer than this, a core's matrices would be too thin to multiply quickly. Many cores therefore play more.
const LEAST_TABLES_PER_CORE: usize = 16;
/// The rate is eased in over this many steps, while the optimiser finds out how large the gradients are.
const WARM_UP_STEPS: f32 = 40.0;
/// The weights are averaged over about this share of the steps so far.
const AVERAGED_SHARE: f32 = 0.06;

pub struct Learner {
    model: Model,
    optimiser: Optimiser,
    shards: Vec<Shard>,
    /// The least number of steps to average over. A model that is good already should not be forgotten at once.
    least_averaged_steps: f32,
}

/// How boldly it learns.
#[derive(Clone, Copy)]
pub struct Pace {
    pub rate: f32,
    /// The reward for keeping its choices mixed, which makes it explore, and makes it hard to read.
    pub entropy_bonus: f32,
    /// One decision in this many begins a whim.
    pub whim_odds: u32,
}

impl Learner {
    pub fn new(model: Model, is_trained: bool, league: &League, rng: &mut Rng) -> Self {
        let cores = rayon::current_num_threads();
        let tables = TABLES.div_ceil(cores).max(LEAST_TABLES_PER_CORE);
        Self {
            optimiser: Optimiser::new(&model),
            model,
            shards: (0..cores).map(|_| Shard::new(league, tables, rng.next_u64())).collect(),
            least_averaged_steps: if is_trained { 100.0 } else { 1.0 },
        }
    }

    pub fn steps(&self) -> u32 {
        self.optimiser.steps
    }

    pub fn average(&self) -> &Model {
        &self.optimiser.average
    }

    pub fn step(
        &mut self,
        league: &League,
        pace: Pace,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Score {
        let train = |shard: &mut Shard| shard.train(&self.model, league, pace, should_stop);
        let steps = self.optimiser.steps as f32 + 1.0;
        let step = Step {
            decisions: self.shards.par_iter_mut().map(train).sum(),
            rate: pace.rate * (steps / WARM_UP_STEPS).min(1.0),
            averaged_steps: (steps * AVERAGED_SHARE).max(self.least_averaged_steps),
        };
        let gradients: Vec<_> = self.shards.iter().map(|shard| &shard.gradient).collect();
        self.optimiser.step(&mut self.model, &gradients, step);
        let mut score = Score::default();
        self.shards.iter_mut().for_each(|shard| score += std::mem::take(&mut shard.score));
        score
    }
}
