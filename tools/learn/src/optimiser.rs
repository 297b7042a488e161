//! Turns gradients into steps, and keeps a running average of the weights that it passes through.
//!
//! The two matrices that every decision passes through take Muon's step, which goes equally far in each of the
//! gradient's directions. The rows of the categories, the biases and the last layer take Adam's.

use std::ops::Range;

use clash_shared::network::{FIRST_WIDTH, NUMBERS, SECOND_WIDTH};
use multiversion::multiversion;
use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use crate::model::{Model, span};

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.998;
const EPSILON: f32 = 1e-6;
/// Added to every gradient. Without it, the momentum of a weight that is never used would dwindle into
/// subnormal floats, which many processors are slow with.
const TRICKLE: f32 = 1e-15;
const WEIGHT_DECAY: f32 = 0.01;
/// Adam's weights are shared out among the cores in pieces of at most this many.
const PIECE: usize = 8192;
/// Muon's step for one weight, as a share of the rate. Adam's comes to about the same.
const MUON_SIZE: f32 = 0.2;
const NEWTON_SCHULZ_STEPS: usize = 4;

pub struct Optimiser {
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

/// Some of the weights, and all that is kept for them.
struct Piece<'a> {
    range: Range<usize>,
    /// For a matrix that takes Muon's step, the length of its rows.
    muon_width: Option<usize>,
    lists: [&'a mut [f32]; 4],
}

/// The range of each piece, in order, and its `muon_width`.
fn layout() -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
    let (numbers_end, second) = (NUMBERS * FIRST_WIDTH, span(1).start);
    let second_end = second + FIRST_WIDTH * SECOND_WIDTH;
    let pieces = |Range { start, end }| {
        (start..end).step_by(PIECE).map(move |at: usize| (at..end.min(at + PIECE), None))
    };
    std::iter::once((0..numbers_end, Some(FIRST_WIDTH)))
        .chain(pieces(numbers_end..second))
        .chain([(second..second_end, Some(SECOND_WIDTH))])
        .chain(pieces(second_end..span(2).end))
}

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        Self {
            means: Model::zeros(),
            mean_squares: Model::zeros(),
            average: model.clone(),
            steps: 0,
        }
    }

    pub fn step(&mut self, model: &mut Model, gradients: &[&Model], step: Step) {
        self.steps += 1;
        // This makes up for the means having started at zero.
        let grown = |momentum: f32| 1.0 - momentum.powf(self.steps as f32);
        let correction = grown(SQUARE_MOMENTUM).sqrt() / grown(MOMENTUM);
        let mut rest = [model, &mut self.means, &mut self.mean_squares, &mut self.average]
            .map(|list| &mut list.0[..]);
        let split = |(range, muon_width): (Range<usize>, _)| {
            let lists = rest
                .each_mut()
                .map(|list| list.split_off_mut(..range.len()).expect("it is laid out"));
            Piece { range, muon_width, lists }
        };
        let pieces: Vec<_> = layout().map(split).collect();
        pieces
            .into_par_iter()
            .with_max_len(1)
            .for_each(|piece| step_piece(piece, gradients, step, correction));
    }
}

#[multiversion(targets = "simd")]
fn step_piece(piece: Piece, gradients: &[&Model], step: Step, correction: f32) {
    let [weights, means, squares, average] = piece.lists;
    let mut directions = vec![0.0; weights.len()];
    for gradient in gradients {
        for (sum, value) in directions.iter_mut().zip(&gradient.0[piece.range.clone()]) {
            *sum += value;
        }
    }
    let (share, pull) = ((step.decisions.max(1) as f32).recip(), step.averaged_steps.recip());
    for ((direction, mean), square) in directions.iter_mut().zip(&mut *means).zip(squares) {
        let slope = *direction * share + TRICKLE;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - SQUARE_MOMENTUM) * (slope * slope - *square);
        *direction = correction * *mean / (square.sqrt() + EPSILON);
    }
    if let Some(width) = piece.muon_width {
        let means =
            ArrayView2::from_shape((means.len() / width, width), means).expect("it is whole rows");
        directions = orthogonalised(means).iter().copied().collect();
    }
    for ((weight, average), direction) in weights.iter_mut().zip(average).zip(directions) {
        *weight -= step.rate * (direction + WEIGHT_DECAY * *weight);
        *average += pull * (*weight - *average);
    }
}

/// A matrix with the same singular vectors and all its singular values about equal, by Newton–Schulz iteration.
fn orthogonalised(matrix: ArrayView2<f32>) -> Array2<f32> {
    if matrix.nrows() > matrix.ncols() {
        return orthogonalised(matrix.t()).reversed_axes();
    }
    let norm = matrix.fold(0.0, |sum, value| sum + value * value).sqrt();
    let mut result = &matrix / (norm + EPSILON);
    for _ in 0..NEWTON_SCHULZ_STEPS {
        let gram = result.dot(&result.t());
        let polynomial = 2.0315 * gram.dot(&gram) - 4.775 * gram;
        result = polynomial.dot(&result) + 3.4445 * result;
    }
    result * (MUON_SIZE * (matrix.ncols() as f32).sqrt())
}
