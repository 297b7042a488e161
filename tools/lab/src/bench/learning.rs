//! What playing and training a network cost.

use std::{hint::black_box, io::Write, sync::Arc};

use clash_learn::{Environment, RulesFiles, Score, Trainer};
use clash_shared::{
    fight::Setup,
    network::{Action, Mind, Network},
    player::{DECISION_TICKS, Stroke},
    rng::Rng,
    ruleset::Ruleset,
};
use serde::Serialize;

use super::time;
use crate::duel;

/// As many as training plays at once, since how much of them fits in the cache is part of the cost.
const FIGHTS: usize = 128;
/// Steps of training in one timing.
const STEPS: usize = 8;

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
pub struct LearningCosts {
    /// With the delayed views and the hands of both sides.
    environment_tick_ns: f64,
    /// The same with observations too, and no network.
    environment_decisions_per_second: f64,
    /// On one core. Both sides count, as they do in the bare environment.
    training_decisions_per_second: f64,
    training_over_environment: f64,
    /// The share of those that are the learner's own, and so are learnt from.
    learners_share: f64,
    cores: usize,
    all_cores_over_one: f64,
    /// A decision in which it does not rest, in integers.
    network_decision_ns: f64,
}

impl LearningCosts {
    pub fn print(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let Self { environment_tick_ns, network_decision_ns, training_over_environment, .. } = self;
        let (bare, training) =
            (self.environment_decisions_per_second, self.training_decisions_per_second);
        writeln!(out, "A network decides {network_decision_ns:>7.0} ns")?;
        writeln!(
            out,
            "Environment's tick{environment_tick_ns:>7.0} ns   {bare:.0} decisions a second, observed"
        )?;
        writeln!(
            out,
            "Training on a core makes {training:.0} a second, or {training_over_environment:.2} of that; {:.0}% are the learner's",
            100.0 * self.learners_share
        )?;
        Ok(writeln!(
            out,
            "Training on {} is {:.2} times as fast",
            self.cores, self.all_cores_over_one
        )?)
    }
}

/// A match of the network against itself: both sides' actions at each decision, and the strokes that they made.
type Recording = (Setup, Vec<[(Action, Stroke); 2]>);

pub fn measure(
    timings: u32,
    rules: &Arc<Ruleset>,
    files: &RulesFiles,
    network: &Network,
) -> anyhow::Result<LearningCosts> {
    let pairings = duel::all_pairings(rules).into_iter().cycle().take(FIGHTS);
    let setups = pairings.zip(1..).map(|(fighters, seed)| Setup::versus(rules, fighters, seed));
    let recordings: Vec<_> = setups.map(|setup| record(setup, network)).collect();
    let steps: usize = recordings.iter().map(|(_, decisions)| decisions.len()).sum();
    let environment_tick_ns = time(timings, steps * DECISION_TICKS as usize, || {
        for (setup, decisions) in &recordings {
            let mut environment = Environment::new(setup, [None, None]);
            for both in decisions {
                environment.step(both.map(|(_, stroke)| stroke));
            }
            black_box(environment.fight());
        }
    });
    let bare = 1e9 / time(timings, 2 * steps, || replay_in_step(&recordings));
    let cores = rayon::current_num_threads();
    let rate_on =
        |cores| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build()?;
            anyhow::Ok(pool.install(|| {
                training_rate(timings, Trainer::new(rules, files, Some(network), None, 1))
            }))
        };
    let ((on_one, learners_share), (on_all, _)) = (rate_on(1)?, rate_on(cores)?);
    Ok(LearningCosts {
        environment_tick_ns,
        environment_decisions_per_second: bare,
        training_decisions_per_second: on_one,
        training_over_environment: on_one / bare,
        learners_share,
        cores,
        all_cores_over_one: on_all / on_one,
        network_decision_ns: decision_ns(timings, &recordings[0].0, network),
    })
}

fn record(setup: Setup, network: &Network) -> Recording {
    let mut environment = Environment::new(&setup, [None, None]);
    let (mut minds, mut rng) = (<[Mind; 2]>::default(), Rng::new(setup.seed.into()));
    let mut decisions = Vec::new();
    while environment.fight().result().is_none() {
        let both = [0, 1].map(|side| {
            let view = environment.view(side).expect("both sides are agents");
            let observation = minds[side].observe(&view);
            let action =
                observation.map_or_else(Action::default, |seen| network.choose(&seen, &mut rng));
            (action, minds[side].act(&view, action))
        });
        environment.step(both.map(|(_, stroke)| stroke));
        decisions.push(both);
    }
    (setup, decisions)
}

/// Does all that training does but for the network: every fight is observed, and advanced by one decision in turn.
fn replay_in_step(recordings: &[Recording]) {
    let begin =
        |(setup, _): &Recording| (Environment::new(setup, [None, None]), <[Mind; 2]>::default());
    let mut tables: Vec<_> = recordings.iter().map(begin).collect();
    for step in 0..recordings.iter().map(|(_, decisions)| decisions.len()).max().unwrap_or(0) {
        for ((environment, minds), (_, decisions)) in tables.iter_mut().zip(recordings) {
            let Some(both) = decisions.get(step) else { continue };
            environment.step([0, 1].map(|side| {
                let view = environment.view(side).expect("both sides are agents");
                black_box(minds[side].observe(&view));
                minds[side].act(&view, both[side].0)
            }));
        }
    }
}

/// Decisions a second, and the learner's share of them.
fn training_rate(timings: u32, mut trainer: Trainer) -> (f64, f64) {
    let mut train = || {
        (0..STEPS).for_each(|_| trainer.step(&|| false));
        trainer.take_progress().learner
    };
    // The first steps are spent walking toward each other, so they are counted and not timed.
    let Score { decisions, opponents_decisions, .. } = train();
    let all = decisions + opponents_decisions;
    (1e9 / time(timings, all as usize, || _ = train()), decisions as f64 / all as f64)
}

fn decision_ns(timings: u32, setup: &Setup, network: &Network) -> f64 {
    const DECISIONS: usize = 1000;
    let environment = Environment::new(setup, [None, None]);
    let view = environment.view(0).expect("both sides are agents");
    let mut mind = Mind::default();
    let mut rng = Rng::new(1);
    time(timings, DECISIONS, || {
        for seen in
            std::iter::repeat_with(|| mind.observe(black_box(&view))).flatten().take(DECISIONS)
        {
            black_box(network.choose(&seen, &mut rng));
        }
    })
}
