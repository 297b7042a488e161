//! A network in floats: its outputs, their gradients, and the rounding to and from the integers that play.

use std::ops::Range;

use clash_shared::{
    network::{
        CATEGORIES, FIRST_WIDTH, Layer, NUMBER_UNIT, NUMBERS, Network, ONE, OUTPUTS, Observation,
        SCALE_ONE, SECOND_WIDTH, SHAPES,
    },
    rng::Rng,
};
use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2, linalg::general_mat_mul};

use crate::chance::Chance;

/// Gradients are taken for this many decisions at a time, so that all they need stays in the processor's cache.
const CHUNK_ROWS: usize = 192;

/// Each layer's weights and then its biases, in one list. A gradient has the same form.
#[derive(Clone)]
pub struct Model(pub Vec<f32>);

/// What a model has been shown, and every layer's answer, with a row for each decision.
#[derive(Default)]
pub struct Activations {
    numbers: Vec<[f32; NUMBERS]>,
    categories: Vec<[u16; CATEGORIES]>,
    first: Vec<[f32; FIRST_WIDTH]>,
    second: Vec<[f32; SECOND_WIDTH]>,
    pub outputs: Vec<[f32; OUTPUTS]>,
}

impl Activations {
    /// Adds a row for the next [`Model::forward`], and gives its number.
    pub fn push(&mut self, observation: &Observation) -> usize {
        self.numbers.push(observation.numbers.map(|number| f32::from(number) / NUMBER_UNIT as f32));
        self.categories.push(observation.categories);
        self.numbers.len() - 1
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.categories.clear();
        self.first.clear();
        self.second.clear();
        self.outputs.clear();
    }
}

/// Where a layer's weights and biases are in the list.
pub fn span(layer: usize) -> Range<usize> {
    let size = |&(inputs, outputs): &(usize, usize)| (inputs + 1) * outputs;
    let start = SHAPES[..layer].iter().map(size).sum();
    start..start + size(&SHAPES[layer])
}

impl Model {
    pub fn zeros() -> Self {
        Self(vec![0.0; span(SHAPES.len() - 1).end])
    }

    /// The last layer starts small, so that every action starts about as likely.
    pub fn random(rng: &mut Rng) -> Self {
        let mut model = Self::zeros();
        for (layer, spread) in [0.15, 0.2, 0.01].into_iter().enumerate() {
            let weights = span(layer).len() - SHAPES[layer].1;
            model.0[span(layer)][..weights].fill_with(|| spread * (2.0 * rng.unit() - 1.0));
        }
        model
    }

    /// A layer's row of weights for each input, and its biases.
    fn layer<const WIDTH: usize>(&self, layer: usize) -> (&[[f32; WIDTH]], &[f32; WIDTH]) {
        let (biases, weights) =
            self.0[span(layer)].as_chunks().0.split_last().expect("it has biases");
        (weights, biases)
    }

    fn layer_mut<const WIDTH: usize>(
        &mut self,
        layer: usize,
    ) -> (&mut [[f32; WIDTH]], &mut [f32; WIDTH]) {
        let rows = self.0[span(layer)].as_chunks_mut().0;
        let (biases, weights) = rows.split_last_mut().expect("it has biases");
        (weights, biases)
    }

    /// Works out the outputs of the rows that have none yet.
    pub fn forward(&self, rows: &mut Activations) {
        let Activations { numbers, categories, first, second, outputs } = rows;
        let (from, (weights, biases)) = (outputs.len(), self.layer(0));
        let (for_numbers, for_categories) = weights.split_at(NUMBERS);
        look_up(for_categories, biases, &categories[from..], first);
        add_product(matrix(&numbers[from..]), matrix(for_numbers), &mut first[from..]);
        self.apply_later_layer(1, &mut first[from..], second);
        self.apply_later_layer(2, &mut second[from..], outputs);
    }

    /// Rectifies `inputs`, and adds a row to `outputs` for each.
    fn apply_later_layer<const INPUTS: usize, const WIDTH: usize>(
        &self,
        layer: usize,
        inputs: &mut [[f32; INPUTS]],
        outputs: &mut Vec<[f32; WIDTH]>,
    ) {
        let (from, (weights, biases)) = (outputs.len(), self.layer(layer));
        rectify(inputs.as_flattened_mut());
        outputs.resize(from + inputs.len(), *biases);
        add_product(matrix(inputs), matrix(weights), &mut outputs[from..]);
    }

    /// Sets `gradient` to that of a loss whose slope at each row's outputs is given by `slope`.
    pub fn backward(
        &self,
        rows: &Activations,
        slope: impl Fn(usize) -> [f32; OUTPUTS],
        gradient: &mut Self,
    ) {
        gradient.0.fill(0.0);
        let (mut at_outputs, mut at_second, mut at_first) = (Vec::new(), Vec::new(), Vec::new());
        for start in (0..rows.outputs.len()).step_by(CHUNK_ROWS) {
            let chunk = start..rows.outputs.len().min(start + CHUNK_ROWS);
            at_outputs.clear();
            at_outputs.extend(chunk.clone().map(&slope));
            self.pass_back(2, &rows.second[chunk.clone()], &at_outputs, gradient, &mut at_second);
            self.pass_back(1, &rows.first[chunk.clone()], &at_second, gradient, &mut at_first);
            let (weights, biases) = gradient.layer_mut(0);
            let (for_numbers, for_categories) = weights.split_at_mut(NUMBERS);
            add_product(matrix(&rows.numbers[chunk.clone()]).t(), matrix(&at_first), for_numbers);
            add_rows(&at_first, biases);
            scatter(&at_first, &rows.categories[chunk], for_categories);
        }
    }

    /// From the slopes at a later layer's outputs, adds to its gradient and works out the slopes at its inputs.
    fn pass_back<const INPUTS: usize, const WIDTH: usize>(
        &self,
        layer: usize,
        inputs: &[[f32; INPUTS]],
        at_outputs: &[[f32; WIDTH]],
        gradient: &mut Self,
        at_inputs: &mut Vec<[f32; INPUTS]>,
    ) {
        let (weights, biases) = gradient.layer_mut(layer);
        add_product(matrix(inputs).t(), matrix(at_outputs), weights);
        add_rows(at_outputs, biases);
        at_inputs.clear();
        at_inputs.resize(inputs.len(), [0.0; INPUTS]);
        add_product(matrix(at_outputs), matrix(self.layer::<WIDTH>(layer).0).t(), at_inputs);
        zero_where_idle(at_inputs.as_flattened_mut(), inputs.as_flattened());
    }

    /// Rounds each output's weights to steps of 1/127 of their largest.
    pub fn to_network(&self, trained_decisions: u64) -> Network {
        let layers = std::array::from_fn(|layer| {
            let (inputs, width) = SHAPES[layer];
            let (weights, biases) = self.0[span(layer)].split_at(inputs * width);
            let scale_of = |output| {
                let column = weights[output..].iter().step_by(width);
                let largest = column.fold(0.0, |largest, weight| weight.abs().max(largest));
                ((largest / f32::from(i8::MAX) * SCALE_ONE as f32).ceil() as i32).max(1)
            };
            let scales: Vec<_> = (0..width).map(scale_of).collect();
            let round = |(weight, &scale): (f32, &i32)| {
                (weight * SCALE_ONE as f32 / scale as f32).round() as i8
            };
            Layer {
                weights: weights.iter().copied().zip(scales.iter().cycle()).map(round).collect(),
                biases: biases.iter().map(|bias| (bias * ONE as f32).round() as i32).collect(),
                scales,
            }
        });
        Network::new(layers, trained_decisions).expect("a model has a network's shapes")
    }

    pub fn of_network(network: &Network) -> Self {
        let floats = network.layers().iter().flat_map(|layer| {
            let weights = layer.weights.iter().zip(layer.scales.iter().cycle());
            weights
                .map(|(&weight, &scale)| f32::from(weight) * scale as f32 / SCALE_ONE as f32)
                .chain(layer.biases.iter().map(|&bias| bias as f32 / ONE as f32))
        });
        Self(floats.collect())
    }
}

fn matrix<const WIDTH: usize>(rows: &[[f32; WIDTH]]) -> ArrayView2<'_, f32> {
    rows.into()
}

fn add_product<const WIDTH: usize>(
    left: ArrayView2<f32>,
    right: ArrayView2<f32>,
    sum: &mut [[f32; WIDTH]],
) {
    general_mat_mul(1.0, &left, &right, 1.0, &mut ArrayViewMut2::from(sum));
}

// The matrix library chooses its vector instructions at run time, and `multiversion` does so for these loops.

/// Adds a row to `sums` for each of `categories`: the biases, and the rows of `table` that it names.
#[multiversion(targets = "simd")]
fn look_up(
    table: &[[f32; FIRST_WIDTH]],
    biases: &[f32; FIRST_WIDTH],
    categories: &[[u16; CATEGORIES]],
    sums: &mut Vec<[f32; FIRST_WIDTH]>,
) {
    for named in categories {
        let mut sum = *biases;
        for &row in named {
            add(&mut sum, &table[usize::from(row)]);
        }
        sums.push(sum);
    }
}

/// Adds each of `slopes` to the rows of `table` that its categories name.
#[multiversion(targets = "simd")]
fn scatter(
    slopes: &[[f32; FIRST_WIDTH]],
    categories: &[[u16; CATEGORIES]],
    table: &mut [[f32; FIRST_WIDTH]],
) {
    for (slope, named) in slopes.iter().zip(categories) {
        for &row in named {
            add(&mut table[usize::from(row)], slope);
        }
    }
}

#[multiversion(targets = "simd")]
fn add_rows<const WIDTH: usize>(rows: &[[f32; WIDTH]], sum: &mut [f32; WIDTH]) {
    for row in rows {
        add(sum, row);
    }
}

#[inline(always)]
fn add<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value;
    }
}

#[multiversion(targets = "simd")]
fn rectify(values: &mut [f32]) {
    for value in values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

/// No slope passes back through a unit that was rectified to zero.
#[multiversion(targets = "simd")]
fn zero_where_idle(slopes: &mut [f32], activations: &[f32]) {
    for (slope, &activation) in slopes.iter_mut().zip(activations) {
        *slope = if activation > 0.0 { *slope } else { 0.0 };
    }
}
