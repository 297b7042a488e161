//! What stands along the back of the roof. It passes with the floor, and so shows a run's speed.

use super::prelude::*;

const BASE_Y: f32 = 14.0;
const LINE_PX: f32 = 1.6;
const FACE: Rgba = Rgba::hex(0x161b42);
const SHADE: Rgba = Rgba::hex(0x0e1231).printed_as(Rgba::tone(0.3));
const TRIM: Rgba = Rgba::hex(0x34428a).printed_as(Rgba::INK);

/// In the arena's space.
pub fn draw(picture: &mut Picture, wall_x: f32, seconds: f32) {
    // A low wall, so that legs stand out against bare paper and not against the city.
    picture.draw_lined(
        Shape::rect(Rect::new(-wall_x, BASE_Y, wall_x, BASE_Y + 34.0)).fill(FACE),
        LINE_PX,
    );
    picture.draw(
        Shape::line(vec2(-wall_x, BASE_Y + 28.0), vec2(wall_x, BASE_Y + 28.0), 1.0).fill(TRIM),
    );
    draw_stairhead(picture, -800.0);
    draw_water_tower(picture, -330.0);
    draw_water_tower(picture, 770.0);
    [-590.0, 120.0, 196.0].into_iter().for_each(|x| draw_vent(picture, x, seconds));
    [-90.0, 470.0].into_iter().for_each(|x| draw_aerial(picture, x, seconds));
}

fn draw_block(picture: &mut Picture, area: Rect) {
    picture.draw_lined(Shape::rect(area).fill(FACE), LINE_PX);
    picture.draw(
        Shape::rect(Rect { min: vec2(area.max.x - area.width() * 0.22, area.min.y), ..area })
            .fill(SHADE),
    );
    picture.draw(Shape::rect(area).stroke(1.0).fill(TRIM));
}

fn draw_stairhead(picture: &mut Picture, x: f32) {
    draw_block(picture, rect(x - 80.0, BASE_Y, 160.0, 150.0));
    draw_block(picture, rect(x - 90.0, BASE_Y + 150.0, 180.0, 10.0));
    picture.draw_lined(Shape::rect(rect(x - 46.0, BASE_Y, 58.0, 112.0)).fill(SHADE), LINE_PX);
    let lamp = vec2(x - 17.0, BASE_Y + 128.0);
    picture.draw(Shape::glow(lamp, 60.0).fill(theme::AMBER.light(0.3)));
    picture.draw_lined(Shape::circle(lamp, 5.0).fill(theme::GOLD.printed_as(Rgba::PAPER)), LINE_PX);
}

fn draw_water_tower(picture: &mut Picture, x: f32) {
    let at = |across: f32, up: f32| vec2(x + across, BASE_Y + up);
    for side in [-1.0, 1.0] {
        picture.draw(Shape::line(at(46.0 * side, 0.0), at(36.0 * side, 140.0), 3.0).fill(TRIM));
        picture.draw(Shape::line(at(42.0 * side, 50.0), at(-36.0 * side, 140.0), 1.2).fill(TRIM));
    }
    draw_block(picture, Rect::from_corners(at(-46.0, 140.0), at(46.0, 226.0)));
    for up in [160.0, 204.0] {
        picture.draw(Shape::line(at(-46.0, up), at(46.0, up), 1.4).fill(TRIM));
    }
    picture.draw_lined(
        Shape::triangle([at(-54.0, 226.0), at(0.0, 258.0), at(54.0, 226.0)]).fill(SHADE),
        LINE_PX,
    );
}

fn draw_vent(picture: &mut Picture, x: f32, seconds: f32) {
    draw_block(picture, rect(x - 32.0, BASE_Y, 68.0, 54.0));
    let hub = vec2(x - 5.0, BASE_Y + 28.0);
    picture.draw(Shape::circle(hub, 19.0).stroke(1.4).fill(TRIM));
    for blade in 0..3_u8 {
        let tip = hub + Vec2::from_angle(seconds * 2.5 + x + f32::from(blade) * 2.094) * 12.0;
        picture.draw(Shape::limb(hub, tip, 0.8, 3.0).fill(TRIM.printed_as(Rgba::tone(0.6))));
    }
}

fn draw_aerial(picture: &mut Picture, x: f32, seconds: f32) {
    let top = vec2(x, BASE_Y + 250.0);
    picture.draw(Shape::line(vec2(x, BASE_Y + 34.0), top, 2.0).fill(TRIM));
    for (down, reach) in [(24.0, 18.0), (42.0, 26.0), (60.0, 34.0)] {
        let (middle, half) = (top - Vec2::Y * down, vec2(reach, reach * 0.16));
        picture.draw(Shape::line(middle - half, middle + half, 1.4).fill(TRIM));
    }
    picture.draw(
        Shape::circle(top, 3.5).fill(theme::PINK.alpha(0.6 + 0.4 * (seconds * 2.0 + x).sin())),
    );
}
