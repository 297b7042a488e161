//! The middle panel: title, mode, timer, rounds won and the combo count.

use super::vitals;
use crate::{play::Bout, ui::prelude::*};

const URGENT_SECONDS: i32 = 10;

pub fn area(layout: &Layout) -> Rect {
    let beside = vitals::panel_area(layout);
    let (middle_y, size) = match layout.form {
        Form::Upright => (beside.max.y + 35.0, vec2(170.0, 60.0)),
        _ => (beside.center().y, vec2(layout.pick([192.0, 136.0, 0.0]), beside.height())),
    };
    Rect::from_center_size(vec2(layout.size.x / 2.0, middle_y), size)
}

/// With the stick, RESET and MENU are up here, far from both thumbs.
pub fn corner_buttons(layout: &Layout) -> [Rect; 2] {
    let (top, margin) = (area(layout).min.y, layout.pick([16.0, 6.0, 6.0]));
    let size = vec2(layout.pick([56.0, ROW_HEIGHT + 4.0, 68.0]), ROW_HEIGHT);
    [margin, layout.size.x - margin - size.x].map(|left| rect(left, top, size.x, size.y))
}

pub fn draw_scoreboard(layout: Res<Layout>, bout: Res<Bout>, mut picture: ResMut<Picture>) {
    let (area, fight) = (area(&layout), &bout.fight);
    panel(&mut picture, area, layout.pick([14.0, 10.0, 10.0]), 1.0);

    let at = |x: f32, y: f32| area.min + area.size() * vec2(x, y);
    let [title_at, timer_at, mode_at, combo_at] =
        [at(0.5, 0.17), at(0.5, 0.5), at(0.3, 0.83), at(0.77, 0.83)];
    let (small, large) = layout.pick([(14.0, 40.0), (11.0, 25.0), (11.0, 25.0)]);
    picture.text("CLASH CIRCUIT 2D", title_at, caps(small, theme::GOLD));
    let wave = fight.roof().map(|roof| tr!("roof-wave", wave = roof.wave().0));
    let mode = wave.as_deref().filter(|_| fight.players() == 2).unwrap_or(bout.mode.name());
    picture.text(mode, mode_at, prose(small, theme::MUTED).within(area.width() * 0.52));
    let hits = fight.bodies()[bout.own_side()].chain.hits;
    picture.text(
        &tr!("hud-combo", hits = hits),
        combo_at,
        prose(small, if hits > 1 { theme::GOLD } else { theme::MUTED }).within(area.width() * 0.38),
    );

    if let Some(roof) = fight.roof() {
        return super::roof::draw_score(&mut picture, bout.rules(), roof, timer_at, large);
    }
    match fight.seconds_left() {
        Some(seconds) => {
            let color = if seconds <= URGENT_SECONDS { theme::PINK } else { theme::TEXT };
            picture.text(&format!("{seconds:02}"), timer_at, digits(large, color));
        }
        None => {
            for side in [-1.0, 1.0] {
                let hoop = Shape::circle(timer_at + Vec2::X * side * large * 0.24, large * 0.29);
                picture.draw(hoop.stroke(large * 0.1).fill(theme::TEXT));
            }
        }
    }
    if bout.has_rounds {
        // A round that a rollback could yet take back is not shown as won.
        let unconfirmed = fight.round().outcome().filter(|_| bout.round_outcome().is_none());
        for (side, wins) in fight.round().wins.into_iter().enumerate() {
            let wins = wins
                - u8::from(unconfirmed.is_some_and(|outcome| outcome.winner() != Some(1 - side)));
            let outward = Vec2::X * (side as f32 * 2.0 - 1.0) * large;
            let needed = fight.settings().rounds_to_win;
            draw_wins(&mut picture, timer_at + outward * 1.05, outward * 0.4, wins, needed);
        }
    }
}

/// A diamond for each round needed, filled once it is won.
fn draw_wins(picture: &mut Picture, first: Vec2, step: Vec2, wins: u8, needed: u8) {
    for round in 0..needed {
        let square = Rect::from_center_size(
            first + step * f32::from(round),
            Vec2::splat(step.length() * 0.58),
        );
        let diamond = Shape::rounded(square, 1.5).turned(Vec2::ONE);
        picture.draw(if round < wins {
            diamond.fill(theme::GOLD)
        } else {
            diamond.stroke(1.3).fill(theme::BORDER)
        });
    }
}
