//! The platform: near-black blue, with a gold edge, a row of posts, and a pylon at each wall.

use bevy::{math::Affine2, prelude::*};
use clash_shared::fight::ARENA_WIDTH_PX;

use crate::{
    layout::Layout,
    paint::{Picture, Rgba, Shape},
    theme,
};

pub const WALL_X: f32 = ARENA_WIDTH_PX as f32 / 2.0;
/// The top of the platform is seen a little from above: it shows this far behind and before the feet.
const BACK_Y: f32 = 15.0;
const FRONT_Y: f32 = -13.0;
const POST_SPACING: f32 = 60.0;

pub fn draw(picture: &mut Picture, layout: &Layout, camera: Affine2, seconds: f32) {
    // With some to spare for the camera's shake.
    let half_width = layout.size.x / layout.scale / 2.0 + 40.0;
    let bottom = (layout.floor_y - layout.size.y) / layout.scale - 40.0;
    let band = |low: f32, high: f32| Shape::rect(Rect::new(-half_width, low, half_width, high));
    let posts = (half_width / POST_SPACING) as i32;

    picture.within(camera, |picture| {
        picture.draw(band(FRONT_Y, BACK_Y).fill_y(Rgba::hex(0x1b2450), Rgba::hex(0x111637)));
        picture.draw(band(bottom, FRONT_Y).fill_y(Rgba::hex(0x03050f), Rgba::hex(0x090e24)));
        picture.draw(band(BACK_Y - 0.5, BACK_Y + 0.5).fill(theme::BLUE.alpha(0.45)));
        for x in (-posts..=posts).map(|post| post as f32 * POST_SPACING) {
            picture.draw(
                Shape::line(vec2(x * 0.94, BACK_Y), vec2(x, FRONT_Y), 0.8)
                    .fill(theme::BLUE.alpha(0.22)),
            );
            let pulse = 0.55 + 0.25 * (seconds * 1.8 - x.abs() * 0.012).sin();
            let post = Shape::line(vec2(x, FRONT_Y - 9.0), vec2(x, FRONT_Y - 44.0), 5.0);
            picture.draw(post.fill_x(theme::BLUE.alpha(pulse), theme::BLUE.alpha(0.04)));
        }
        picture.draw(band(FRONT_Y - 4.0, FRONT_Y + 4.0).soft(14.0).fill(theme::AMBER.light(0.2)));
        picture.draw(band(FRONT_Y - 1.0, FRONT_Y + 1.0).fill(theme::GOLD));

        for x in [-WALL_X - 5.0, WALL_X + 5.0] {
            let beam = Shape::line(vec2(x, 0.0), vec2(x, 330.0), 3.0);
            picture.draw(beam.grown(6.0).soft(22.0).fill_x(theme::BLUE.light(0.55), Rgba::CLEAR));
            picture.draw(beam.fill_x(theme::CYAN, Rgba::CLEAR));
            picture.draw(
                Shape::rounded(Rect::new(x - 6.0, -4.0, x + 6.0, 16.0), 3.0)
                    .fill_y(theme::RAISED, theme::BORDER),
            );
        }
    });
}

/// Smaller and fainter, the higher its owner is.
pub fn draw_shadow(picture: &mut Picture, feet: Vec2) {
    let nearness = 1.0 / (1.0 + feet.y / 160.0);
    let shadow = Shape::ellipse(vec2(feet.x, 0.0), vec2(40.0, 7.5) * nearness).soft(5.0);
    picture.draw(shadow.fill(Rgba::BLACK.alpha(0.65 * nearness)));
}
