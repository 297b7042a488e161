//! Celebrates a true combo, on the side of whoever is doing it: its hits, its damage, and how much of the next
//! hit would count.

use clash_shared::ruleset::DamageCurve;

use crate::{director::Scene, layout::Covered, play::Bout, ui::prelude::*};

/// How long the figures stay after the last hit, and how long they then take to fade.
const SECONDS: [f32; 2] = [1.3, 0.25];

/// The height above the floor that overlays leave for a combo's figures.
pub fn combo_room(layout: &Layout) -> f32 {
    layout.pick([96.0, 84.0, 62.0])
}

#[derive(Clone, Copy)]
pub struct Shown {
    hits: u8,
    damage: i16,
    /// Seconds since the last hit.
    age: f32,
}

pub fn draw_combos(
    layout: Res<Layout>,
    scene: Res<Scene>,
    bout: Res<Bout>,
    mut by_side: Local<[Option<Shown>; 2]>,
    covered: Res<Covered>,
    mut picture: ResMut<Picture>,
) {
    let room = combo_room(&layout);
    let (size, y) = if covered.has_sides {
        (room * 0.5, layout.floor_y - room * 0.8)
    } else {
        let height = layout.pick([0.4, 0.42, 0.38]);
        (layout.pick([72.0, 42.0, 46.0]), layout.hud_bottom.lerp(layout.floor_y, height))
    };
    let is_duel = scene.fight.roof().is_none() && scene.fight.result().is_none();
    for (side, shown) in by_side.iter_mut().enumerate() {
        let (taken, is_going_on) = (
            scene.fight.bodies().get(1 - side).map(|victim| victim.combo_taken),
            is_duel && scene.cut_to.is_none(),
        );
        *shown = match (taken.filter(|taken| taken.hits > 1), shown.filter(|_| is_going_on)) {
            (Some(taken), before)
                if is_duel
                    && before.is_none_or(|before| {
                        (before.hits, before.damage) != (taken.hits, taken.damage)
                    }) =>
            {
                Some(Shown { hits: taken.hits, damage: taken.damage, age: 0.0 })
            }
            (taken, before) => before
                .map(|before| Shown { age: before.age + scene.elapsed, ..before })
                .filter(|shown| taken.is_some() || shown.age < SECONDS[0] + SECONDS[1]),
        };
        if let Some(shown) = shown.filter(|_| !bout.is_behind_menu) {
            let curve = bout.rules()[bout.setup.fighters[side]].damage_curve(bout.rules());
            draw(&mut picture, &layout, side, [y, size], shown, curve);
        }
    }
}

fn draw(
    picture: &mut Picture,
    layout: &Layout,
    side: usize,
    [y, size]: [f32; 2],
    Shown { hits, damage, age }: Shown,
    curve: Option<DamageCurve>,
) {
    let margin = layout.pick([30.0, 14.0, 12.0]);
    let (x, inward, align) = if side == 0 {
        (margin, 1.0, Align::Left)
    } else {
        (layout.size.x - margin, -1.0, Align::Right)
    };
    let at = vec2(x, y);
    let color = if hits >= 5 { theme::PINK } else { theme::GOLD };
    let rim = theme::NIGHT.printed_as(Rgba::PAPER);
    let pop = 1.0 + 0.3 * (1.0 - ease::out(progress(age, 0.0, 0.14)));
    picture.faded(1.0 - progress(age, SECONDS[0], SECONDS[0] + SECONDS[1]), |picture| {
        // It swells from its foot, so that it stays clear of the line below.
        let foot = Vec2::Y * size * 0.4;
        picture.scaled(at + foot, Vec2::splat(pop), |picture| {
            let style = display(size).fading_down_to(color).outlined(0.06, rim).aligned(align);
            let count = picture.text(&hits.to_string(), -foot, style);
            let beside = vec2(inward * (count.width() + size * 0.16), size * 0.18) - foot;
            picture.text(
                tr!("hud-hits"),
                beside,
                display(size * 0.45).fading_down_to(color).outlined(0.1, rim).aligned(align),
            );
        });
        let style = caps((size * 0.32).max(11.0), theme::TEXT).outlined(0.12, rim).aligned(align);
        picture.text(&tr!("hud-damage", damage = damage), at + Vec2::Y * size * 0.76, style);
        if let Some(curve) = curve {
            let corner = at + Vec2::Y * size;
            let gauge = Rect::from_corners(corner, corner + vec2(inward * size * 1.9, size * 0.09));
            draw_curve(picture, gauge, inward, curve, damage.into());
            let is_full = i32::from(damage) < curve.in_full;
            let words = if is_full {
                tr!("hud-full-damage", damage = curve.in_full)
            } else {
                tr!("hud-scaled-damage", percent = curve.percent_beyond)
            };
            let style =
                caps((size * 0.21).max(11.0), if is_full { theme::GOLD } else { theme::PINK });
            picture.text(
                &words,
                corner + Vec2::Y * (size * 0.09 + 10.0),
                style.outlined(0.12, rim).aligned(align),
            );
        }
    });
}

/// A gauge of the damage so far, which turns colour at the notch where hits stop counting in full.
fn draw_curve(picture: &mut Picture, gauge: Rect, inward: f32, curve: DamageCurve, damage: i32) {
    const NOTCH: f32 = 0.6;
    let start = if inward > 0.0 { gauge.min.x } else { gauge.max.x };
    let up_to = |share: f32| {
        Rect::new(start, gauge.min.y, start + inward * gauge.width() * share.min(1.0), gauge.max.y)
    };
    let share = NOTCH * damage as f32 / curve.in_full.max(1) as f32;
    picture
        .draw(Shape::rounded(gauge.inflate(1.5), 3.0).fill(theme::NIGHT.printed_as(Rgba::PAPER)));
    picture.draw(Shape::rounded(up_to(share), 2.0).fill(theme::PINK));
    picture.draw(Shape::rounded(up_to(share.min(NOTCH)), 2.0).fill(theme::GOLD));
    let notch = vec2(start + inward * gauge.width() * NOTCH, gauge.center().y);
    let notch = Rect::from_center_size(notch, vec2(2.0, gauge.height() + 5.0));
    picture.draw(Shape::rounded(notch, 1.0).fill(theme::TEXT));
}
