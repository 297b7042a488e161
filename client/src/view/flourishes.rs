//! What is drawn round a body that reverses, bursts, parries, vanishes or rides the air. Each shows the
//! ticks in which its move does its work, so that the rule can be seen.

use clash_shared::{
    ruleset::{Move, look::Flourish},
    units::PIXEL,
};

use super::{animate::contact_ticks, prelude::*};

const CHEST: Vec2 = vec2(0.0, 62.0);
/// How long a flourish outlasts the work of its move.
const FADE_TICKS: f32 = 14.0;
const CANCEL_GLINT_TICKS: f32 = 10.0;

fn flourish_of<'a>(body: &ShownBody<'a>) -> Option<(&'a Move, Flourish)> {
    let attack = body.attack?;
    Some((attack, body.rules.animation(attack.index).flourish?))
}

fn contact_span(attack: &Move) -> [f32; 2] {
    let ticks = contact_ticks(attack);
    [ticks.start as f32, ticks.end as f32]
}

/// How solid the figure is.
pub fn opacity(body: &ShownBody) -> f32 {
    let Some((attack, Flourish::Smoke)) = flourish_of(body) else { return 1.0 };
    let [start, end] = contact_span(attack);
    1.0 - 0.85
        * (progress(body.ticks, start - 3.0, start + 1.0)
            - progress(body.ticks, end - 2.0, end + 4.0))
}

/// In the body's own space, behind its figure.
pub fn draw(picture: &mut Picture, body: &ShownBody, costume: Costume, seconds: f32) {
    draw_cancel_glint(picture, body, costume);
    let Some((attack, flourish)) = flourish_of(body) else { return };
    let [start, end] = contact_span(attack);
    let (ticks, ahead) = (body.ticks, Vec2::X * body.facing() as f32);
    let left = 1.0 - progress(ticks, end, end + FADE_TICKS);
    match flourish {
        Flourish::Surge => draw_surge(picture, ticks, left),
        Flourish::Blast => {
            let reach = attack.hitboxes.first().map_or(0, |hitbox| hitbox.right / PIXEL) as f32;
            draw_blast(picture, costume.glow, reach, ticks - start, left);
        }
        Flourish::Ward => {
            draw_ward(picture, ahead, ease::out(progress(ticks, 0.0, start + 3.0)) * left.powi(3))
        }
        Flourish::Smoke => {
            let speed =
                attack.velocities.first().map_or(0, |thrust| thrust.forward_px_per_s) as f32;
            let travelled = (ticks.clamp(start, end) - start) * speed / 120.0;
            let leaving = progress(ticks, start - 4.0, end + FADE_TICKS);
            draw_smoke(picture, CHEST - ahead * travelled, leaving, costume.main);
            let arriving = progress(ticks, end - 4.0, attack.length_ticks as f32);
            draw_smoke(picture, CHEST, arriving, costume.main);
        }
        Flourish::Gust => {
            for ring in [0.0, 0.5] {
                let through = (seconds * 2.6 + ring).fract();
                let hoop = Shape::ellipse(
                    Vec2::Y * (4.0 - 26.0 * through),
                    vec2(20.0, 5.0) * (1.0 + through),
                );
                picture.draw(
                    hoop.stroke(3.0 * (1.0 - through))
                        .fill(costume.glow.printed_as(Rgba::INK).alpha(1.0 - through)),
                );
            }
        }
    }
}

/// A ring that closes on a body as it cuts one move into the next.
fn draw_cancel_glint(picture: &mut Picture, body: &ShownBody, costume: Costume) {
    let Some(attack) = body.attack.filter(|_| body.active_move.is_cancelled_into()) else { return };
    let skipped = attack.active_ticks.start * body.rules.tuning.cancels.startup_saved_percent / 100;
    let left = 1.0 - progress(body.ticks - skipped as f32, 0.0, CANCEL_GLINT_TICKS);
    if left > 0.0 {
        let ring = Shape::circle(CHEST, 30.0 + 44.0 * left).stroke(1.0 + 2.5 * left);
        picture
            .draw(ring.fill(costume.glow.mix(Rgba::WHITE, 0.5).printed_as(Rgba::INK).alpha(left)));
    }
}

/// Streaks that race upward while it cannot be touched.
fn draw_surge(picture: &mut Picture, ticks: f32, left: f32) {
    picture.draw(
        Shape::ellipse(CHEST, vec2(40.0, 84.0)).soft(40.0).fill(theme::GOLD.light(0.4 * left)),
    );
    picture.draw(
        Shape::ellipse(Vec2::ZERO, vec2(30.0 + 2.0 * ticks.min(20.0), 8.0))
            .stroke(3.0 * left)
            .fill(theme::GOLD.printed_as(Rgba::RED).alpha(left)),
    );
    let mut dice = fastrand::Rng::with_seed(3);
    for lane in -4..=4_i8 {
        let risen = (ticks / 16.0 + dice.f32()).fract();
        let head = vec2(f32::from(lane) * 11.0, 30.0 + 150.0 * risen);
        let streak = Shape::limb(head, head - Vec2::Y * (20.0 + 50.0 * risen), 2.6 * left, 0.2);
        picture.draw(streak.fill(theme::GOLD.printed_as(Rgba::RED).alpha(left * (1.3 - risen))));
    }
}

/// `ticks` is counted from the blast: before it a ring closes in, and after it one flies out to `reach`.
fn draw_blast(picture: &mut Picture, color: Rgba, reach: f32, ticks: f32, left: f32) {
    let ink = color.mix(Rgba::WHITE, 0.5).printed_as(Rgba::INK);
    if ticks < 0.0 {
        let radius = 52.0 - 3.0 * ticks;
        picture.draw(Shape::glow(CHEST, 90.0).fill(color.light(0.45)));
        return picture.draw(Shape::circle(CHEST, radius).stroke(3.0).fill(ink));
    }
    let radius = reach * (0.8 + 0.2 * ease::out(ticks / 6.0));
    picture.draw(
        Shape::circle(CHEST, radius).stroke(26.0 * left).soft(24.0).fill(color.light(0.35 * left)),
    );
    picture.draw(Shape::circle(CHEST, radius).stroke(6.0 * left).fill(ink.alpha(left)));
    for spoke in 0..18_u8 {
        let out = Vec2::from_angle(f32::from(spoke) / 18.0 * TAU);
        let [from, to] = [0.8 - 0.35 * left, 0.94].map(|share| CHEST + out * radius * share);
        picture.draw(
            Shape::limb(from, to, 0.2, 3.5 * left).fill(color.printed_as(Rgba::RED).alpha(left)),
        );
    }
}

fn draw_ward(picture: &mut Picture, ahead: Vec2, strength: f32) {
    let arc = Shape::arc(CHEST - ahead * 18.0, 76.0, ahead, 2.1 * strength, 5.0 * strength);
    picture.draw(arc.grown(4.0).soft(16.0).fill(theme::GOLD.light(0.6 * strength)));
    picture.draw(arc.fill(theme::GOLD.mix(Rgba::WHITE, 0.4).printed_as(Rgba::RED).alpha(strength)));
    let glint = CHEST + ahead * 58.0 + Vec2::Y * 14.0;
    for arm in [vec2(15.0, 2.5), vec2(2.5, 20.0)] {
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|corner| glint + corner * arm * strength);
        picture.draw(Shape::quad(corners).fill(Rgba::WHITE.printed_as(Rgba::INK).alpha(strength)));
    }
}

fn draw_smoke(picture: &mut Picture, at: Vec2, through: f32, tint: Rgba) {
    let (size, mut dice) = ((through * PI).sin().max(0.0).sqrt(), fastrand::Rng::with_seed(8));
    for _ in 0..if size > 0.01 { 9 } else { 0 } {
        let out = Vec2::from_angle(dice.f32() * TAU)
            * vec2(22.0, 44.0)
            * (0.4 + dice.f32())
            * (0.6 + 0.6 * through);
        let puff =
            Shape::circle(at + out + Vec2::Y * 14.0 * through, (9.0 + 10.0 * dice.f32()) * size);
        picture.draw_lined(
            puff.fill(theme::MUTED.mix(tint, 0.45).alpha(0.6).printed_as(Rgba::PAPER)),
            1.6,
        );
    }
}
