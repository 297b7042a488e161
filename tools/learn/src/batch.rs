//! The decisions of a short stretch of play, the rewards that followed each, and the gradient that they give.

use clash_shared::network::Observation;

use crate::{
    model::{Activations, Model},
    policy::{self, Lesson, Policy},
};

/// A reward counts for this much less for each decision's time that it has to be waited for.
const DISCOUNT: f32 = 0.993;
/// The λ of generalised advantage estimation: how far an advantage trusts the rewards that came, over the
/// values that were expected. Higher is less biased, and noisier.
const TRACE: f32 = 0.9;

/// The activations are kept from when the decisions were made. The model has not changed since, so learning
/// needs no second pass forward.
#[derive(Default)]
pub struct Batch {
    pub rows: Activations,
    decisions: Vec<Decision>,
    /// For each decision that has been made.
    choices: Vec<(Policy, usize)>,
}

struct Decision {
    /// All that came before the same agent's next decision, discounted.
    reward: f32,
    /// What that next decision's value is discounted by.
    discount: f32,
    sequel: Sequel,
    advantage: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    /// The batch ended first. Only its value is used, by the decision before it.
    Unknown,
    Decision(usize),
    MatchOver,
}

impl Batch {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.decisions.clear();
        self.choices.clear();
    }

    /// Adds a decision that is yet to be made, after the same agent's `last`, and gives its row.
    pub fn ask(&mut self, observation: &Observation, last: Option<usize>) -> usize {
        let (row, sequel) = (self.rows.push(observation), Sequel::Unknown);
        self.decisions.push(Decision { reward: 0.0, discount: 1.0, sequel, advantage: 0.0 });
        if let Some(last) = last {
            self.decisions[last].sequel = Sequel::Decision(row);
        }
        row
    }

    /// Makes the oldest decision that waits, by a draw in `0.0..1.0`, and gives its action.
    pub fn choose(&mut self, draw: f32) -> usize {
        let policy = Policy::of(&self.rows.outputs[self.choices.len()]);
        let action = policy.pick(draw);
        self.choices.push((policy, action));
        action
    }

    /// Gives an agent's latest decision the reward of one more decision's time.
    pub fn reward(&mut self, row: usize, reward: f32, is_match_over: bool) {
        let decision = &mut self.decisions[row];
        decision.reward += decision.discount * reward;
        decision.discount *= DISCOUNT;
        if is_match_over {
            decision.sequel = Sequel::MatchOver;
        }
    }

    /// Sets `gradient` to the sum over its decisions, and gives how many those are.
    pub fn learn(&mut self, model: &Model, entropy_bonus: f32, gradient: &mut Model) -> usize {
        self.estimate_advantages();
        let slope = |row: usize| match self.decisions[row] {
            Decision { sequel: Sequel::Unknown, .. } => [0.0; _],
            Decision { advantage, .. } => {
                let (policy, action) = &self.choices[row];
                policy.slope(Lesson { action: *action, advantage }, entropy_bonus)
            }
        };
        model.backward(&self.rows, slope, gradient);
        self.decisions.len()
    }

    fn estimate_advantages(&mut self) {
        let value = |row: usize| policy::value(&self.rows.outputs[row]);
        for row in (0..self.decisions.len()).rev() {
            let Decision { reward, discount, sequel, .. } = self.decisions[row];
            let later = match sequel {
                Sequel::Unknown => continue,
                Sequel::Decision(next) => value(next) + TRACE * self.decisions[next].advantage,
                Sequel::MatchOver => 0.0,
            };
            self.decisions[row].advantage = reward + discount * later - value(row);
        }
    }
}
