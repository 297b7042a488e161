//! One model that is learning, on every core: play a batch, take one step, and again.

use clash_shared::rng::Rng;
use rayon::prelude::*;

use crate::{
    adam::{Adam, Step},
    league::League,
    model::Model,
    shard::{Score, Shard},
    tune,
};

/// The fights that are played at once, shared among the cores.
const TABLES: f32 = 128.0;
/// With fewer than this, a core's matrices would be too thin to multiply quickly. Many cores therefore play more.
const LEAST_TABLES_PER_CORE: usize = 16;
/// The rate is eased in over this many steps, while Adam finds out how large the gradients are.
const WARM_UP_STEPS: f32 = 40.0;

pub struct Learner {
    model: Model,
    adam: Adam,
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
}

impl Learner {
    pub fn new(model: Model, is_trained: bool, league: &League, rng: &mut Rng) -> Self {
        let cores = rayon::current_num_threads();
        let tables = (tune("TABLES", TABLES) as usize).div_ceil(cores).max(LEAST_TABLES_PER_CORE);
        Self {
            adam: Adam::new(&model),
            model,
            shards: (0..cores).map(|_| Shard::new(league, tables, rng.next_u64())).collect(),
            least_averaged_steps: if is_trained { 100.0 } else { 1.0 },
        }
    }

    pub fn steps(&self) -> u32 {
        self.adam.steps
    }

    pub fn average(&self) -> &Model {
        &self.adam.average
    }

    pub fn step(&mut self, league: &League, pace: Pace, should_stop: &(dyn Fn() -> bool + Sync)) -> Score {
        let train = |shard: &mut Shard| shard.train(&self.model, league, pace.entropy_bonus, should_stop);
        let steps = self.adam.steps as f32 + 1.0;
        let step = Step {
            decisions: self.shards.par_iter_mut().map(train).sum(),
            rate: pace.rate * (steps / WARM_UP_STEPS).min(1.0),
            averaged_steps: (steps * tune("AVG", 0.06)).max(self.least_averaged_steps),
        };
        let gradients: Vec<_> = self.shards.iter().map(|shard| &shard.gradient).collect();
        self.adam.step(&mut self.model, &gradients, step);
        let mut score = Score::default();
        self.shards.iter_mut().for_each(|shard| score += std::mem::take(&mut shard.score));
        score
    }
}
