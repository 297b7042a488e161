//! What is drawn about a body to make a fight readable: tells, health pips, and whose each hero is.

use std::ops::RangeInclusive;

use clash_shared::ruleset::Counter;

use super::prelude::*;
use crate::{
    paint::{Face, TextStyle, columns},
    play::{Bout, Source},
    text::tr,
    theme::caps,
};

/// An enemy's health is shown in this many parts.
const PIPS: usize = 3;
/// Pips stay for this long after a hit, and then fade.
const PIP_TICKS: [f32; 2] = [150.0, 180.0];
const GAUGE_STEPS: RangeInclusive<u8> = 2..=6;
const OVERHEAD_PX: f32 = 130.0;
/// On a small screen, signs stop shrinking with the arena.
const SMALLEST_SCALE: f32 = 0.7;
const QUAKE_AFTERMATH_TICKS: f32 = 30.0;

/// In screen space, over everything in the arena. A hero's pointer gives way to a hit's `word`.
pub fn draw_overhead(
    picture: &mut Picture,
    scene: &Scene,
    bout: &Bout,
    camera: Affine2,
    word: Option<Rect>,
) {
    let (fight, mut bodies): (_, Vec<_>) = (&scene.fight, scene.bodies().enumerate().collect());
    bodies.retain(|(_, body)| body.hp > 0);
    for (place, body) in bodies.iter().rev() {
        let overhead = overhead(body, camera);
        picture.within(overhead, |picture| {
            if body.fighter.is_enemy() {
                draw_pips(picture, body);
            } else if !scene.is_replayed && fight.result().is_none() {
                draw_gauge(picture, body);
                let is_own = matches!(bout.sources[*place], Source::Person(_));
                let has_number = fight.players() > 1
                    && (bout.has_two_people()
                        || bout.is_watched()
                        || fight.roof().is_some() && !is_own);
                let label = if has_number {
                    tr!("player-short", number = *place + 1)
                } else {
                    String::new()
                };
                let [low, high] = [vec2(-25.0, -50.0), vec2(25.0, 0.0)]
                    .map(|corner| overhead.transform_point2(corner));
                let pointer = Rect::from_corners(low, high);
                let is_clear = word.is_none_or(|word| word.intersect(pointer).is_empty());
                if is_clear && (is_own || has_number || fight.roof().is_some()) {
                    draw_pointer(
                        picture,
                        &label,
                        if has_number { theme::SIDES[*place] } else { theme::GOLD },
                    );
                }
            }
        });
    }
}

/// In screen space. They go over the HUD too, since a short sky leaves them no room under a banner.
pub fn draw_tells(picture: &mut Picture, scene: &Scene, camera: Affine2) {
    for body in scene.bodies().filter(|body| body.hp > 0 && body.fighter.is_enemy()) {
        picture.within(overhead(&body, camera), |picture| draw_tell(picture, &body));
    }
}

/// From a sign's own space, with its origin over the body's head, to the screen.
fn overhead(body: &ShownBody, camera: Affine2) -> Affine2 {
    let standing = OVERHEAD_PX * body.fighter.size_percent as f32 / 100.0;
    let height = if body.is_ragdoll() { 80.0 } else { standing };
    let at = camera.transform_point2(arena_point(body.position) + Vec2::Y * height);
    let scale = camera.x_axis.length().clamp(SMALLEST_SCALE, 1.1);
    Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, at)
}

fn draw_pointer(picture: &mut Picture, label: &str, color: Rgba) {
    let pointer = Shape::triangle([vec2(-8.0, -20.0), vec2(8.0, -20.0), vec2(0.0, -8.0)]);
    picture.draw(pointer.grown(3.5).fill(theme::NIGHT));
    picture.draw_lined(pointer.fill(color), 1.5);
    picture.ornament(label, vec2(0.0, -33.0), caps(17.0, color).outlined(0.14, theme::NIGHT));
}

/// A counter that builds up over several moves, such as a boss's heat, is shown so that it can be watched.
fn draw_gauge(picture: &mut Picture, body: &ShownBody) {
    let mut counters = body.fighter.counters.iter().zip(body.counters);
    let builds_up =
        |(counter, _): &(&Counter, u8)| counter.start == 0 && GAUGE_STEPS.contains(&counter.most);
    let Some((counter, value)) = counters.find(builds_up) else { return };
    let color = if value == counter.most { theme::PINK } else { theme::AMBER };
    let row = Rect::from_center_size(Vec2::Y * 6.0, vec2(24.0 * f32::from(counter.most), 0.0));
    for (place, step) in columns(row, counter.most.into(), 0.0).zip(0..) {
        let lamp = Shape::circle(place.center(), 8.0);
        picture.draw_lined(lamp.grown(1.5).fill(theme::NIGHT), 1.4);
        if step < value {
            picture.draw(Shape::glow(place.center(), 22.0).fill(color.light(0.6)));
        }
        picture.draw(if step < value {
            lamp.fill(color)
        } else {
            lamp.stroke(1.5).fill(theme::BORDER)
        });
    }
}

fn draw_pips(picture: &mut Picture, body: &ShownBody) {
    if body.hp == body.fighter.max_hp {
        return;
    }
    let pip_hp = body.fighter.max_hp as f32 / PIPS as f32;
    let row = Rect::from_center_size(Vec2::ZERO, vec2(46.0, 7.0));
    picture.faded(
        1.0 - progress(body.unhurt_ticks as f32, PIP_TICKS[0], PIP_TICKS[1]),
        |picture| {
            for (pip, number) in columns(row, PIPS, 4.0).zip(0_u8..) {
                let filled = progress(body.hp as f32 - f32::from(number) * pip_hp, 0.0, pip_hp);
                picture.draw_lined(Shape::rect(pip).grown(0.6).fill(theme::NIGHT), 1.4);
                picture.draw(Shape::rect(pip).grown(1.0).stroke(1.0).fill(theme::BORDER));
                if filled > 0.0 {
                    picture.draw(
                        Shape::rect(Rect {
                            max: vec2(pip.min.x + pip.width() * filled, pip.max.y),
                            ..pip
                        })
                        .fill(theme::PINK),
                    );
                }
            }
        },
    );
}

/// A counter, which cannot be interrupted, is told twice over.
fn draw_tell(picture: &mut Picture, body: &ShownBody) {
    let Some(attack) = body.attack.filter(|_| body.is_winding_up(body.rules)) else { return };
    let (at, left) = (Vec2::NEG_Y * 28.0, 1.0 - body.ticks / attack.active_ticks.start as f32);
    picture.draw(Shape::glow(at, 44.0).fill(theme::PINK.light(0.5)));
    picture.draw_lined(Shape::circle(at, 17.0).fill(theme::PINK), 2.2);
    picture.draw(
        Shape::circle(at, 19.0 + 22.0 * left).stroke(2.4).fill(theme::PINK.alpha(1.3 - left)),
    );
    let style = TextStyle::new(Face::Cartoon, 29.0, Rgba::WHITE);
    picture.text(if body.is_countering() { "!!" } else { "!" }, at, style);
}

/// The reach of a slam on the floor, and then its quake. In the arena's space.
pub fn draw_quake(picture: &mut Picture, body: &ShownBody) {
    let Some((attack, Effect::Quake, hitbox)) = body.effect() else { return };
    let (active, feet) = (&attack.active_ticks, arena_point(body.position));
    let reach = arena_point(Point { x: hitbox.right, y: hitbox.top });
    if body.is_winding_up(body.rules) {
        let through = body.ticks / active.start as f32;
        picture.draw(
            Shape::ellipse(feet, vec2(reach.x * through, 10.0 * through))
                .fill(theme::PINK.alpha(0.3)),
        );
        return picture
            .draw(Shape::ellipse(feet, vec2(reach.x, 11.0)).stroke(1.6).fill(theme::PINK));
    }
    let left = 1.0
        - ease::smooth(progress(
            body.ticks,
            active.end as f32,
            active.end as f32 + QUAKE_AFTERMATH_TICKS,
        ));
    for number in (-7..=7_i8).filter(|_| left > 0.0) {
        let across = f32::from(number) / 7.0;
        let foot = feet + Vec2::X * across * (reach.x - 14.0);
        let tip =
            foot + vec2(14.0 * across, reach.y * if number % 2 == 0 { 0.7 } else { 1.15 }) * left;
        picture.draw_lined(
            Shape::triangle([foot - Vec2::X * 8.0, tip, foot + Vec2::X * 8.0]).fill(theme::AMBER),
            1.8 * left,
        );
    }
}
