//! Draws that training needs, from the rules' own seeded generator.

use clash_shared::rng::Rng;

pub trait Chance {
    /// A number in `0.0..1.0`.
    fn unit(&mut self) -> f32;

    /// A number in `least..=most`.
    fn between(&mut self, least: i32, most: i32) -> i32;

    fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T;
}

impl Chance for Rng {
    fn unit(&mut self) -> f32 {
        const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below(least.abs_diff(most) + 1) as i32
    }

    fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len() as u32) as usize]
    }
}
