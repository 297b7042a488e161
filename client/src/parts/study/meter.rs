//! Draws the frame meter. Each state has its own height as well as its own colour.

use clash_shared::training::{Advantage, Cell, Meter};

use super::Overlays;
use crate::parts::prelude::*;

/// The meter shrinks its cells to fit an exchange, from the first of these to the second.
const SHOWN_TICKS: [usize; 2] = [100, 260];

pub fn draw(picture: &mut Picture, area: Rect, meter: &Meter, own_side: usize, overlays: Overlays) {
    panel(picture, area, 8.0, 0.8);
    let inside = area.inflate(-area.height() * 0.09);
    let (mut rows, height) = (Rows::new(inside, 1.5), inside.height() / 3.9 - 1.0);
    let heading = rows.top(height).translate(Vec2::NEG_Y);
    let timing = meter.latest_move(own_side).map_or(
        tr!("study-meter-title", unit = overlays.unit()),
        |ticks| {
            let [startup, active, recovery] = ticks.map(|ticks| overlays.count(ticks as i32));
            tr!("study-timing", startup = startup, active = active, recovery = recovery)
        },
    );
    picture.text_left(&timing, heading, 0.0..0.49, caps(height, theme::MUTED));
    if let Some(Advantage { attacker, to_move: Some(to_move), is_punishable, .. }) = meter.advantage
    {
        let sign = if attacker == own_side { 1 } else { -1 };
        let verdict = is_punishable
            .map_or("", |is_so| if is_so { tr!("study-punishable") } else { tr!("study-safe") });
        let ticks = format!("{:+}", overlays.count(to_move * sign));
        let words = format!("{}  {verdict}", tr!("study-advantage", ticks = ticks));
        let color = if to_move * sign < 0 { theme::PINK } else { theme::GREEN };
        picture.text_right(words.trim_end(), heading, 0.51..1.0, caps(height, color));
    }

    let cells = &meter.cells[meter.cells.len().saturating_sub(SHOWN_TICKS[1])..];
    let cell_width = inside.width() / cells.len().max(SHOWN_TICKS[0]) as f32;
    for side in [own_side, 1 - own_side] {
        let row = rows.top(height);
        picture.draw(Shape::rect(row).fill(theme::RAISED.alpha(0.6).printed_as(Rgba::tone(0.06))));
        let mut x = row.min.x;
        for run in cells.chunk_by(|first, second| first[side] == second[side]) {
            let (width, (color, share)) = (cell_width * run.len() as f32, appearance(run[0][side]));
            let bar = rect(x, row.max.y - height * share, (width - 1.0).max(0.6), height * share);
            picture.draw(Shape::rect(bar).fill(color));
            let count = overlays.count(run.len() as i32).to_string();
            if share > 0.7 && width > count.len() as f32 * height * 0.65 + 2.0 {
                picture.ornament(&count, bar.center(), digits(height * 0.75, theme::NIGHT));
            }
            x += width;
        }
    }
    draw_key(picture, rows.rest());
}

fn draw_key(picture: &mut Picture, row: Rect) {
    let key = [
        (Cell::Startup, tr!("study-startup")),
        (Cell::Active, tr!("study-active")),
        (Cell::Recovery, tr!("study-recovery")),
        (Cell::Cooldown, tr!("hud-cooldown")),
        (Cell::Stunned, tr!("study-stun")),
        (Cell::BlockStunned, tr!("study-block-stun")),
        (Cell::Dashing, tr!("study-dash")),
    ];
    // Each has room in proportion to its name, since some are twice as long as others.
    let widths = key.map(|(_, name)| {
        picture.text_width(name, caps(row.height(), theme::MUTED)) + 1.5 * row.height()
    });
    let (scale, mut left) = (row.width() / widths.iter().sum::<f32>(), row.min.x);
    for ((cell, name), width) in key.into_iter().zip(widths) {
        let area = rect(left, row.min.y, width * scale - 2.0, row.height());
        left += width * scale;
        let ((color, share), side) = (appearance(cell), row.height() * 0.6);
        let bottom = area.center().y + side / 2.0;
        picture.draw(
            Shape::rect(rect(area.min.x, bottom - side * share, side, side * share)).fill(color),
        );
        let style =
            caps(row.height(), theme::MUTED).aligned(Align::Left).within(area.width() - side - 2.0);
        picture.text(name, vec2(area.min.x + side + 2.0, area.center().y), style);
    }
}

/// Its colour, and the share of the row's height that it fills.
fn appearance(cell: Cell) -> (Rgba, f32) {
    match cell {
        Cell::Free => (Rgba::CLEAR, 0.0),
        Cell::Cooldown => (theme::BORDER, 0.25),
        Cell::Dashing => (theme::VIOLET, 0.5),
        Cell::Startup => (theme::GREEN, 0.75),
        Cell::Active => (theme::PINK, 1.0),
        Cell::Recovery => (theme::CYAN, 0.75),
        Cell::Stunned => (theme::GOLD, 0.88),
        Cell::BlockStunned => (theme::BLUE, 0.62),
    }
}
