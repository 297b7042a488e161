//! The Adam optimiser, with a running average of the weights that it passes through.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::model::Model;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.998;
const EPSILON: f32 = 1e-6;
/// Added to every gradient. Without it, the momentum of a weight that is never used would dwindle into
/// subnormal floats, which many processors are slow with.
const TRICKLE: f32 = 1e-15;
const WEIGHT_DECAY: f32 = 0.01;
/// The weights are shared out among the cores in pieces of this many.
const PIECE: usize = 8192;

pub struct Adam {
    means: Model,
    mean_squares: Model,
    /// This is what gets saved. It lacks the jitter of the latest steps, and the latest turn in the circle
    /// of strategies that each beat the last.
    pub average: Model,
    pub steps: u32,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// How many decisions the gradients were summed over.
    pub decisions: usize,
    /// About how many of the latest steps the average is of.
    pub averaged_steps: f32,
}

impl Adam {
    pub fn new(model: &Model) -> Self {
        Self { means: Model::zeros(), mean_squares: Model::zeros(), average: model.clone(), steps: 0 }
    }

    pub fn step(&mut self, model: &mut Model, gradients: &[&Model], step: Step) {
        self.steps += 1;
        let grown = |momentum: f32| 1.0 - momentum.powf(self.steps as f32);
        let correction = grown(SQUARE_MOMENTUM).sqrt() / grown(MOMENTUM);
        let pieces = [model, &mut self.means, &mut self.mean_squares, &mut self.average]
            .map(|values| values.0.par_chunks_mut(PIECE));
        let pieces: (_, _, _, _) = pieces.into();
        pieces.into_par_iter().enumerate().for_each(|(number, piece)| {
            step_piece(piece.into(), gradients, number * PIECE, step, correction);
        });
    }
}

/// `correction` makes up for the means having started at zero.
#[multiversion(targets = "simd")]
fn step_piece(piece: [&mut [f32]; 4], gradients: &[&Model], start: usize, step: Step, correction: f32) {
    let [weights, means, squares, average] = piece;
    let mut sums = [0.0; PIECE];
    for gradient in gradients {
        for (sum, value) in sums.iter_mut().zip(&gradient.0[start..]) {
            *sum += value;
        }
    }
    let (share, pull) = ((step.decisions.max(1) as f32).recip(), step.averaged_steps.recip());
    let states = weights.iter_mut().zip(means).zip(squares).zip(average);
    for ((((weight, mean), square), average), sum) in states.zip(&sums) {
        let slope = sum * share + TRICKLE;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - SQUARE_MOMENTUM) * (slope * slope - *square);
        let direction = correction * *mean / (square.sqrt() + EPSILON);
        *weight -= step.rate * (direction + WEIGHT_DECAY * *weight);
        *average += pull * (*weight - *average);
    }
}
