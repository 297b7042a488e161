//! What one side has held lately, newest first, and for how long.

use super::Overlays;
use crate::{
    hud::touch::{color_of, draw_icon},
    parts::prelude::*,
    play::Offline,
};

const MOST_ROWS: usize = 12;
const LOOK_BACK_TICKS: usize = 7200;
const LONGEST_COUNT: f32 = 99.0;

pub fn draw(
    picture: &mut Picture,
    room: Rect,
    size: f32,
    offline: &Offline,
    side: usize,
    overlays: Overlays,
) {
    let row_height = size * 1.4;
    let wanted = (((room.height() - size) / row_height) as usize).min(MOST_ROWS);
    let mut holds: Vec<(Input, i32)> = Vec::new();
    for inputs in (0..offline.fight.tick())
        .rev()
        .take(LOOK_BACK_TICKS)
        .map_while(|tick| offline.timeline.inputs_at(tick))
    {
        match holds.last_mut() {
            Some((held, ticks)) if *held == inputs[side] => *ticks += 1,
            _ => holds.push((inputs[side], 1)),
        }
        if holds.len() > wanted {
            holds.pop();
            break;
        }
    }
    let height = row_height * holds.len().max(1) as f32 + size * 0.8;
    panel(picture, rect(room.min.x, room.min.y, size * 8.6, height), 8.0, 0.6);
    for (row, (held, ticks)) in holds.into_iter().enumerate() {
        let at = room.min + vec2(size * 3.0, size * 0.4 + row_height * (row as f32 + 0.5));
        let count = overlays.count(ticks).min(LONGEST_COUNT).to_string();
        picture.text(&count, at, digits(size * 0.9, theme::MUTED).aligned(Align::Right));
        for (place, button) in held.iter().take(4).enumerate() {
            let middle = at + Vec2::X * size * (1.1 + 1.2 * place as f32);
            picture.scaled(middle, Vec2::splat(size / 19.0), |picture| {
                draw_icon(picture, button, Vec2::ZERO, color_of(button))
            });
        }
    }
}
