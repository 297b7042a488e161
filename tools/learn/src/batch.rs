//! The decisions of a short stretch of play, the rewards that followed each, and the gradient that they give.

use clash_shared::network::Observation;

use crate::{
    model::{Activations, Model},
    policy::{self, Lesson, Policy},
    whims::Whim,
};

/// A reward counts for this much less for each decision's time that it has to be waited for.
const DISCOUNT: f32 = 0.993;
/// The λ of generalised advantage estimation: how far an advantage trusts the rewards that came, over the
/// values that were expected. Higher is less biased, and noisier.
const TRACE: f32 = 0.9;
/// A whim that goes badly teaches nothing about an action that is less likely than this. The model would
/// otherwise spend itself on making the unlikely ever more so.
const RARE: f32 = 0.01;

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
    whim: Option<Whim>,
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
        self.decisions.push(Decision {
            reward: 0.0,
            discount: 1.0,
            sequel,
            advantage: 0.0,
            whim: None,
        });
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

    /// Makes the oldest decision that waits on a whim, whatever the model would have chosen.
    pub fn impose(&mut self, whim: Whim) -> usize {
        let row = self.choices.len();
        self.decisions[row].whim = Some(whim);
        self.choices.push((Policy::of(&self.rows.outputs[row]), whim.action));
        whim.action
    }

    /// Once it has been learnt from, the advantage of each decision that was made on a whim.
    pub fn whims(&self) -> impl Iterator<Item = (Whim, f32)> {
        let judged = self.decisions.iter().filter(|decision| decision.sequel != Sequel::Unknown);
        judged.filter_map(|decision| Some((decision.whim?, decision.advantage)))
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
            Decision { advantage, whim, .. } => {
                let (policy, action) = &self.choices[row];
                let is_rare = policy.probabilities()[*action] < RARE;
                if whim.is_some() && is_rare && advantage < 0.0 {
                    return [0.0; _];
                }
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
