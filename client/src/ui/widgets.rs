//! The controls, and how they look.

use bevy::prelude::*;

use super::{
    Command, Rows, Ui,
    focus::{ControlId, Kind, Response},
};
use crate::{
    paint::{Align, Picture, Rgba, Shape, rect},
    theme::{self, caps, display, prose},
};

/// A finger needs a target at least this tall.
pub const ROW_HEIGHT: f32 = 44.0;
const RADIUS: f32 = 10.0;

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

/// The dark, translucent, thin-bordered backing of every menu and HUD element.
pub fn panel(picture: &mut Picture, area: Rect, radius: f32, opacity: f32) {
    let shape = Shape::rounded(area, radius);
    picture.draw(shape.fill(theme::PANEL.alpha(opacity)));
    picture.draw(shape.stroke(1.0).fill_y(theme::BORDER.alpha(0.7), theme::BORDER.alpha(0.35)));
}

/// A sunken backing, for something shown or typed.
pub fn well(picture: &mut Picture, area: Rect) {
    picture.draw(Shape::rounded(area, RADIUS).fill(theme::NIGHT));
    picture.draw(Shape::rounded(area, RADIUS).stroke(1.0).fill(theme::BORDER.alpha(0.45)));
}

impl Ui<'_> {
    /// Starts a screen with a panel in the middle, and returns the room inside: `size`, if it fits.
    pub fn dialog(&mut self, size: Vec2) -> Rect {
        let padding = if self.picture.size.min_element() > 500.0 { 28.0 } else { 12.0 };
        let outer_size = (size + 2.0 * padding).min(self.picture.size - 12.0);
        let area = Rect::from_center_size(self.picture.size / 2.0, outer_size);
        panel(&mut self.picture, area, 20.0, 0.94);
        area.inflate(-padding)
    }

    /// A [`Self::dialog`] with a title above its contents.
    pub fn titled_dialog(&mut self, title: &str, size: Vec2) -> Rows {
        let (title_height, gap) = self.title_height_and_gap();
        let mut rows = Rows::new(self.dialog(size + Vec2::Y * (title_height + gap)), gap);
        let row = rows.top(title_height);
        let style = display(title_height).fading_down_to(theme::CYAN).within(row.width());
        self.picture.text(title, row.center() - Vec2::Y * 2.0, style);
        rows
    }

    /// A [`Self::titled_dialog`] just tall enough for this many rows of controls.
    pub fn list_dialog(&mut self, title: &str, width: f32, rows: usize) -> Rows {
        let (_, gap) = self.title_height_and_gap();
        self.titled_dialog(title, vec2(width, rows as f32 * (ROW_HEIGHT + gap) - gap))
    }

    fn title_height_and_gap(&self) -> (f32, f32) {
        if self.picture.size.y < 500.0 { (28.0, 6.0) } else { (42.0, 10.0) }
    }

    /// A button that Escape also presses.
    pub fn back_button(&mut self, label: &str, area: Rect) -> bool {
        self.button("back", label, area, Tone::Plain) || self.focus.take(Command::Back)
    }

    pub fn button(&mut self, id: ControlId, label: &str, area: Rect, tone: Tone) -> bool {
        let activated = self.blank_button(id, area, tone);
        let style = match tone {
            Tone::Primary => caps((area.height() * 0.48).min(26.0), theme::NIGHT),
            Tone::Selected => caps(19.0, theme::TEXT),
            Tone::Plain => caps(19.0, theme::MUTED),
            Tone::Quiet => caps(15.0, theme::MUTED),
        };
        self.picture.label(label, area.center(), area, style);
        activated
    }

    /// A button whose face the caller draws.
    pub fn blank_button(&mut self, id: ControlId, area: Rect, tone: Tone) -> bool {
        let response = self.focus.add(id, area, Kind::Button);
        draw_control(&mut self.picture, area, tone, response);
        response.activated
    }

    /// A button that only a pointer can press, for use while the keys belong to a fight.
    pub fn pointer_button(&mut self, label: &str, area: Rect) -> bool {
        let response = self.focus.point_at(area);
        self.picture.draw(Shape::rounded(area, RADIUS).fill(theme::PANEL.alpha(0.5)));
        draw_control(&mut self.picture, area, Tone::Quiet, response);
        self.picture.label(label, area.center(), area, caps(13.0, theme::MUTED));
        response.activated
    }

    /// A [`Self::choice`] of the usual numbers, and of the present one if it was set some other way.
    pub fn number_choice<T: Copy + Ord>(
        &mut self,
        name: ControlId,
        area: Rect,
        value: &mut T,
        usual: &[T],
        label: impl Fn(T) -> String,
    ) {
        let unusual = Some(*value).filter(|value| !usual.contains(value));
        let choices: Vec<_> =
            usual.iter().copied().chain(unusual).map(|number| (number, label(number))).collect();
        self.choice(name, area, value, &choices);
    }

    /// A named value that steps through `choices`, by its arrows or by left and right.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        name: ControlId,
        area: Rect,
        value: &mut T,
        choices: &[(T, impl AsRef<str>)],
    ) {
        let field_width = (area.width() * 0.58).min(250.0);
        let field = rect(area.max.x - field_width, area.min.y, field_width, area.height());
        let back = rect(field.min.x, field.min.y, ROW_HEIGHT, field.height());
        let clicked_back = self.focus.take_click(back).is_some();
        let response = self.focus.add(name, area, Kind::Adjustable);
        let mut pushed = |direction| response.focused && self.focus.take(Command::Move(direction));
        let step = if clicked_back || pushed(Vec2::NEG_X) {
            choices.len() - 1
        } else {
            usize::from(response.activated || pushed(Vec2::X))
        };
        let place = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
        let (chosen, label) = &choices[(place + step) % choices.len()];
        if step > 0 {
            *value = *chosen;
            self.focus.move_to(name);
        }

        let picture = &mut *self.picture;
        draw_control(picture, area, Tone::Plain, response);
        let name_style = prose(15.0, theme::MUTED)
            .aligned(Align::Left)
            .within(area.width() - field_width - 14.0);
        picture.text(name, vec2(area.min.x + 14.0, area.center().y), name_style);
        picture.text(
            label.as_ref(),
            field.center(),
            caps(17.0, theme::TEXT).within(field_width - 2.0 * ROW_HEIGHT + 16.0),
        );
        for side in [-1.0, 1.0] {
            let tip = field.center() + Vec2::X * side * (field_width / 2.0 - 18.0);
            for rise in [-6.0, 6.0] {
                picture
                    .draw(Shape::line(tip, tip + vec2(-6.0 * side, rise), 2.2).fill(theme::CYAN));
            }
        }
    }
}

fn draw_control(picture: &mut Picture, area: Rect, tone: Tone, response: Response) {
    let shape = Shape::rounded(area.inflate(if response.pressed { -1.5 } else { 0.0 }), RADIUS);
    let lit = |color: Rgba| color.mix(Rgba::WHITE, if response.hovered { 0.08 } else { 0.0 });
    match tone {
        Tone::Primary => {
            picture.draw(shape.soft(26.0).fill(theme::AMBER.light(0.3)));
            picture.draw(shape.fill_y(lit(theme::GOLD), lit(theme::AMBER)));
        }
        Tone::Selected => {
            picture.draw(shape.soft(18.0).fill(theme::BLUE.light(0.4)));
            picture
                .draw(shape.fill_y(lit(theme::RAISED), lit(theme::RAISED.mix(theme::BLUE, 0.5))));
            picture.draw(shape.stroke(2.0).fill(theme::CYAN));
        }
        Tone::Plain | Tone::Quiet => {
            picture.draw(shape.fill(lit(theme::RAISED).alpha(if tone == Tone::Plain {
                0.75
            } else {
                0.4
            })));
            picture.draw(shape.stroke(1.0).fill(theme::BORDER.alpha(0.45)));
        }
    }
    if response.focused {
        picture.draw(shape.grown(4.0).stroke(2.0).fill(theme::TEXT));
    }
}
