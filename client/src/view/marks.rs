//! What a hit leaves in the air: its star, ring or crack, its shockwave, and lines that point to it.

use clash_shared::fight::EventKind;
use clash_sound::Blow;

use super::{prelude::*, sparks::dice_for};

/// Any brighter, and a run of hits would count as flashing.
const GLOW_STRENGTH: f32 = 0.17;
const LARGEST_CORE_PX: f32 = 20.0;

/// The shockwave, and a crack, which is large enough to hide the bodies if it were in front.
pub fn draw_behind(picture: &mut Picture, hit: &StagedEvent, color: Rgba) {
    let (at, staging) = (arena_point(hit.event.point), &hit.staging);
    if let Some(through) = staging.mark.progress(hit.age_ticks) {
        let glow = Shape::glow(at, 3.0 * staging.mark.amount);
        picture.draw(glow.fill(color.light(GLOW_STRENGTH * (1.0 - through))));
    }
    if let Some(through) =
        staging.mark.progress(hit.age_ticks).filter(|_| staging.blow == Blow::Slam)
    {
        let cracks = crack(at, 2.0 * staging.mark.amount, through, dice_for(hit));
        blaze(picture, &cracks, color, Rgba::INK, 1.2 * (1.0 - through));
    }
    let Some(through) = staging.shockwave.progress(hit.age_ticks) else { return };
    let (radius, left) =
        (staging.shockwave.amount * (0.2 + 0.8 * ease::out(through)), 1.0 - through);
    let (ahead, width) = (Vec2::X * hit.event.direction() as f32, staging.mark.amount / 7.0 * left);
    let wave = color.mix(Rgba::WHITE, 0.6).light(0.8 * left).printed_as(Rgba::INK);
    picture.draw(Shape::arc(at, radius, ahead, 5.4, width).fill(wave));
    picture.draw(Shape::arc(at, radius * 0.72, -ahead, 3.0, width * 0.4).fill(wave));
}

/// In screen space, with the hit at `focus`.
pub fn draw_focus_lines(picture: &mut Picture, hit: &StagedEvent, focus: Vec2) {
    let Some(through) = hit.staging.focus_lines.progress(hit.age_ticks) else { return };
    let (count, mut dice) = (hit.staging.focus_lines.amount.ceil(), dice_for(hit));
    let (far, unit) = (picture.size.length(), picture.size.min_element());
    for line in 0..count as u8 {
        let direction = Vec2::from_angle((f32::from(line) + dice.f32()) / count * TAU);
        let near = unit * (0.22 + 0.3 * dice.f32() + 0.9 * through * through);
        let half_width = far * (0.001 + 0.006 * dice.f32().powi(2)) * (1.0 - through);
        let [tip, base] = [near, far].map(|distance| focus + direction * distance);
        let color = Rgba::WHITE.light(0.22).printed_as(Rgba::INK);
        picture.draw(Shape::limb(tip, base, 0.0, half_width).fill(color));
    }
}

/// A copy of the mark that is small enough to go over the bodies without hiding them.
pub fn draw_core(picture: &mut Picture, staged: &StagedEvent, color: Rgba) {
    draw_mark(picture, staged, color, (LARGEST_CORE_PX / staged.staging.mark.amount).min(1.0));
}

/// `share` is of its full size.
pub fn draw_mark(picture: &mut Picture, staged: &StagedEvent, color: Rgba, share: f32) {
    let Some(through) = staged.staging.mark.progress(staged.age_ticks) else { return };
    let (at, ahead) = (arena_point(staged.event.point), Vec2::X * staged.event.direction() as f32);
    let (size, left) = (
        share * staged.staging.mark.amount * (0.75 + 0.25 * ease::out(through * 2.0)),
        1.0 - through,
    );
    let (parts, color) = match (staged.event.kind(), staged.staging.blow) {
        (EventKind::Block, _) if staged.event.is_parried() => {
            (star(at, 1.7 * size, through, dice_for(staged)), theme::GOLD)
        }
        (EventKind::Grab, _) => (brackets(at, ahead, size, through), theme::GREEN),
        (EventKind::ThrowEscape, _) => {
            let halves = [-1.0, 1.0].map(|side| {
                let outward = ahead * side;
                Shape::arc(at + outward * size * through, 1.5 * size, outward, 2.0, 6.0 * left)
            });
            ([star(at, size, through, dice_for(staged)), halves.into()].concat(), theme::GREEN)
        }
        (EventKind::Block, _) => {
            (vec![Shape::arc(at + ahead * 22.0, size, -ahead, 2.2, 7.0 * left)], theme::BLUE)
        }
        (EventKind::Hit, Blow::Punch) | (EventKind::Return | EventKind::Topple, _) => {
            (star(at, size, through, dice_for(staged)), color)
        }
        (EventKind::Hit, Blow::Kick) => (ring(at, ahead, size, through), color),
        (EventKind::Hit, Blow::Slam) => (crack(at, 0.42 * size, through, dice_for(staged)), color),
        _ => return,
    };
    // A counter-hit's mark is ringed, and always red.
    let (parts, color) = match staged.event.counter_hit() {
        Some(_) => (
            [parts, vec![Shape::circle(at, 1.3 * size).stroke(0.1 + 3.0 * left)]].concat(),
            theme::PINK,
        ),
        None => (parts, color),
    };
    let rim = 2.6 * (left * 2.0).min(1.0);
    let core = if staged.event.kind() == EventKind::Hit { Rgba::RED } else { Rgba::PAPER };
    blaze(picture, &parts, color, core, rim);
}

/// White with a rim of `color`, or in Ink, `core` with a black one.
fn blaze(picture: &mut Picture, parts: &[Shape], color: Rgba, core: Rgba, rim: f32) {
    for (growth, color) in [(rim, color.printed_as(Rgba::INK)), (0.0, Rgba::WHITE.printed_as(core))]
    {
        parts.iter().for_each(|part| picture.draw(part.grown(growth).fill(color)));
    }
}

/// Solid at first, and then its points fly apart.
fn star(at: Vec2, size: f32, through: f32, mut dice: fastrand::Rng) -> Vec<Shape> {
    let (turn, apart) = (dice.f32(), ease::progress(through, 0.25, 1.0));
    let point = |number: u8| {
        let direction = Vec2::from_angle((f32::from(number) + turn + 0.3 * dice.f32()) / 8.0 * TAU);
        let tip = direction * size * if number.is_multiple_of(2) { 1.1 } else { 0.66 };
        let (middle, waist) =
            (at + tip * 0.26_f32.lerp(1.0, apart), direction.perp() * size * 0.13 * (1.0 - apart));
        Shape::quad([at + tip * apart, middle + waist, at + tip, middle - waist])
    };
    (0..8).map(point).collect()
}

/// Two jaws that snap shut on the point of a grab.
fn brackets(at: Vec2, ahead: Vec2, size: f32, through: f32) -> Vec<Shape> {
    let open = 1.0 - ease::out(through * 2.5);
    let jaw = |side: f32| {
        let hinge = at + ahead * side * size * 0.6 * open;
        Shape::arc(hinge, 0.7 * size, ahead * side, 1.9, 5.0 * (1.0 - through))
    };
    [-1.0, 1.0].map(jaw).into()
}

/// Seen from the side, with a smaller one driven on ahead of it.
fn ring(at: Vec2, ahead: Vec2, size: f32, through: f32) -> Vec<Shape> {
    let hoop = |(scale, lead): (f32, f32)| {
        let center = at + ahead * size * lead * (0.5 + through);
        Shape::ellipse(center, vec2(0.6, 1.0) * size * scale)
            .stroke(0.1 + size * 0.11 * scale * (1.0 - through))
    };
    [(1.0, 0.0), (0.45, 0.5)].map(hoop).into()
}

/// Like struck glass: splinters that run a long way, and jump sideways as they go.
fn crack(at: Vec2, size: f32, through: f32, mut dice: fastrand::Rng) -> Vec<Shape> {
    let (mut parts, width) = (Vec::new(), size.sqrt() * 0.5 * (1.0 - through));
    for branch in 0..9_u8 {
        let out = Vec2::from_angle((f32::from(branch) + 0.7 * dice.f32()) / 9.0 * TAU);
        let (length, side) =
            (size * (0.6 + 0.6 * dice.f32()), out.perp() * if dice.bool() { 1.0 } else { -1.0 });
        let knee = at + out * length * (0.4 + 0.2 * dice.f32()) + side * length * 0.06;
        let jog = knee - out * length * 0.07 - side * length * 0.13;
        parts.extend([
            Shape::triangle([at - side * width, at + side * width, knee]),
            Shape::triangle([knee, knee - out * 3.0 * width, jog]),
            Shape::triangle([jog, jog.lerp(knee, 0.6 * (1.0 - through)), at + out * length]),
        ]);
    }
    parts
}
