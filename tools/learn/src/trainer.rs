//! A whole training: the learner, its pace, and the league that grows beside it.

use std::sync::Arc;

use clash_shared::{network::Network, rng::Rng, ruleset::Ruleset};

use crate::{
    league::{Everyone, League, Members, Opponent},
    learner::{Learner, Pace},
    model::Model,
    shard::Score,
    variants::RulesFiles,
};

/// An exploiter is trained for this many steps. It finds little in the first half of them.
const EXPLOITER_STEPS: u32 = 2000;
/// The learner takes this many between one exploiter and the next,
const STEPS_BETWEEN_EXPLOITERS: u32 = 6000;
/// and this many before the first, while it still has plainer things to learn.
const STEPS_BEFORE_EXPLOITERS: u32 = 12_000;
const EXPLOITER_PACE: Pace = Pace { rate: 1.2e-3, entropy_bonus: 0.003, whim_odds: 1000 };

pub struct Trainer {
    learner: Learner,
    league: League,
    /// While there is one, it is trained in the learner's place.
    exploiter: Option<(Learner, League)>,
    /// The learner's steps at which its next past self is kept, and its next exploiter begins.
    next_self_step: u32,
    next_exploiter_step: u32,
    /// Those of the network that it began from included.
    trained_decisions: u64,
    progress: Progress,
    rng: Rng,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub learner: Score,
    pub exploiters: Score,
}

impl Trainer {
    /// `files` are those of `rules`. With no opponent, it trains against a league.
    pub fn new(
        rules: &Arc<Ruleset>,
        files: &RulesFiles,
        from: Option<&Network>,
        opponent: Option<Opponent>,
        seed: u64,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let model = from.map_or_else(|| Model::random(&mut rng), Model::of_network);
        let members = match opponent {
            None => Members::Everyone(Everyone::new(rules, files, model.clone())),
            Some(Opponent::Network(network)) => {
                Members::OneModel(Model::of_network(&network).into())
            }
            Some(Opponent::Other(seating)) => Members::OnePlayer(seating),
        };
        let league = League { rules: rules.clone(), members };
        Self {
            learner: Learner::new(model, from.is_some(), &league, &mut rng),
            league,
            exploiter: None,
            next_self_step: steps_to_next_self(0),
            next_exploiter_step: STEPS_BEFORE_EXPLOITERS,
            trained_decisions: from.map_or(0, |network| network.trained_decisions),
            progress: Progress::default(),
            rng,
        }
    }

    /// Takes one step, in about a hundredth of a second. It cuts its play short once `should_stop` says so.
    pub fn step(&mut self, should_stop: &(dyn Fn() -> bool + Sync)) {
        if let Some((exploiter, league)) = &mut self.exploiter {
            self.progress.exploiters += exploiter.step(league, EXPLOITER_PACE, should_stop);
        } else {
            let score = self.learner.step(&self.league, self.pace(), should_stop);
            self.trained_decisions = self.trained_decisions.saturating_add(score.decisions);
            self.progress.learner += score;
        }
        self.tend_league();
    }

    /// It goes by how much has been learnt, and not by how long is left, so a training can be stopped at any
    /// moment, and taken up again.
    fn pace(&self) -> Pace {
        let millions = self.trained_decisions as f32 / 1e6;
        let rate = (2.5e-3 / (1.0 + millions / 30.0).powf(0.7)).max(2e-4);
        // One opponent stands still, so there is no need to settle down for it.
        let least_rate = if matches!(self.league.members, Members::Everyone(_)) {
            0.0
        } else {
            EXPLOITER_PACE.rate
        };
        Pace {
            rate: rate.max(least_rate),
            entropy_bonus: 0.003 + 0.011 / (1.0 + millions / 20.0),
            whim_odds: (300.0 * (1.0 + (millions / 100.0).powi(2))) as u32,
        }
    }

    fn tend_league(&mut self) {
        let Members::Everyone(everyone) = &mut self.league.members else { return };
        let steps = self.learner.steps();
        if steps >= self.next_self_step {
            everyone.add_past_self(self.learner.average().clone());
            self.next_self_step = steps + steps_to_next_self(steps);
        }
        if let Some((exploiter, _)) =
            self.exploiter.take_if(|(exploiter, _)| exploiter.steps() >= EXPLOITER_STEPS)
        {
            everyone.add_exploiter(exploiter.average().clone());
        }
        if steps >= self.next_exploiter_step {
            let target = self.learner.average();
            let members = Members::OneModel(Arc::new(target.clone()));
            let league = League { rules: self.league.rules.clone(), members };
            self.exploiter =
                Some((Learner::new(target.clone(), true, &league, &mut self.rng), league));
            self.next_exploiter_step = steps + STEPS_BETWEEN_EXPLOITERS;
        }
    }

    /// What has been played since this was last asked.
    pub fn take_progress(&mut self) -> Progress {
        std::mem::take(&mut self.progress)
    }

    pub fn network(&self) -> Network {
        self.learner.average().to_network(self.trained_decisions)
    }
}

/// The gaps grow, so that the few selves that are kept span most of the training.
fn steps_to_next_self(steps: u32) -> u32 {
    100 + steps / 8
}
