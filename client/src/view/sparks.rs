//! Particles. Each is placed from its event and its age, so none is kept between frames.

use clash_shared::{fight::EventKind, units::TICKS_PER_SECOND};

use super::prelude::*;

const LONGEST_SECONDS: f32 = 0.55;
const DRAG_PER_S: f32 = 4.5;
const FALL_PX_PER_S2: f32 = 520.0;
const CHEST: Vec2 = vec2(0.0, 56.0);

struct Spray {
    from: Vec2,
    toward: Vec2,
    /// In radians.
    spread: f32,
    count: u8,
    speed: f32,
}

/// `color` is that of whoever caused it.
pub fn draw(picture: &mut Picture, staged: &StagedEvent, color: Rgba) {
    let (event, force) = (staged.event, staged.event.tier() as u8);
    let (at, ahead) = (arena_point(event.point), Vec2::X * event.direction() as f32);
    let spray = |from, toward, spread, count, speed| Spray { from, toward, spread, count, speed };
    let (spray, color) = match event.kind() {
        EventKind::Hit => {
            (spray(at, ahead, 2.4, 2 + 11 * force, 380.0 + 190.0 * f32::from(force)), color)
        }
        EventKind::Block if event.is_parried() => (spray(at, -ahead, 4.0, 24, 680.0), theme::GOLD),
        EventKind::ThrowEscape => (spray(at, ahead, TAU, 20, 520.0), theme::GREEN),
        EventKind::Grab => (spray(at, Vec2::Y, 2.0, 8, 300.0), color),
        EventKind::Burst => (spray(at + CHEST, ahead, TAU, 36, 760.0), color),
        EventKind::Block => (spray(at, -ahead, 3.0, 10, 420.0), theme::CYAN),
        EventKind::Fade => (spray(at, ahead, TAU, 12, 200.0), color),
        EventKind::GuardBreak => (spray(at + CHEST, ahead, TAU, 30, 620.0), theme::CYAN),
        EventKind::Overclock | EventKind::FullCharge => {
            (spray(at + CHEST, ahead, TAU, 18, 480.0), theme::VIOLET)
        }
        EventKind::Recover => (spray(at + CHEST, ahead, TAU, 10, 320.0), theme::TEXT),
        EventKind::Launch => (spray(at + CHEST, -ahead, 1.2, 18, 720.0), theme::TEXT),
        EventKind::WallBounce => {
            let outward = Vec2::X * at.x.signum();
            (spray(at + CHEST + outward * 22.0, -outward, 3.0, 22, 640.0), theme::CYAN)
        }
        EventKind::Return | EventKind::Topple => (spray(at, ahead, 2.8, 12, 520.0), theme::GOLD),
        EventKind::Crash => return draw_dust(picture, staged, 5, 1.7),
        EventKind::Jump | EventKind::Land | EventKind::Dash => {
            return draw_dust(picture, staged, 2, 1.0);
        }
        EventKind::Attack | EventKind::Knockout | EventKind::Read => return,
    };
    let (seconds, mut dice) = (staged.age_ticks / TICKS_PER_SECOND as f32, dice_for(staged));
    let speed_left = (-DRAG_PER_S * seconds).exp();
    for number in 0..share_of(spray.count, staged) {
        let direction = Vec2::from_angle((dice.f32() - 0.5) * spray.spread).rotate(spray.toward);
        let launch = direction * spray.speed * (0.35 + dice.f32());
        let (life, width) = (LONGEST_SECONDS * (0.4 + 0.6 * dice.f32()), 0.7 + 1.4 * dice.f32());
        if seconds >= life {
            continue;
        }
        let fall = Vec2::NEG_Y * FALL_PX_PER_S2 * seconds;
        let flown = spray.from + launch * (1.0 - speed_left) / DRAG_PER_S + fall * seconds / 2.0;
        let [head, tail] = [flown, flown - (launch * speed_left + fall) * 0.035]
            .map(|point| point.with_y(point.y.abs()));
        let printed = if number % 3 == 0 { Rgba::RED } else { Rgba::INK };
        let streak = Shape::limb(head, tail, width * ((life - seconds) * 6.0).min(1.0), 0.2);
        picture.draw(
            streak
                .fill_x(color.mix(Rgba::WHITE, 0.5).printed_as(printed), color.printed_as(printed)),
        );
    }
}

/// Puffs that roll out along the floor, this many to each side.
fn draw_dust(picture: &mut Picture, staged: &StagedEvent, puffs: u8, size: f32) {
    let (through, mut dice) = (staged.age_ticks / (44.0 * size.sqrt()), dice_for(staged));
    for puff in (0..share_of(2 * puffs, staged)).filter(|_| through < 1.0) {
        let (side, reach) = (if puff % 2 == 0 { 1.0 } else { -1.0 }, 14.0 + 30.0 * dice.f32());
        let radius = size * (4.0 + 4.0 * dice.f32()) * (through * 5.0).min(1.0) * (1.0 - through);
        let x =
            arena_point(staged.event.point).x + side * size * (8.0 + reach * ease::out(through));
        let shape = Shape::circle(vec2(x, radius + 9.0 * through * dice.f32()), radius);
        picture.draw_lined(shape.fill(theme::MUTED.alpha(0.3).printed_as(Rgba::PAPER)), 1.2);
    }
}

fn share_of(count: u8, staged: &StagedEvent) -> u8 {
    (f32::from(count) * staged.staging.particles).ceil() as u8
}

/// The same numbers in every frame of a beat.
pub fn dice_for(staged: &StagedEvent) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(staged.event.tick) << 8 | staged.event.target() as u64)
}
