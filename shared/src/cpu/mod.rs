//! The computer opponent. It presses the same buttons as a person, and sees the fight late.
//!
//! To decide, it plays what it last saw forward, under a few guesses about its opponent, and then tries
//! its plans in those imagined fights. It knows no fighter: spacing, punishes, anti-airs and throws are
//! whatever the simulation shows to work.

mod combos;
mod evaluation;
mod level;
mod opponent_model;
mod options;
mod perception;
mod plan;
mod planner;
mod rooftop;
mod search;

use bytemuck::{Pod, Zeroable};

pub use combos::usual_cancel;
pub use level::Level;

use crate::{
    fight::{Fight, Setup},
    input::Input,
    input_log::InputLog,
    ruleset::Ruleset,
};
use perception::Perception;
use plan::Plan;
use planner::Planner;

/// A decision takes this many ticks. They count toward the reaction time, so a decision starts from
/// a snapshot that is this much newer.
const THINK_TICKS: u32 = 8;

/// Plain data, to be saved and restored beside the fight that it plays in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cpu {
    perception: Perception,
    planner: Planner,
    plan: Plan,
    plan_ticks: u32,
}

impl Cpu {
    /// A CPU for the player at `body_index`.
    pub fn new(body_index: usize, level: Level, seed: u64) -> Self {
        Self { planner: Planner::new(body_index, level, seed), ..Self::zeroed() }
    }

    pub fn level(&self) -> Level {
        self.planner.level()
    }

    /// The buttons to hold in the fight's next tick. Call it once before every tick.
    pub fn input(&mut self, rules: &Ruleset, fight: &Fight) -> Input {
        let now = fight.tick();
        let seen_age = self.level().reaction_ticks() - THINK_TICKS;
        if self.perception.observe(fight, self.planner.body_index())
            && let Some(seen) = self.perception.seen(now, seen_age)
        {
            self.planner.learn(rules, seen);
        }
        if now.is_multiple_of(THINK_TICKS) {
            self.start_next_decision(rules, now, seen_age);
        } else {
            self.planner.think(rules);
        }
        self.plan_ticks += 1;
        self.plan.input_at(self.plan_ticks - 1)
    }

    fn start_next_decision(&mut self, rules: &Ruleset, now: u32, seen_age: u32) {
        if let Some(plan) = self.planner.take_decision() {
            (self.plan, self.plan_ticks) = (plan, 0);
        }
        for ahead in 0..THINK_TICKS {
            self.perception.remember_own(now + ahead, self.plan.input_at(self.plan_ticks + ahead));
        }
        if self.plan_ticks + THINK_TICKS >= self.plan.commit_ticks.into()
            && let Some(seen) = self.perception.seen(now, seen_age)
        {
            self.planner.begin_decision(rules, seen, self.plan, |guess| {
                self.perception.predict(rules, seen, now + THINK_TICKS, guess)
            });
        }
    }
}

/// CPUs play every side of a fight, to its result or for as long as a log can hold.
pub fn record_fight(setup: &Setup, level: Level) -> InputLog {
    let (mut fight, mut log) = (Fight::new(setup), InputLog::default());
    let seed = |body_index: usize| u64::from(setup.seed) * 2 + body_index as u64;
    let mut cpus: Vec<_> = (0..fight.players())
        .map(|body_index| Cpu::new(body_index, level, seed(body_index)))
        .collect();
    while fight.result().is_none() {
        let inputs = [0, 1].map(|body_index| {
            cpus.get_mut(body_index).map_or(Input::NONE, |cpu| cpu.input(&setup.rules, &fight))
        });
        if !log.push(inputs, 1) {
            break;
        }
        fight.step(&setup.rules, inputs);
    }
    log
}
