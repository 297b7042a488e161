//! The layouts that have a square button for everything: in the corner, or split between two thumbs.

use clash_shared::input::Input;

use super::Pad;
use crate::{hud::help, settings::TouchButtons, ui::prelude::*};

/// The margin round each button also counts as the button, so that a sliding thumb never drops.
pub const GAP: f32 = 5.0;

const LEFT: Pad = Pad::Hold(Input::LEFT);
const RIGHT: Pad = Pad::Hold(Input::RIGHT);
const JUMP: Pad = Pad::Hold(Input::JUMP);
const CROUCH: Pad = Pad::Hold(Input::CROUCH);
const DASH: Pad = Pad::Hold(Input::DASH);
const HEAVY: Pad = Pad::Hold(Input::HEAVY);
const BLOCK: Pad = Pad::Hold(Input::BLOCK);
const PUNCH: Pad = Pad::Hold(Input::PUNCH);
const KICK: Pad = Pad::Hold(Input::KICK);
const SPECIAL: Pad = Pad::Hold(Input::SPECIAL);
const THROW: Pad = Pad::Hold(Input::THROW);

type Rows = &'static [&'static [Pad]];

/// The buttons at the left edge and at the right edge, each in rows from the bottom up.
fn clusters(form: Form, style: TouchButtons) -> [Rows; 2] {
    use Pad::{Gap, Menu, Reset};
    match (style, form) {
        (TouchButtons::Hidden, _) => [&[], &[&[Reset, Menu]]],
        (TouchButtons::TwoThumbs, Form::Short) => [
            &[&[LEFT, CROUCH, RIGHT, DASH, Menu, Reset]],
            &[&[THROW, JUMP, BLOCK, PUNCH, KICK, SPECIAL, HEAVY]],
        ],
        (TouchButtons::TwoThumbs, Form::Wide) => [
            &[&[LEFT, CROUCH, RIGHT, DASH]],
            &[&[Reset, THROW, PUNCH, KICK, SPECIAL], &[Menu, Gap, BLOCK, JUMP, HEAVY]],
        ],
        (TouchButtons::TwoThumbs, Form::Upright) => [
            &[&[LEFT, RIGHT], &[CROUCH, DASH]],
            &[&[PUNCH, KICK, SPECIAL], &[BLOCK, JUMP, HEAVY], &[Reset, Menu, THROW]],
        ],
        (_, Form::Short) => [
            &[],
            &[&[
                LEFT, RIGHT, JUMP, CROUCH, DASH, BLOCK, PUNCH, KICK, SPECIAL, HEAVY, THROW, Reset,
                Menu,
            ]],
        ],
        _ => [
            &[],
            &[
                &[LEFT, CROUCH, RIGHT, PUNCH, KICK, SPECIAL, Gap],
                &[DASH, JUMP, BLOCK, HEAVY, THROW, Reset, Menu],
            ],
        ],
    }
}

pub fn arrange(layout: &Layout, style: TouchButtons) -> Vec<(Pad, Rect)> {
    let clusters = clusters(layout.form, style);
    let (help, margin) = (help::area(layout), layout.pick([16.0, 6.0, 8.0]));
    let widest_rows = clusters.map(|rows| rows.iter().map(|row| row.len()).max().unwrap_or(0));
    let fitting =
        (layout.size.x - 2.0 * margin - 8.0) / widest_rows.iter().sum::<usize>() as f32 - GAP;
    let usual = layout.pick([vec2(66.0, 52.0), vec2(60.0, 48.0), vec2(76.0, 58.0)]);
    let beside_help = (layout.size.x - help.max.x - margin) / widest_rows[1].max(1) as f32 - GAP;
    let widest = if layout.form == Form::Wide { fitting.min(beside_help) } else { fitting };
    let size =
        (usual * layout.touch_scale).min(vec2(widest, f32::MAX)).max(Vec2::splat(ROW_HEIGHT));

    let mut pads = Vec::new();
    for (rows, at_right) in clusters.into_iter().zip([false, true]) {
        let clear_of_help = at_right && layout.form == Form::Wide;
        let bottom =
            if clear_of_help { help.max.y } else { help.min.y - layout.pick([6.0, 3.0, 10.0]) };
        for (row, up) in rows.iter().zip(1..) {
            let row_width = row.len() as f32 * (size.x + GAP) - GAP;
            let left = if at_right { layout.size.x - margin - row_width } else { margin };
            let top = bottom + GAP - up as f32 * (size.y + GAP);
            let place =
                |column: usize| rect(left + column as f32 * (size.x + GAP), top, size.x, size.y);
            pads.extend(row.iter().enumerate().map(|(column, &pad)| (pad, place(column))));
        }
    }
    pads.retain(|&(pad, _)| pad != Pad::Gap);
    pads
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_is_big_enough_and_clear_of_the_arena_the_help_and_the_others() {
        for size in [
            (360.0, 600.0),
            (360.0, 740.0),
            (640.0, 360.0),
            (740.0, 360.0),
            (1000.0, 560.0),
            (1280.0, 720.0),
        ] {
            let styles = [TouchButtons::Corner, TouchButtons::TwoThumbs];
            for (style, scale) in
                styles.into_iter().flat_map(|style| [0.9, 1.0, 1.5].map(|scale| (style, scale)))
            {
                let layout = Layout::fitting(size.into(), scale, false);
                let below_floor = Rect::new(0.0, layout.floor_y, size.0, size.1);
                let pads = arrange(&layout, style);
                assert_eq!(pads.len(), 13);
                for &(pad, area) in &pads {
                    let others = pads.iter().filter(|other| other.0 != pad).map(|other| other.1);
                    let clear = others
                        .chain([help::area(&layout)])
                        .all(|other| other.intersect(area).is_empty());
                    let placed = below_floor.union(area) == below_floor;
                    assert!(
                        clear && placed && area.size().min_element() >= 44.0,
                        "{pad:?} of {style:?} at {size:?} × {scale}"
                    );
                }
            }
        }
    }
}
