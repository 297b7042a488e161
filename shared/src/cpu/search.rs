//! Weighs plans against guesses at the opponent, a few in each tick, so that no frame pays for a whole decision.

use bytemuck::{Pod, Zeroable};

use super::{evaluation::evaluate, opponent_model::OpponentGuess, plan::Plan};
use crate::{fight::Fight, player::DECISION_TICKS, ruleset::Ruleset};

pub const MAX_GUESSES: usize = 4;
/// Any plan that is thought of after this many is dropped.
const MAX_PLANS: usize = 24;
/// The first tick of a decision goes to imagining the present, and the rest to weighing plans.
const WEIGHING_TICKS: usize = DECISION_TICKS as usize - 1;

/// A plan's score is moved this far from its mean over the guesses toward its worst. Otherwise the
/// best of many plans over a few guesses is usually just a lucky gamble.
const WARINESS_PERCENT: i32 = 50;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scenario {
    /// The fight on the tick that the plan would begin, if the guess is right.
    pub present: Fight,
    pub guess: OpponentGuess,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Candidate {
    plan: Plan,
    score: i32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Search {
    scenarios: [Scenario; MAX_GUESSES],
    candidates: [Candidate; MAX_PLANS],
    scenario_count: u8,
    candidate_count: u8,
    weighed_count: u8,
    padding: u8,
}

impl Search {
    pub fn add_plan(&mut self, plan: Plan, bias: i32) {
        if let Some(candidate) = self.candidates.get_mut(usize::from(self.candidate_count)) {
            *candidate = Candidate { plan, score: bias };
            self.candidate_count += 1;
        }
    }

    /// With one plan there is nothing to weigh.
    pub fn has_a_choice(&self) -> bool {
        self.candidate_count > 1
    }

    pub fn add_scenario(&mut self, scenario: Scenario) {
        self.scenarios[usize::from(self.scenario_count)] = scenario;
        self.scenario_count += 1;
    }

    /// Does one tick's share of the work.
    pub fn weigh_some(&mut self, rules: &Ruleset, body_index: usize, spacing_px: i32) {
        let scenarios = &self.scenarios[..self.scenario_count.into()];
        let waiting = &mut self.candidates[self.weighed_count.into()..self.candidate_count.into()];
        let share = usize::from(self.candidate_count).div_ceil(WEIGHING_TICKS);
        for Candidate { plan, score } in waiting.iter_mut().take(share) {
            let outcomes = scenarios.iter().map(|scenario| {
                evaluate(rules, plan, &scenario.present, scenario.guess, body_index, spacing_px)
            });
            let (sum, worst) =
                outcomes.fold((0, None), |(sum, worst): (i32, Option<i32>), outcome| {
                    (sum + outcome, Some(worst.map_or(outcome, |worst| worst.min(outcome))))
                });
            let mean = sum / scenarios.len().max(1) as i32;
            *score += mean + (worst.unwrap_or(0) - mean) * WARINESS_PERCENT / 100;
            self.weighed_count += 1;
        }
    }

    /// The best plan, if any was offered. The search is then empty again.
    pub fn finish(&mut self) -> Option<Plan> {
        let best = self.candidates[..self.weighed_count.into()]
            .iter()
            .max_by_key(|candidate| candidate.score);
        let plan = best.map(|candidate| candidate.plan);
        (self.scenario_count, self.candidate_count, self.weighed_count) = (0, 0, 0);
        plan
    }
}
