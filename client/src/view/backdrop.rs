//! The sky behind the arena. Each is drawn from fixed seeds and the time, and keeps no state.

use super::prelude::*;

const ZENITH: Rgba = theme::NIGHT.printed_as(Rgba::tone(0.3));
const MIDDLE: Rgba = Rgba::hex(0x1a1c4b).printed_as(Rgba::tone(0.075));
const HORIZON: Rgba = Rgba::hex(0x4b3470);
const MOTES: usize = 46;
/// The share of the camera's movement and zoom that the scenery follows.
const PARALLAX: f32 = 0.3;
/// How far the scenery goes on past the edges of the screen, for the camera to move into.
const OVERSCAN: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    /// The plain gradient.
    Dusk,
    Skyline,
    Eclipse,
    Circuit,
}

impl Backdrop {
    /// From the match's seed, so that both players see the same.
    pub fn from_seed(seed: u32) -> Self {
        const ALL: [Backdrop; 4] =
            [Backdrop::Skyline, Backdrop::Eclipse, Backdrop::Circuit, Backdrop::Dusk];
        ALL[seed as usize % ALL.len()]
    }

    pub fn draw(self, picture: &mut Picture, layout: &Layout, camera: Affine2, seconds: f32) {
        let (width, horizon) = (layout.size.x, camera.translation.y);
        let split = (horizon - layout.floor_y * 0.45).round();
        let band = |top: f32, bottom: f32| Shape::rect(Rect::new(-2.0, top, width + 2.0, bottom));
        picture.draw(band(-2.0, split + 2.0).fill_y(ZENITH, MIDDLE));
        picture.draw(band(split, horizon + 2.0).fill_y(MIDDLE, HORIZON));

        // On an upright phone the arena is small under a tall sky, which the scenery should fill.
        let scale = layout.scale.max(layout.floor_y / 620.0);
        let sky = vec2(width / 2.0, layout.floor_y) / scale;
        let zoom = camera.x_axis.length() / layout.scale;
        // Black lines that slid about on white behind the fighters would add to the flashes.
        let parallax = if picture.is_ink() { 0.0 } else { PARALLAX };
        let middle = vec2((width / 2.0).lerp(camera.translation.x, parallax / zoom), horizon);
        let scale = vec2(scale, -scale) * zoom.powf(parallax);
        picture.scaled(middle, scale, |picture| {
            match self {
                Self::Dusk => draw_clouds(picture, sky, seconds),
                Self::Skyline => draw_skyline(picture, sky, seconds),
                Self::Eclipse => draw_eclipse(picture, sky, seconds),
                Self::Circuit => draw_circuit(picture, sky, seconds),
            }
            draw_motes(picture, sky, seconds);
        });
    }
}

/// Here and below, `sky` is the top right corner of what is in view, with the horizon at 0.
fn draw_motes(picture: &mut Picture, sky: Vec2, seconds: f32) {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..MOTES {
        let (across, phase, size) = (dice.f32() * 2.0 - 1.0, dice.f32(), 0.8 + 1.4 * dice.f32());
        let height = (phase + seconds * 0.012 * size).fract();
        let at = vec2(across * sky.x + (seconds * 0.6 + phase * 40.0).sin() * 9.0, height * sky.y);
        let brightness = (height * std::f32::consts::PI).sin()
            * (0.4 + 0.2 * (seconds * 2.0 + phase * 60.0).sin());
        picture.draw(Shape::circle(at, size).soft(size * 1.6).fill(theme::GOLD.light(brightness)));
    }
}

/// The plain gradient would be a bare page, so Ink has a setting sun and clouds.
fn draw_clouds(picture: &mut Picture, sky: Vec2, seconds: f32) {
    let sun = Shape::circle(vec2(0.0, sky.y * 0.12), sky.y * 0.46);
    picture.draw(sun.fill_y(Rgba::CLEAR, Rgba::RED.alpha(0.5).overprinted()));
    let mut dice = fastrand::Rng::with_seed(13);
    for row in 0..7_u8 {
        let across =
            (f32::from(row) * 0.381 + seconds * 0.004 * (1.0 + dice.f32())).fract() * 2.0 - 1.0;
        let middle = vec2(across * (sky.x + OVERSCAN), sky.y * (0.34 + 0.065 * f32::from(row)));
        let streaks =
            [(0.0, 0.0, 1.0), (34.0, 13.0, 0.55), (-52.0, -12.0, 0.6)].map(|(x, y, length)| {
                let (middle, half) =
                    (middle + vec2(x, y), Vec2::X * length * (60.0 + 50.0 * dice.f32()));
                Shape::line(middle - half, middle + half, 15.0)
            });
        streaks.iter().for_each(|streak| picture.draw(streak.grown(1.2).fill(Rgba::INK)));
        streaks.iter().for_each(|streak| picture.draw(streak.fill(Rgba::PAPER)));
    }
}

fn draw_skyline(picture: &mut Picture, sky: Vec2, seconds: f32) {
    let moon = vec2(sky.x * 0.52, sky.y * 0.62);
    picture.draw(Shape::glow(moon, 130.0).fill(theme::VIOLET.light(0.22)));
    picture.draw(
        Shape::circle(moon, 36.0)
            .fill_y(Rgba::hex(0x8d78c4).unprinted(), Rgba::hex(0xe9dcff).unprinted()),
    );
    picture.draw(
        Shape::circle(moon, 74.0)
            .fill_y(Rgba::RED.alpha(0.1).overprinted(), Rgba::RED.alpha(0.6).overprinted()),
    );
    for side in [-1.0, 1.0] {
        let foot = vec2(sky.x * 0.4 * side, 0.0);
        let aim = Vec2::from_angle(1.57 + 0.45 * (seconds * 0.31 + side * 1.3).sin());
        picture.draw(
            Shape::limb(foot, foot + aim * sky.y, 2.0, 34.0)
                .soft(14.0)
                .fill_x(theme::VIOLET.light(0.16).printed_as(Rgba::PAPER), Rgba::PAPER.alpha(0.6)),
        );
    }

    let mut dice = fastrand::Rng::with_seed(7);
    for (tallest, top, lit) in [
        (250.0, Rgba::hex(0x23215a).printed_as(Rgba::tone(0.34)), 0.16),
        (165.0, Rgba::hex(0x141640).printed_as(Rgba::tone(0.1)), 0.4),
    ] {
        let mut x = -sky.x - OVERSCAN;
        while x < sky.x + OVERSCAN {
            let (width, height) = (38.0 + 46.0 * dice.f32(), tallest * (0.35 + 0.65 * dice.f32()));
            let haze = top.mix(HORIZON, 0.85 - lit);
            let tower = Shape::rect(rect(x, -20.0, width, height + 20.0));
            picture.draw_lined(tower.fill_y(haze, top), 3.0 * lit - 0.3);
            for _ in 0..(height * width / 900.0) as usize {
                let window = vec2(
                    x + 6.0 + 9.0 * dice.u32(..(width / 9.0) as u32 - 1) as f32,
                    height - 12.0 * dice.u32(1..(height / 12.0) as u32) as f32,
                );
                let (color, phase) =
                    (if dice.u8(..4) == 0 { theme::CYAN } else { theme::GOLD }, dice.f32() * 60.0);
                let glimmer = lit
                    * (0.65 + 0.35 * (seconds * 0.5 + phase).sin())
                    * (window.y / 120.0).min(1.0);
                picture.draw(Shape::rect(rect(window.x, window.y, 4.0, 5.0)).fill(
                    color.alpha(glimmer).printed_as(if lit < 0.2 {
                        Rgba::PAPER
                    } else {
                        Rgba::INK.alpha(glimmer * 3.0)
                    }),
                ));
            }
            x += width + 14.0 * dice.f32() - 3.0;
        }
    }
}

fn draw_eclipse(picture: &mut Picture, sky: Vec2, seconds: f32) {
    let (center, radius) = (vec2(0.0, sky.y * 0.5), sky.y * 0.23);
    let corona = 0.3 + 0.05 * (seconds * 0.9).sin();
    picture.draw(Shape::circle(center, radius * 1.1).soft(radius * 0.9).fill(
        theme::PINK.mix(theme::AMBER, 0.35).light(corona).printed_as(Rgba::RED.alpha(2.2 * corona)),
    ));
    picture.draw(Shape::circle(center, radius).fill_y(
        Rgba::hex(0x1d1846).printed_as(Rgba::tone(0.3)),
        ZENITH.printed_as(Rgba::tone(0.7)),
    ));
    picture.draw(
        Shape::circle(center, radius)
            .stroke(1.2)
            .fill(theme::GOLD.alpha(0.5).printed_as(Rgba::INK)),
    );
    picture.draw(
        Shape::arc(center, radius, Vec2::from_angle(0.9 + seconds * 0.1), 2.2, 4.0)
            .fill(theme::GOLD),
    );

    let mut dice = fastrand::Rng::with_seed(3);
    for (tallest, color) in
        [(170.0, Rgba::hex(0x2a2460).printed_as(Rgba::tone(0.1))), (100.0, Rgba::hex(0x181845))]
    {
        let mut x = -sky.x - OVERSCAN;
        while x < sky.x + OVERSCAN {
            let height =
                tallest * (0.5 + 0.5 * dice.f32()) * (0.45 + 0.55 * (x.abs() / 400.0).min(1.0));
            draw_mountain(picture, vec2(x, height), color);
            x += 90.0 + 90.0 * dice.f32();
        }
    }
}

/// Its two faces lie side by side, and not one over the other, so that each pixel is shaded once.
fn draw_mountain(picture: &mut Picture, peak: Vec2, color: Rgba) {
    let spread = peak.y * 1.25 + 25.0;
    let [left, ridge, right] = [-1.0, 0.15, 1.0].map(|share| vec2(peak.x + spread * share, -20.0));
    let lit = color.mix(theme::VIOLET.printed_as(Rgba::tone(1.0)), 0.06);
    for (foot, color) in [(right, color), (left, lit)] {
        picture.draw(Shape::line(foot, peak, 3.2).fill(Rgba::INK));
        let face = Shape::triangle([foot, peak, ridge]).grown(0.5);
        picture.draw(face.fill_y(color.mix(HORIZON, 0.5), color));
    }
}

fn draw_circuit(picture: &mut Picture, sky: Vec2, seconds: f32) {
    let mut dice = fastrand::Rng::with_seed(11);
    let traces = ((sky.x + OVERSCAN) / 44.0) as i32;
    for x in (-traces..=traces).map(|trace| trace as f32 * 44.0) {
        let (rise, bend, run) = (
            sky.y * (0.1 + 0.36 * dice.f32()),
            22.0 * x.signum(),
            sky.y * (0.08 + 0.3 * dice.f32()),
        );
        let corners = [
            vec2(x, 0.0),
            vec2(x, rise),
            vec2(x + bend, rise + 22.0),
            vec2(x + bend, rise + 22.0 + run),
        ];
        let color = if dice.u8(..4) == 0 { theme::PINK } else { theme::CYAN };
        let mut pulse = (dice.f32() + seconds * 0.16).fract() * sky.y * 1.6;
        for ends in corners.windows(2) {
            picture.draw(
                Shape::line(ends[0], ends[1], 1.6)
                    .fill(theme::BLUE.mix(MIDDLE, 0.68).printed_as(Rgba::INK.alpha(0.4))),
            );
            let length = ends[0].distance(ends[1]);
            if (0.0..length).contains(&pulse) {
                let [head, tail] = [pulse, (pulse - 30.0).max(0.0)]
                    .map(|along| ends[0].lerp(ends[1], along / length));
                picture.draw(
                    Shape::line(head, tail, 2.4)
                        .fill_x(color.light(0.7).printed_as(Rgba::RED), Rgba::CLEAR),
                );
            }
            pulse -= length;
        }
        let arrived = if pulse > 0.0 { (1.0 - pulse / 160.0).max(0.0) } else { 0.0 };
        picture.draw(
            Shape::circle(corners[3] + Vec2::Y * 4.0, 5.0)
                .stroke(1.8)
                .fill(theme::BLUE.mix(MIDDLE, 0.55).mix(color, arrived)),
        );
    }
}
