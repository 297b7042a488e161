//! A network's observation as other learning libraries take one: a flat row of floats.

use clash_shared::network::{CATEGORIES, CATEGORY_SIZES, NUMBER_UNIT, NUMBERS, Observation};

pub const FEATURES: usize = NUMBERS + CATEGORIES;

/// Its amounts, each between -4 and 4, and then each category's value over that category's size.
#[inline]
pub fn features(observation: &Observation) -> [f32; FEATURES] {
    let (mut row, mut first_value) = ([0.0; FEATURES], 0);
    let (amounts, categories) = row.split_at_mut(NUMBERS);
    for (amount, &number) in amounts.iter_mut().zip(&observation.numbers) {
        *amount = f32::from(number) / NUMBER_UNIT as f32;
    }
    for ((share, &value), size) in
        categories.iter_mut().zip(&observation.categories).zip(CATEGORY_SIZES)
    {
        *share = f32::from(value - first_value) / size as f32;
        first_value += size as u16;
    }
    row
}
