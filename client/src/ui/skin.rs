//! How panels and controls look: dark tiles in Neon, and rubber stamps in Ink.

use super::{focus::Response, prelude::*};

const RADIUS: f32 = 10.0;
const STAMP_RADIUS: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    /// The one thing that a screen is for.
    Primary,
    Plain,
    Selected,
    /// Less important, and smaller.
    Quiet,
}

impl Tone {
    pub fn selected_if(selected: bool) -> Self {
        if selected { Self::Selected } else { Self::Plain }
    }
}

/// The outline of a control.
pub fn tile(picture: &Picture, area: Rect) -> Shape {
    Shape::rounded(area, if picture.is_ink() { STAMP_RADIUS } else { RADIUS })
}

/// The backing of every menu and HUD element. What is behind an opaque one need not be shaded.
pub fn panel(picture: &mut Picture, area: Rect, radius: f32, opacity: f32) {
    if picture.is_ink() {
        return stamp(picture, area);
    }
    let shape = Shape::rounded(area, radius);
    picture.draw(shape.fill(theme::PANEL.alpha(opacity)));
    picture.draw(shape.stroke(1.0).fill_y(theme::BORDER.alpha(0.7), theme::BORDER.alpha(0.35)));
}

/// A heavy frame and a fine one, neither pressed down quite square.
fn stamp(picture: &mut Picture, area: Rect) {
    let weight = (area.height() / 30.0).clamp(1.2, 3.5);
    let askew = |by: f32| vec2(area.size().max_element(), by * weight);
    let frame = Shape::rounded(area, STAMP_RADIUS).turned(askew(-0.7));
    picture.draw(Shape::rounded(area, STAMP_RADIUS).grown(weight).fill(Rgba::PAPER));
    picture.draw(frame.stroke(weight).fill(Rgba::INK));
    if area.height() > 50.0 {
        let inner = Shape::rect(area.inflate(-1.7 * weight)).turned(askew(0.4));
        picture.draw(inner.stroke(0.9).fill(Rgba::INK));
    }
}

/// A sunken backing, for something shown or typed.
pub fn well(picture: &mut Picture, area: Rect) {
    let shape = tile(picture, area);
    picture.draw(shape.fill(theme::NIGHT));
    picture.draw(shape.stroke(1.0).fill(theme::BORDER.alpha(0.45).printed_as(Rgba::INK)));
}

pub(super) fn draw_control(picture: &mut Picture, area: Rect, tone: Tone, response: Response) {
    let shape = tile(picture, area.inflate(if response.pressed { -1.5 } else { 0.0 }));
    let hover = if response.hovered { 0.08 } else { 0.0 };
    let lit = |color: Rgba| color.mix(Rgba::WHITE.printed_as(Rgba::tone(1.0)), hover);
    match tone {
        Tone::Primary => {
            picture.draw(shape.soft(26.0).fill(theme::AMBER.light(0.3)));
            picture.draw(shape.fill_y(lit(theme::GOLD), lit(theme::AMBER)));
            picture.draw(shape.stroke(2.5).fill(Rgba::INK));
        }
        Tone::Selected => {
            picture.draw(shape.soft(18.0).fill(theme::BLUE.light(0.4)));
            let low = theme::RAISED.mix(theme::BLUE, 0.5).printed_as(Rgba::RED.alpha(0.22));
            picture.draw(shape.fill(Rgba::PAPER));
            picture.draw(shape.fill_y(lit(theme::RAISED), lit(low)));
            picture.draw(shape.stroke(2.0).fill(theme::CYAN));
            picture.draw(shape.stroke(3.5).fill(Rgba::RED));
            // A mark as well, for whoever cannot tell it by its colour.
            let corner = area.min + 2.5;
            let notch = Shape::triangle([corner, corner + Vec2::X * 11.0, corner + Vec2::Y * 11.0]);
            picture.draw(notch.grown(1.0).fill(theme::CYAN.printed_as(Rgba::RED)));
        }
        Tone::Plain | Tone::Quiet => {
            let (lift, line) = if tone == Tone::Plain { (0.75, 1.8) } else { (0.4, 1.1) };
            picture.draw(shape.fill(lit(theme::PANEL.mix(theme::RAISED, lift))));
            picture.draw(shape.stroke(1.0).fill(theme::BORDER.alpha(0.45)));
            picture.draw(shape.stroke(line).fill(Rgba::INK));
        }
    }
    if response.focused {
        picture.draw(shape.grown(4.0).stroke(2.0).fill(theme::TEXT));
    }
}
