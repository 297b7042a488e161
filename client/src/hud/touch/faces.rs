//! Draws the on-screen buttons and the stick.

use clash_shared::input::Input;

use super::{color_of, draw_icon, thumbs::Disc};
use crate::{input::DASH_REACH, ui::prelude::*};

const KNOB_RADIUS: f32 = 21.0;

pub fn draw_square_button(picture: &mut Picture, button: Input, area: Rect, is_held: bool) {
    draw_button(picture, button, tile(picture, area), area, is_held);
}

pub fn draw_round_button(picture: &mut Picture, button: Input, disc: Disc, is_held: bool) {
    let shape = Shape::circle(disc.middle, disc.radius);
    if is_held {
        picture.draw(shape.soft(16.0).fill(color_of(button).light(0.45)));
    }
    draw_button(picture, button, shape, disc.area(), is_held);
}

fn draw_button(picture: &mut Picture, button: Input, shape: Shape, area: Rect, is_held: bool) {
    let color = color_of(button);
    let rest = |share| theme::PANEL.mix(color, share).alpha(0.85).printed_as(Rgba::PAPER);
    picture.draw(if is_held { shape.fill(color) } else { shape.fill_y(rest(0.22), rest(0.06)) });
    picture.draw(shape.stroke(1.5).fill(color.alpha(0.65)));
    picture.draw(shape.stroke(2.0).fill(Rgba::INK));

    let ink = if is_held { theme::NIGHT } else { color };
    draw_icon(picture, button, area.center() - Vec2::Y * 9.0, ink);
    let style = caps(11.5, if is_held { ink } else { theme::TEXT }).tracked(0.03);
    picture.label(&text::button_in_capitals(button), area.center() + Vec2::Y * 9.5, area, style);
}

/// At rest the stick is labelled. Under a thumb it has moved to where that came down.
pub fn draw_stick(
    picture: &mut Picture,
    rest: Vec2,
    press: Option<(Vec2, Vec2)>,
    scale: f32,
    held: Input,
    offered: Input,
) {
    let (middle, thumb) = press.unwrap_or((rest, rest));
    let radius = (DASH_REACH - 12.0) * scale;
    let base = Shape::circle(middle, radius);
    picture.draw(base.fill(theme::PANEL.mix(theme::BLUE, 0.12).alpha(0.6).printed_as(Rgba::PAPER)));
    picture.draw(base.stroke(1.5).fill(theme::BORDER.alpha(0.7)));

    let color = |buttons| if held.contains(buttons) { theme::GOLD } else { theme::MUTED };
    for (button, side) in [(Input::LEFT, -1.0), (Input::RIGHT, 1.0)] {
        draw_icon(picture, button, middle + Vec2::X * side * radius * 0.72, color(button));
        let edge = middle + Vec2::X * side * (DASH_REACH + 4.0) * scale;
        picture.scaled(edge, vec2(side, 1.0), |picture| {
            draw_icon(picture, Input::DASH, Vec2::ZERO, color(button | Input::DASH));
        });
    }
    for (button, side) in [(Input::JUMP, -1.0), (Input::CROUCH, 1.0)] {
        if !offered.contains(button) {
            continue;
        }
        let at = middle + Vec2::Y * side * radius * 0.68;
        if press.is_some() {
            draw_icon(picture, button, at, color(button));
        } else {
            let style = caps(11.0, theme::MUTED).tracked(0.03).within(radius * 1.1);
            picture.text(&text::button_in_capitals(button), at, style);
        }
    }
    let knob = Shape::circle(
        middle + (thumb - middle).clamp_length_max(DASH_REACH * scale),
        KNOB_RADIUS * scale,
    );
    let strength = if press.is_some() { 0.85 } else { 0.45 };
    let [top, bottom] =
        [theme::CYAN, theme::BLUE].map(|color| color.alpha(strength).printed_as(Rgba::tone(0.45)));
    picture.draw(knob.fill_y(top, bottom));
    picture.draw(knob.stroke(1.8).fill(theme::CYAN));
}
