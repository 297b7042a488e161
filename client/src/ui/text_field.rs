//! A line of text to type or paste into.

use super::{
    focus::{ControlId, Kind},
    outline::Role,
    prelude::*,
};
use crate::input::BACKSPACE;

/// A replay's link is far longer than any field could show.
const MAX_SHOWN_BYTES: usize = 200;
const PAD_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

impl Ui<'_> {
    /// Shows `prompt` while it is empty, and says whether Enter was pressed in it.
    pub fn text_field(
        &mut self,
        prompt: ControlId,
        area: Rect,
        text: &mut String,
        max_chars: usize,
    ) -> bool {
        let entered = self.focus.is_on(prompt) && self.focus.take(Command::Activate);
        let response = self.focus.add(prompt, area, Kind::Text);
        self.describe(Some(prompt), prompt, Role::Textbox, area);
        let in_css = |point| point * self.picture.css_px_per_point;
        let overlay = Rect { min: in_css(area.min), max: in_css(area.max) };
        let overlaid = platform::overlay_text_field(prompt, overlay, text, max_chars);
        if response.activated || overlaid.is_some() {
            self.focus.move_to(prompt);
        }
        if let Some(edited) = overlaid {
            *text = edited;
        } else if response.focused {
            self.edit(text);
        }
        *text = text.chars().filter(|character| !character.is_control()).take(max_chars).collect();

        well(&mut self.picture, area);
        let (shown, color) = if text.is_empty() {
            (prompt, theme::MUTED.alpha(0.7))
        } else {
            (&text[..text.floor_char_boundary(MAX_SHOWN_BYTES)], theme::TEXT)
        };
        let style = prose(17.0, color);
        // Typed text is drawn off the middle, which also stops `label` from wrapping it at its
        // spaces.
        self.picture.label(
            shown,
            area.center() + Vec2::Y * if text.is_empty() { 0.0 } else { 4.0 },
            area,
            style,
        );
        if !text.is_empty() {
            let name = prose(10.0, theme::MUTED).aligned(Align::Left).within(area.width() - 16.0);
            self.picture.ornament(prompt, area.min + vec2(9.0, 9.0), name);
        }
        if response.focused {
            self.picture.draw(Shape::rounded(area, 10.0).grown(4.0).stroke(2.0).fill(theme::TEXT));
            let reach = (self.picture.text_width(shown, style).min(area.width() - 8.0) + 4.0) / 2.0;
            let x = area.center().x + if text.is_empty() { -reach } else { reach };
            let caret = Shape::rect(rect(x - 0.75, area.center().y - 10.0, 1.5, 20.0));
            if self.devices.is_on_pad[0] {
                let hint = prose(10.5, theme::CYAN).within(area.width() - 8.0);
                self.picture.text(tr!("pad-typing"), vec2(area.center().x, area.max.y - 6.0), hint);
            }
            let blink = 0.6 + (self.seconds() * 6.0).sin();
            self.picture.draw(caret.fill(theme::CYAN.alpha(blink)));
        }
        entered
    }

    fn edit(&mut self, text: &mut String) {
        match self.focus.take_typed() {
            Some(BACKSPACE) => drop(text.pop()),
            typed => text.extend(typed),
        }
        for step in [-1, 1].into_iter().filter(|&step| self.focus.take(Command::Spin(step))) {
            let last = text.pop().and_then(|last| PAD_LETTERS.find(last.to_ascii_uppercase()));
            let next = last
                .map_or(0, |place| (place as isize + step).rem_euclid(PAD_LETTERS.len() as isize));
            text.extend(PAD_LETTERS.chars().nth(next as usize));
        }
        if self.focus.take(Command::Paste) {
            text.push_str(&platform::pasted_text().unwrap_or_default());
        }
    }
}
