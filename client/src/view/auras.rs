//! Light round a figure that tells its condition: charging, dashing, overclocked, dazed.

use clash_shared::{fight::State, units::px_per_s};

use super::{Figure, prelude::*};

/// Only a guard break or a full charge stuns for longer than this.
const DAZED_FROM_TICKS: i32 = 60;

pub fn draw_behind(
    picture: &mut Picture,
    body: &ShownBody,
    figure: &Figure,
    costume: Costume,
    seconds: f32,
) {
    let rushing = body.attack.is_some_and(|attack| body.rules.animation(attack.index).afterimages);
    if matches!(body.state(), State::Dashing | State::Rolling) || rushing && body.velocity.x != 0 {
        let spacing = body.velocity.x as f32 / px_per_s(36) as f32;
        for behind in [2.0, 1.0] {
            let back = Affine2::from_translation(Vec2::NEG_X * spacing * behind);
            picture.within(back, |picture| {
                figure.draw_ghost(
                    picture,
                    costume,
                    costume.main.alpha(0.13 / behind).printed_as(Rgba::tone(0.3 / behind)),
                )
            });
        }
    }
    let overclocked =
        body.overclocked_ticks > 0 || body.attack.is_some() && body.active_move.is_boosted();
    if overclocked {
        for side in [-1.0, 1.0] {
            let split = Affine2::from_translation(vec2(side * (4.0 + (seconds * 40.0).sin()), 0.0));
            let color = if side < 0.0 { theme::PINK } else { theme::CYAN };
            picture.within(split, |picture| {
                figure.draw_ghost(picture, costume, color.light(0.5).printed_as(color))
            });
        }
    }
    if body.grace_ticks > 0 {
        picture.draw(
            Shape::glow(figure.skeleton().hip(), 84.0)
                .fill(Rgba::WHITE.light(0.3).printed_as(Rgba::PAPER)),
        );
    }
}

pub fn draw_in_front(
    picture: &mut Picture,
    body: &ShownBody,
    figure: &Figure,
    costume: Costume,
    seconds: f32,
) {
    let skeleton = figure.skeleton();
    if body.is_charging(body.rules) && body.active_move.charge_ticks() > 0 {
        let (fist, filled) = (skeleton.arm(Skeleton::NEAR)[2], body.charge_share());
        let color = if body.active_move.is_fully_charged() { Rgba::WHITE } else { costume.glow };
        picture
            .draw(Shape::glow(fist, 22.0 + 34.0 * filled).fill(color.light(0.35 + 0.5 * filled)));
        for ring in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
            let closed = (seconds * 2.4 + ring).fract();
            picture.draw(
                Shape::circle(fist, 6.0 + 52.0 * (1.0 - closed))
                    .stroke(1.0 + 2.0 * filled)
                    .fill(color.light(closed).printed_as(Rgba::RED.alpha(2.0 * closed))),
            );
        }
    }
    if body.state() == State::Stunned
        && !body.is_airborne()
        && body.stun_ticks + body.state_ticks > DAZED_FROM_TICKS
    {
        for star in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
            let at = skeleton.head()
                + Vec2::Y * 22.0
                + Vec2::from_angle((seconds * 1.6 + star) * TAU) * vec2(20.0, 5.0);
            for arm in [vec2(5.5, 1.6), vec2(1.6, 5.5)] {
                let corners =
                    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| at + corner * arm);
                picture.draw(Shape::quad(corners).fill(theme::GOLD));
            }
        }
    }
}
