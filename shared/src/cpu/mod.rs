//! The computer opponent. It is a [`Player`] that searches.
//!
//! To decide, it plays what it last saw forward, under a few guesses about its opponent, and then tries
//! its plans in those imagined fights. It knows no fighter: spacing, punishes, anti-airs and throws are
//! whatever the simulation shows to work.

mod combos;
mod evaluation;
mod level;
mod opponent_model;
mod options;
mod plan;
mod planner;
mod rooftop;
mod search;

use bytemuck::Zeroable;

pub use combos::usual_cancel;
pub use level::Level;

use crate::{
    fight::Setup,
    input_log::InputLog,
    player::{self, Controller, DECISION_TICKS, LOOK_TICKS, Player, Stroke, View},
};
use plan::Plan;
use planner::Planner;

/// Most plans press something, and then guard.
const CHANGES_PER_PLAN: u32 = 2;

/// The CPU in its seat.
pub type Cpu = Controller<Searcher>;

impl Cpu {
    /// A CPU for the player at `body_index`.
    pub fn new(body_index: usize, level: Level, seed: u64) -> Self {
        Self::seating(Searcher::new(body_index, level, seed), body_index, seed)
    }

    pub fn level(&self) -> Level {
        self.player().planner.level()
    }
}

#[derive(Clone)]
pub struct Searcher {
    planner: Planner,
    plan: Plan,
    plan_ticks: u32,
}

impl Searcher {
    pub fn new(body_index: usize, level: Level, seed: u64) -> Self {
        Self { planner: Planner::new(body_index, level, seed), plan: Plan::zeroed(), plan_ticks: 0 }
    }

    fn begin_decision(&mut self, view: &View) {
        // If the fight was reset while it was thinking, its last decision was never asked for.
        self.planner.take_decision();
        let late_ticks = self.planner.level().reaction_ticks();
        for seen in
            [late_ticks + LOOK_TICKS, late_ticks].into_iter().filter_map(|late| view.fight(late))
        {
            self.planner.learn(view.rules, seen);
        }
        // A plan that its hands could carry out only in part would be worse than going on as it is.
        let is_committed = self.plan_ticks < self.plan.commit_ticks.into()
            || view.hands.changes_left() < CHANGES_PER_PLAN;
        let Some(seen) = view.fight(late_ticks).filter(|_| !is_committed) else { return };
        // The present is what it saw, played forward with its own buttons and a guess at the opponent's.
        self.planner.begin_decision(view.rules, seen, self.plan, |guess| {
            let mut present = *seen;
            for tick in seen.tick()..view.tick {
                guess.step(view.rules, &mut present, view.own_input(tick));
            }
            present
        });
    }
}

impl Player for Searcher {
    fn decide(&mut self, _: &View) -> Stroke {
        if let Some(plan) = self.planner.take_decision() {
            (self.plan, self.plan_ticks) = (plan, 0);
        }
        let stroke = std::array::from_fn(|tick| self.plan.input_at(self.plan_ticks + tick as u32));
        self.plan_ticks += DECISION_TICKS;
        Stroke(stroke)
    }

    fn prepare(&mut self, view: &View, ticks_left: u32) {
        if ticks_left == DECISION_TICKS {
            self.begin_decision(view);
        } else {
            self.planner.think(view.rules);
        }
    }

    fn simulates(&self) -> bool {
        true
    }
}

/// CPUs play every side of a fight, to its result or for as long as a log can hold.
pub fn record_fight(setup: &Setup, level: Level) -> InputLog {
    let seated = |side: usize| Cpu::new(side, level, setup.seed_of_side(side));
    let mut cpus: Vec<_> = (0..setup.players()).map(seated).collect();
    player::play_out(setup, &mut cpus, |_| {}).1
}
