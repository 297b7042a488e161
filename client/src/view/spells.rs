//! The shapes of light that fill a move's hitbox, for a body that faces right.

use super::prelude::*;

/// `age_ticks` is counted from the first tick that can hit, and `left` falls from 1 to 0 as the light fades.
pub fn shapes(effect: Effect, area: Rect, age_ticks: f32, left: f32, seconds: f32) -> Vec<Shape> {
    match effect {
        Effect::Quake | Effect::Lash => Vec::new(),
        Effect::Pillar => {
            flames(area, ease::out(progress(age_ticks, -1.0, 4.0)), left, seconds).into()
        }
        Effect::Crescent => crescent(area, left),
        Effect::Cuts => cuts(area, age_ticks, left),
        Effect::Beam => beam(area, left, seconds),
        Effect::Spikes => spikes(area, age_ticks, left),
        Effect::Rings => rings(area, age_ticks, left),
        Effect::Volley => volley(area, age_ticks, left),
    }
}

/// Three tongues of fire, `grown` of the way up `area`, with `left` of their width.
fn flames(area: Rect, grown: f32, left: f32, seconds: f32) -> [Shape; 3] {
    [(0.3, 0.62), (0.62, 1.0), (0.94, 0.72)].map(|(across, height)| {
        let foot = vec2(area.max.x * across, 8.0);
        let lick = Vec2::X * 5.0 * (seconds * 28.0 + 9.0 * across).sin();
        Shape::limb(foot, foot + Vec2::Y * area.max.y * height * grown + lick, 10.0 * left, 0.0)
    })
}

fn crescent(area: Rect, left: f32) -> Vec<Shape> {
    let center = vec2(area.max.x - area.height() * 0.9, area.height() * 0.3);
    let blade = Shape::arc(center, area.height() * 0.85, Vec2::from_angle(0.55), 2.0, 34.0 * left);
    let shards = (1..=4).map(|shard| {
        let foot = vec2(area.max.x * (0.3 + 0.17 * shard as f32), 0.0);
        Shape::limb(foot, foot + vec2(7.0, 13.0 * shard as f32) * left, 4.0 * left, 0.0)
    });
    [blade].into_iter().chain(shards).collect()
}

fn cuts(area: Rect, age_ticks: f32, left: f32) -> Vec<Shape> {
    let mut dice = fastrand::Rng::with_seed(2);
    let cut = |_| {
        let middle =
            vec2(area.max.x - 110.0 * dice.f32(), area.center().y + (dice.f32() - 0.5) * 60.0);
        let half = Vec2::from_angle(dice.f32() * TAU) * area.height() * 0.52;
        let waist = half.perp().normalize_or_zero() * 2.0 * left;
        Shape::quad([middle - half, middle + waist, middle + half, middle - waist])
    };
    (0..(3.0 + age_ticks).min(11.0) as u8).map(cut).collect()
}

fn beam(area: Rect, left: f32, seconds: f32) -> Vec<Shape> {
    let radius = area.height() / 2.0 * (0.82 + 0.05 * (seconds * 50.0).sin());
    let (muzzle, end) = (vec2(56.0, area.center().y), vec2(area.max.x - radius, area.center().y));
    let ring = |along: f32| {
        Shape::arc(
            muzzle.lerp(end, along) - Vec2::X * 90.0,
            100.0,
            Vec2::X,
            0.8 + along,
            6.0 * left,
        )
    };
    vec![Shape::limb(muzzle, end, 7.0 * left, radius * left), ring(0.25), ring(0.6)]
}

/// They break out of the floor one after another, each taller than the last.
fn spikes(area: Rect, age_ticks: f32, left: f32) -> Vec<Shape> {
    let spike = |across: f32| {
        let (foot, half) = (vec2(area.max.x * across - 12.0, 0.0), Vec2::X * 13.0 * left);
        let risen = ease::out(progress(age_ticks, across * 4.0 - 4.0, across * 4.0 + 1.0));
        Shape::triangle([foot - half, foot + half, foot + vec2(16.0, area.max.y * across) * risen])
    };
    [0.4, 0.55, 0.7, 0.85, 1.0].map(spike).into()
}

/// They widen from the hands to the far end.
fn rings(area: Rect, age_ticks: f32, left: f32) -> Vec<Shape> {
    let ring = |across: f32| {
        let radius =
            area.height() * 0.6 * across * (0.85 + 0.15 * ease::out(progress(age_ticks, 0.0, 8.0)));
        Shape::arc(
            vec2(area.max.x * across - radius, area.center().y),
            radius,
            Vec2::X,
            2.4,
            7.0 * left,
        )
    };
    [0.48, 0.61, 0.74, 0.87, 1.0].map(ring).into()
}

/// Arrows slant down, and stay where they strike the floor.
fn volley(area: Rect, age_ticks: f32, left: f32) -> Vec<Shape> {
    let (mut dice, heading) = (fastrand::Rng::with_seed(4), vec2(0.34, -0.94));
    let arrow = |lane: u8| {
        let (floor, lands_at) =
            (Vec2::X * area.max.x * (0.28 + 0.08 * f32::from(lane)), 2.0 + 10.0 * dice.f32());
        let head =
            floor - heading * area.max.y * (1.0 - progress(age_ticks, lands_at - 12.0, lands_at));
        [
            Shape::limb(head - heading * 62.0, head, 0.6 * left, 1.2 * left),
            Shape::limb(head - heading * 14.0, head, 3.6 * left, 0.0),
        ]
    };
    (0..10).flat_map(arrow).collect()
}
