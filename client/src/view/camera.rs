//! Where the arena is seen from. In a duel it is fixed, but for a hit, a finisher and the FINISH replay.

use bevy::{math::Affine2, prelude::*};

use super::arena_point;
use crate::{
    director::{Director, Finish, Scene},
    ease,
    layout::Layout,
};

/// How much of the arena a close-up shows, in its pixels.
const CLOSE_UP: Vec2 = vec2(470.0, 340.0);
/// Farther apart than this, a close-up lets the winner go and follows the loser.
const CLOSE_UP_SLACK: f32 = 90.0;

/// Every shake has as many swings, so a large one is slow. Large and fast, black lines would flicker.
const SHAKE_RADIANS: f32 = 13.0;

#[derive(Default)]
pub struct Camera {
    /// The middle of the close-up, during one.
    close_on: Option<Vec2>,
}

/// Grows the arena by `zoom`, and draws `focus` toward the middle, so that a corner stays in view.
pub fn zoom_about(focus: Vec2, zoom: f32) -> Affine2 {
    let focus = focus * vec2(1.5, 0.6);
    Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, focus * (1.0 - zoom))
}

impl Camera {
    pub fn follow(&mut self, scene: &Scene, finish: Option<&Finish>) {
        self.close_on = finish.map(|Finish { blow, .. }| {
            let [winner, loser] =
                [blow.by(), blow.target()].map(|place| arena_point(scene.body(place).position));
            let between = loser + ((winner - loser) / 2.0).clamp_length_max(CLOSE_UP_SLACK);
            let wanted = between.with_y(between.y * 0.8 + 92.0);
            let before = self.close_on.unwrap_or(wanted);
            before.lerp(wanted, ease::chase(0.0, 1.0, scene.elapsed, 0.07))
        });
    }

    /// To the screen, from the arena as measured from the middle of the `view`.
    pub fn framing(&self, layout: &Layout, view: Vec2) -> Affine2 {
        self.close_on.map_or(layout.arena_to_screen(), |middle| {
            let scale = vec2(1.0, -1.0) * (layout.size / CLOSE_UP).min_element();
            Affine2::from_scale_angle_translation(
                scale,
                0.0,
                layout.size / 2.0 - (middle - view) * scale,
            )
        })
    }

    /// The [`Self::framing`], jolted by the latest hits.
    pub fn transform(&self, layout: &Layout, director: &Director, view: Vec2) -> Affine2 {
        let zoom = director.strongest(|staging| staging.zoom).map(|(hit, amount)| {
            let closer = if self.close_on.is_some() { 0.4 * amount } else { amount };
            zoom_about(arena_point(hit.event.point) - view, 1.0 + closer)
        });
        // Close up, a shake would swing shapes large enough to count as flashes.
        let shake = director
            .strongest(|staging| staging.shake)
            .filter(|_| self.close_on.is_none())
            .map(|(hit, amount)| {
                let phase = SHAKE_RADIANS * hit.age_ticks / hit.staging.shake.ticks;
                let along = phase.cos() * hit.event.direction() as f32;
                Affine2::from_translation(vec2(along, (0.75 * phase).sin() * 0.6) * amount)
            });
        self.framing(layout, view) * shake.unwrap_or_default() * zoom.unwrap_or_default()
    }
}
