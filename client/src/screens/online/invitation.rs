//! The ways to bring a friend into a room: its link, and that as a QR code.

use bevy::prelude::*;

use crate::{
    net::Room,
    paint::Shape,
    platform::PageAction,
    theme::{self, caps, digits},
    ui::{Qr, Tone, Ui, split, well},
};

/// How long the copy button says how it went.
const COPIED_SECONDS: f32 = 2.0;

#[derive(Default)]
pub struct Invitation {
    /// What the copy button last said, and for how much longer.
    copied: (&'static str, f32),
    qr: Qr,
}

impl Invitation {
    pub fn show_link(&mut self, ui: &mut Ui, row: Rect, room: &Room) {
        let Some(invite) = &room.invite else {
            well(&mut ui.picture, row);
            return show_dots(ui, row.center());
        };
        let [field, button] = split(row, 1.0 - (130.0 / row.width()).min(0.3));
        well(&mut ui.picture, field);
        ui.picture.text(
            invite,
            field.center(),
            digits(17.0, theme::CYAN).within(field.width() - 16.0),
        );
        self.copied.1 -= ui.elapsed();
        let label = if self.copied.1 > 0.0 { self.copied.0 } else { "COPY LINK" };
        let copy = PageAction::Copy(invite.clone());
        if let Some(is_copied) = ui.action_button("copy", label, button, Tone::Plain, copy) {
            self.copied = (if is_copied { "COPIED" } else { "CANNOT COPY" }, COPIED_SECONDS);
        }
    }

    /// Fills the seat that nobody has taken.
    pub fn show_empty_seat(&mut self, ui: &mut Ui, area: Rect, room: &Room) {
        well(&mut ui.picture, area);
        let Some(invite) = &room.invite else { return show_dots(ui, area.center()) };
        let inner = area.inflate(-5.0);
        let style = caps(15.0, theme::MUTED);
        if inner.width() > inner.height() * 1.5 {
            let [code, words] = split(inner, (inner.height() + 5.0) / inner.width());
            self.qr.draw(&mut ui.picture, invite, code);
            ui.picture.paragraph(
                "SCAN TO JOIN",
                words.center() - Vec2::Y * 8.0,
                style.within(words.width()),
            );
        } else {
            self.qr.draw(
                &mut ui.picture,
                invite,
                Rect { max: inner.max - Vec2::Y * 24.0, ..inner }.inflate(-4.0),
            );
            ui.picture.text("SCAN TO JOIN", vec2(inner.center().x, inner.max.y - 12.0), style);
        }
    }
}

fn show_dots(ui: &mut Ui, at: Vec2) {
    for dot in [-1.0, 0.0, 1.0] {
        let pulse = 0.55 + 0.45 * (ui.seconds() * 4.0 - dot).sin();
        ui.picture
            .draw(Shape::circle(at + Vec2::X * dot * 20.0, 5.0).fill(theme::PINK.alpha(pulse)));
    }
}
