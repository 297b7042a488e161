//! A scarf, a cape or the tail of a hood: a verlet chain that hangs from the neck, in a wind.

use bevy::prelude::*;

pub const POINTS: usize = 10;
const LINK_PX: f32 = 8.0;
const LONGEST_STEP_SECONDS: f32 = 1.0 / 120.0;
/// The wind blows toward the figure's back. In px/s².
const WIND: f32 = 3400.0;
const GRAVITY: f32 = 1300.0;
const FLUTTER: f32 = 5200.0;
const DRAG_PER_S: f32 = 13.0;

/// Its points are in the arena's space.
#[derive(Default)]
pub struct Cloth {
    points: [Vec2; POINTS],
    previous: [Vec2; POINTS],
    step_seconds: f32,
    /// The share of the wind that does not reach it.
    pub shelter: f32,
}

impl Cloth {
    pub fn hang(&mut self, neck: Vec2, facing: f32) {
        let link = vec2(-facing * self.wind(), -GRAVITY).normalize() * LINK_PX;
        self.points = std::array::from_fn(|index| neck + link * index as f32);
        (self.previous, self.step_seconds) = (self.points, LONGEST_STEP_SECONDS);
    }

    pub fn trail(&mut self, neck: Vec2, facing: f32, seconds: f32, elapsed: f32) {
        let (from, steps) = (self.points[0], (elapsed / LONGEST_STEP_SECONDS).ceil().max(1.0));
        if from.distance(neck) > LINK_PX * POINTS as f32 + 1500.0 * elapsed {
            return self.hang(neck, facing);
        }
        for step in 1..=steps as u8 {
            self.points[0] = from.lerp(neck, f32::from(step) / steps);
            self.step(facing, seconds, elapsed / steps);
        }
    }

    fn step(&mut self, facing: f32, seconds: f32, elapsed: f32) {
        // Frames differ in length, so the last step's travel is scaled to this one's.
        let carried = (elapsed / self.step_seconds).min(2.0) * (-DRAG_PER_S * elapsed).exp();
        for index in 1..POINTS {
            let (point, along) = (self.points[index], index as f32);
            let flutter = (seconds * 9.0 - along * 0.9).sin() * FLUTTER * along / POINTS as f32;
            let pull = vec2(-facing * self.wind(), flutter * (1.0 - self.shelter) - GRAVITY);
            let moved = point + (point - self.previous[index]) * carried + pull * elapsed * elapsed;
            let anchor = self.points[index - 1];
            let held = anchor + (moved - anchor).normalize_or(Vec2::NEG_Y) * LINK_PX;
            (self.previous[index], self.points[index]) = (point, held.with_y(held.y.max(3.0)));
            // Half of a link's tug is taken back as speed, or the chain would whip itself.
            self.previous[index] += (held - moved) * 0.5;
        }
        if elapsed > 0.0 {
            self.step_seconds = elapsed;
        }
    }

    fn wind(&self) -> f32 {
        WIND * (1.0 - self.shelter)
    }

    pub fn points_from(&self, origin: Vec2) -> [Vec2; POINTS] {
        self.points.map(|point| point - origin)
    }
}
