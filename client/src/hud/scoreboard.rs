//! The middle panel: title, mode, timer, rounds won and the combo count.

use bevy::prelude::*;

use super::vitals;
use crate::{
    layout::{Form, Layout},
    modes::Mode,
    paint::{Picture, Shape, rect},
    play::{Bout, CurrentFight},
    theme::{self, caps, digits, prose},
    ui::panel,
};

const URGENT_SECONDS: i32 = 10;

pub fn area(layout: &Layout) -> Rect {
    let beside = vitals::panel_area(layout);
    match layout.form {
        Form::Upright => {
            rect(beside.min.x, beside.max.y + 6.0, layout.size.x - 2.0 * beside.min.x, 44.0)
        }
        _ => Rect::from_center_size(
            vec2(layout.size.x / 2.0, beside.center().y),
            vec2(layout.pick([192.0, 136.0, 0.0]), beside.height()),
        ),
    }
}

pub fn draw_scoreboard(
    layout: Res<Layout>,
    (mode, bout): (Res<Mode>, Res<Bout>),
    fight: Res<CurrentFight>,
    mut picture: ResMut<Picture>,
) {
    let area = area(&layout);
    panel(&mut picture, area, layout.pick([14.0, 10.0, 10.0]), 0.72);

    let at = |x: f32, y: f32| area.min + area.size() * vec2(x, y);
    let [title_at, timer_at, mode_at, combo_at] = match layout.form {
        Form::Upright => [at(0.17, 0.32), at(0.5, 0.5), at(0.17, 0.7), at(0.84, 0.5)],
        _ => [at(0.5, 0.17), at(0.5, 0.5), at(0.29, 0.83), at(0.76, 0.83)],
    };
    let (small, large) = layout.pick([(14.0, 40.0), (10.5, 25.0), (12.5, 28.0)]);
    picture.text("CLASH CIRCUIT 2D", title_at, caps(small, theme::GOLD));
    let wave = fight.roof().map(|roof| format!("Wave {}", roof.wave().0));
    let mode = match *mode {
        _ if fight.players() == 2
            && let Some(wave) = &wave =>
        {
            wave
        }
        Mode::Rooftop => "Rooftop",
        Mode::Versus => "Versus",
        Mode::Training(_) => "Training Mode",
        Mode::Online if bout.is_watched() => "Spectating",
        Mode::Online => "Online",
        Mode::Replay(_) if bout.is_watched() => "Replay",
        Mode::Replay(_) => "Taken over",
    };
    picture.text(mode, mode_at, prose(small, theme::MUTED));
    let hits = fight.bodies()[bout.own_side()].chain.hits;
    picture.text(
        &format!("Combo {hits}"),
        combo_at,
        prose(small, if hits > 1 { theme::GOLD } else { theme::MUTED }),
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
        let unconfirmed = fight.round().outcome().filter(|_| bout.round_outcome(&fight).is_none());
        for (side, wins) in fight.round().wins.into_iter().enumerate() {
            let wins = wins
                - u8::from(unconfirmed.is_some_and(|outcome| outcome.winner() != Some(1 - side)));
            let outward = Vec2::X * (side as f32 * 2.0 - 1.0) * large;
            draw_wins(
                &mut picture,
                timer_at + outward * 1.05,
                outward * 0.4,
                wins,
                fight.settings().rounds_to_win,
            );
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
