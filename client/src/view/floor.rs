//! The platform: near-black blue, with a gold edge, a row of posts, and a pylon at each wall. In Ink
//! it is a brick parapet.

use super::prelude::*;

/// The top of the platform is seen a little from above: it shows this far behind and before the feet.
const BACK_Y: f32 = 15.0;
const FRONT_Y: f32 = -13.0;
const POST_SPACING: f32 = 60.0;
const BRICK: Vec2 = vec2(POST_SPACING, 22.0);

pub fn draw(picture: &mut Picture, camera: Affine2, wall_x: f32, seconds: f32) {
    let corners =
        [Vec2::ZERO, picture.size].map(|corner| camera.inverse().transform_point2(corner));
    let view = Rect::from_corners(corners[0], corners[1]).inflate(20.0);
    let band = |low: f32, high: f32| Shape::rect(Rect::new(view.min.x, low, view.max.x, high));
    let posts = (view.min.x / POST_SPACING) as i32 - 1..=(view.max.x / POST_SPACING) as i32 + 1;

    picture.within(camera, |picture| {
        picture.draw(band(FRONT_Y, BACK_Y).fill_y(Rgba::hex(0x1b2450), Rgba::hex(0x111637)));
        let [deep, near] = [(0x03050f, 0.02), (0x090e24, 0.3)]
            .map(|(rgb, tone)| Rgba::hex(rgb).printed_as(Rgba::tone(tone)));
        picture.draw(band(view.min.y.min(FRONT_Y), FRONT_Y).fill_y(deep, near));
        picture.draw(
            band(BACK_Y - 0.7, BACK_Y + 0.7).fill(theme::BLUE.alpha(0.35).printed_as(Rgba::INK)),
        );
        for x in posts.map(|post| post as f32 * POST_SPACING) {
            let joint =
                Shape::line(vec2(x - (x - view.center().x) * 0.06, BACK_Y), vec2(x, FRONT_Y), 0.8);
            picture.draw(joint.fill(theme::BLUE.alpha(0.22).printed_as(Rgba::INK)));
            let pulse = 0.55 + 0.25 * (seconds * 1.8 - x.abs() * 0.012).sin();
            let post = Shape::line(vec2(x, FRONT_Y - 9.0), vec2(x, FRONT_Y - 44.0), 5.0);
            picture.draw(post.fill_x(theme::BLUE.alpha(pulse).unprinted(), Rgba::CLEAR));
            draw_bricks(picture, x);
        }
        picture.draw(band(FRONT_Y - 4.0, FRONT_Y + 4.0).soft(14.0).fill(theme::AMBER.light(0.2)));
        picture.draw_lined(
            band(FRONT_Y - 1.0, FRONT_Y + 1.0).fill(theme::GOLD.printed_as(Rgba::INK)),
            1.5,
        );
        [-wall_x - 5.0, wall_x + 5.0].into_iter().for_each(|x| draw_pylon(picture, x));
    });
}

/// Only some of the joints are drawn, as a pen would.
fn draw_bricks(picture: &mut Picture, x: f32) {
    let mut dice = fastrand::Rng::with_seed(x.to_bits().into());
    for course in 1..=2_u8 {
        let corner =
            vec2(x + BRICK.x * f32::from(course) / 2.0, FRONT_Y - BRICK.y * f32::from(course));
        for stroke in [Vec2::X * BRICK.x * (0.5 + dice.f32()), Vec2::Y * BRICK.y] {
            if dice.u8(..4) >= course {
                picture.draw(Shape::limb(corner, corner + stroke, 0.9, 0.3).fill(Rgba::INK));
            }
        }
    }
}

fn draw_pylon(picture: &mut Picture, x: f32) {
    let beam = Shape::limb(vec2(x, 0.0), vec2(x, 330.0), 2.0, 0.6);
    picture.draw(beam.grown(6.0).soft(22.0).fill_x(theme::BLUE.light(0.55), Rgba::CLEAR));
    picture.draw(beam.fill_x(theme::CYAN, Rgba::INK));
    let foot = Shape::rounded(Rect::new(x - 6.0, -4.0, x + 6.0, 16.0), 3.0);
    picture.draw_lined(foot.fill_y(theme::RAISED, theme::BORDER.printed_as(Rgba::PAPER)), 2.0);
}

/// Smaller and fainter, the higher its owner is. A hero's lies in a pool of `light`.
pub fn draw_shadow(picture: &mut Picture, feet: Vec2, light: Option<Rgba>) {
    let nearness = 1.0 / (1.0 + feet.y / 160.0);
    let on_floor = |radii: Vec2| Shape::ellipse(vec2(feet.x, 0.0), radii * nearness);
    if let Some(color) = light {
        picture.draw(on_floor(vec2(84.0, 9.0)).soft(14.0).fill(color.light(0.6 * nearness)));
    }
    let shadow = on_floor(vec2(40.0, 7.5)).soft(5.0);
    picture.draw(shadow.fill(Rgba::BLACK.printed_as(Rgba::tone(0.9)).alpha(0.65 * nearness)));
}
