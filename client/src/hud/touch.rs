//! The on-screen buttons. They stay below the floor, so that they never cover a fighter.

use bevy::prelude::*;
use clash_shared::input::Input;

use super::help;
use crate::{
    input::TouchTargets,
    layout::{Form, Layout},
    paint::{Picture, Rgba, Shape, rect},
    platform,
    settings::TouchButtons,
    theme::{self, caps},
    ui::{Command, ROW_HEIGHT, Ui, tile},
};

/// The margin round each button also counts as the button, so that a sliding thumb never drops.
const GAP: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pad {
    Hold(Input),
    Reset,
    Menu,
    /// Keeps the rows in line.
    Gap,
}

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
        (TouchButtons::Hidden, _) => [&[], &[&[Menu]]],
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

fn arrange(layout: &Layout, style: TouchButtons) -> Vec<(Pad, Rect)> {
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

/// Draws the `offered` buttons, lit where `held`, and returns what was asked by one that is not for fighting.
pub fn show(
    ui: &mut Ui,
    layout: &Layout,
    (style, opacity): (TouchButtons, f32),
    (offered, held, can_reset): (Input, Input, bool),
    targets: &mut TouchTargets,
) -> Option<Command> {
    let two_thumbs = style == TouchButtons::Automatic && platform::has_touch_screen();
    let mut asked = None;
    for (pad, area) in arrange(layout, if two_thumbs { TouchButtons::TwoThumbs } else { style }) {
        match pad {
            Pad::Gap => {}
            Pad::Hold(button) if !offered.contains(button) => {}
            Pad::Hold(button) => {
                let is_held = held.contains(button);
                ui.picture.faded(if is_held { 1.0 } else { opacity }, |picture| {
                    draw_pad(picture, button, area, is_held)
                });
                ui.describe_held_button(&button.to_string().to_uppercase(), area);
                targets.0.push((area.inflate(GAP / 2.0), button));
            }
            Pad::Reset if !can_reset => {}
            Pad::Reset => {
                asked = asked.or(ui.pointer_button("RESET", area).then_some(Command::Reset))
            }
            Pad::Menu => {
                asked = asked.or(ui.pointer_button("MENU", area).then_some(Command::Pause))
            }
        }
    }
    asked
}

pub fn color_of(button: Input) -> Rgba {
    match button {
        Input::PUNCH => theme::GOLD,
        Input::KICK => theme::AMBER,
        Input::SPECIAL => theme::PINK,
        Input::HEAVY => theme::VIOLET,
        Input::BLOCK => theme::CYAN,
        Input::THROW => theme::GREEN,
        _ => theme::MUTED,
    }
}

fn draw_pad(picture: &mut Picture, button: Input, area: Rect, held: bool) {
    let color = color_of(button);
    let shape = tile(picture, area);
    picture.draw(shape.fill(if held {
        color
    } else {
        theme::PANEL.mix(color, 0.1).alpha(0.85).printed_as(Rgba::PAPER)
    }));
    picture.draw(shape.stroke(1.2).fill(color.alpha(0.5)));
    picture.draw(shape.stroke(2.0).fill(Rgba::INK));

    let ink = if held { theme::NIGHT } else { color };
    draw_icon(picture, button, area.center() - Vec2::Y * 7.0, ink);
    let name = button.iter_names().next().map_or("", |(name, _)| name);
    picture.label(
        name,
        area.center() + Vec2::Y * 13.0,
        area,
        caps(11.5, if held { ink } else { theme::TEXT }),
    );
}

pub fn draw_icon(picture: &mut Picture, button: Input, at: Vec2, ink: Rgba) {
    let mut stroke = |points: &[(f32, f32)]| {
        for ends in points.windows(2) {
            picture.draw(
                Shape::line(at + Vec2::from(ends[0]), at + Vec2::from(ends[1]), 2.4).fill(ink),
            );
        }
    };
    match button {
        Input::LEFT => stroke(&[(3.0, -7.0), (-4.0, 0.0), (3.0, 7.0)]),
        Input::RIGHT => stroke(&[(-3.0, -7.0), (4.0, 0.0), (-3.0, 7.0)]),
        Input::JUMP => stroke(&[(-7.0, 3.0), (0.0, -4.0), (7.0, 3.0)]),
        Input::BLOCK => {
            stroke(&[(-6.0, -7.0), (6.0, -7.0), (6.0, 2.0), (0.0, 8.0), (-6.0, 2.0), (-6.0, -7.0)])
        }
        Input::PUNCH => stroke(&[
            (0.0, -8.0),
            (2.0, -2.0),
            (8.0, 0.0),
            (2.0, 2.0),
            (0.0, 8.0),
            (-2.0, 2.0),
            (-8.0, 0.0),
            (-2.0, -2.0),
            (0.0, -8.0),
        ]),
        Input::CROUCH => stroke(&[(-7.0, -3.0), (0.0, 4.0), (7.0, -3.0)]),
        Input::DASH => {
            [-6.0, 1.0].into_iter().for_each(|x| stroke(&[(x, -6.0), (x + 5.0, 0.0), (x, 6.0)]))
        }
        Input::HEAVY => stroke(&[
            (0.0, 8.0),
            (0.0, -1.0),
            (-7.0, -1.0),
            (-7.0, -7.0),
            (7.0, -7.0),
            (7.0, -1.0),
            (0.0, -1.0),
        ]),
        Input::THROW => {
            stroke(&[(-8.0, 6.0), (-6.0, -2.0), (-1.0, -6.0), (4.0, -5.0), (7.0, 2.0)]);
            stroke(&[(1.5, 0.0), (7.0, 3.0), (9.5, -3.0)]);
        }
        Input::SPECIAL => stroke(&[(3.0, -8.0), (-4.0, 1.0), (4.0, -1.0), (-3.0, 8.0)]),
        _ => picture.draw(Shape::circle(at, 8.0).stroke(2.4).fill(ink)),
    }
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
                let layout = Layout::fitting(size.into(), scale);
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
