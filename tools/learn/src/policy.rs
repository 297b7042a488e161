//! What a model's outputs mean, and which way each should move after a decision.

use clash_shared::network::{ACTIONS, OUTPUTS};
use wide::f32x8;

/// The last output times this is the reward that it expects, so that the output itself stays near 1.
pub const VALUE_SCALE: f32 = 3.0;
/// How much an error in that counts, beside the choice of action.
pub const VALUE_WEIGHT: f32 = 0.5;
/// No action is less likely than e to this power. Smaller floats are slow to work with, and change nothing.
const LEAST_LOGARITHM: f32 = -30.0;
/// How hard every action is kept from being given up. The bonus for entropy fades with an action's probability,
/// and so cannot bring back one that was bad early on. This does not fade.
pub const BARRIER: f32 = 0.003;
const VECTORS: usize = OUTPUTS / 8;

/// The softmax of the actions' outputs. The place of the last output has a probability of almost 0.
pub struct Policy {
    probabilities: [f32x8; VECTORS],
    logarithms: [f32x8; VECTORS],
}

/// What came of a decision.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub action: usize,
    /// How much more reward followed than was expected.
    pub advantage: f32,
}

pub fn value(outputs: &[f32; OUTPUTS]) -> f32 {
    VALUE_SCALE * outputs[ACTIONS]
}

fn sum(vectors: [f32x8; VECTORS]) -> f32 {
    vectors.into_iter().fold(f32x8::ZERO, |sum, vector| sum + vector).reduce_add()
}

impl Policy {
    pub fn of(outputs: &[f32; OUTPUTS]) -> Self {
        let mut logits = *outputs;
        logits[ACTIONS] = f32::MIN;
        let logits: [f32x8; VECTORS] = bytemuck::cast(logits);
        let best = logits.into_iter().fold(logits[0], f32x8::fast_max).to_array();
        let best = best.into_iter().fold(f32::MIN, f32::max);
        let shifted = logits.map(|logits| (logits - best).fast_max(LEAST_LOGARITHM.into()));
        let odds = shifted.map(f32x8::exp);
        let total = sum(odds);
        let (share, logarithm) = (total.recip(), total.ln());
        Self {
            probabilities: odds.map(|odds| odds * share),
            logarithms: shifted.map(|shifted| shifted - logarithm),
        }
    }

    pub fn probabilities(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.probabilities)[..ACTIONS]
    }

    /// The action that a draw in `0.0..1.0` picks.
    pub fn pick(&self, draw: f32) -> usize {
        let mut total = 0.0;
        let passed = self.probabilities()[..ACTIONS - 1].iter().filter(|&&probability| {
            total += probability;
            total <= draw
        });
        passed.count()
    }

    pub fn entropy(&self) -> f32 {
        -sum(std::array::from_fn(|at| self.probabilities[at] * self.logarithms[at]))
    }

    /// The slope, at each output, of this loss, in which the advantage and the target are constants:
    ///
    /// −advantage × log p(action) − `entropy_bonus` × entropy − [`BARRIER`] × the mean of log p
    /// \+ ½ [`VALUE_WEIGHT`] × (value − target)² ÷ [`VALUE_SCALE`]
    ///
    /// The target is the value plus the advantage.
    pub fn slope(
        &self,
        Lesson { action, advantage }: Lesson,
        entropy_bonus: f32,
    ) -> [f32; OUTPUTS] {
        let entropy = self.entropy();
        let slope: [f32x8; VECTORS] = std::array::from_fn(|at| {
            self.probabilities[at]
                * ((self.logarithms[at] + entropy) * entropy_bonus + advantage + BARRIER)
                - BARRIER / ACTIONS as f32
        });
        let mut slope: [f32; OUTPUTS] = bytemuck::cast(slope);
        slope[action] -= advantage;
        slope[ACTIONS] = -VALUE_WEIGHT * advantage;
        slope
    }
}
