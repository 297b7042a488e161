//! The ways to bring a friend into a room: its link, and that as a QR code.

use super::titles::{pairing_title, up_next};
use crate::{parts::prelude::*, ui::Qr};

/// How long the copy button says how it went.
const COPIED_SECONDS: f32 = 2.0;
const NAMES_SHOWN: usize = 3;

#[derive(Default)]
pub struct Invitation {
    /// What the copy button last said, and for how much longer.
    copied: (&'static str, f32),
    pub qr: Qr,
}

impl Invitation {
    pub fn show_link(&mut self, ui: &mut Ui, row: Rect, room: &Room) {
        let Some(invite) = &room.invite else {
            well(&mut ui.picture, row);
            return show_dots(ui, row.center());
        };
        let [field, button] = split(row, 1.0 - (130.0 / row.width()).min(0.3));
        well(&mut ui.picture, field);
        match news_of_the_night(room) {
            Some(news) => ui.picture.caption(&news, field.inflate(-6.0), caps(17.0, theme::CYAN)),
            None => ui.picture.caption(invite, field.inflate(-6.0), digits(17.0, theme::CYAN)),
        }
        self.show_copy_button(ui, button, invite);
    }

    pub fn show_copy_button(&mut self, ui: &mut Ui, button: Rect, link: &str) {
        self.copied.1 -= ui.elapsed();
        let label = if self.copied.1 > 0.0 { self.copied.0 } else { tr!("lobby-copy") };
        let copy = PageAction::Copy(link.into());
        if let Some(is_copied) = ui.action_button("copy", label, button, Tone::Plain, copy) {
            self.copied = (
                if is_copied { tr!("lobby-copied") } else { tr!("lobby-cannot-copy") },
                COPIED_SECONDS,
            );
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
            ui.picture.caption(tr!("lobby-scan"), words, style);
        } else {
            self.qr.draw(
                &mut ui.picture,
                invite,
                Rect { max: inner.max - Vec2::Y * 24.0, ..inner }.inflate(-4.0),
            );
            let style = style.within(inner.width());
            ui.picture.text(tr!("lobby-scan"), vec2(inner.center().x, inner.max.y - 12.0), style);
        }
    }
}

/// In a crowded room, who is next matters more than the link's letters.
fn news_of_the_night(room: &Room) -> Option<String> {
    let night = Some(&room.night).filter(|night| night.is_crowded())?;
    if let Some(tournament) =
        night.record.tournament.as_ref().filter(|tournament| tournament.is_running())
    {
        let pairing = night.roster.tables.get(room.place().table).and_then(|table| table.pairing);
        let next = up_next(&night.roster, tournament, pairing).map(|next| format!("  ·  {next}"));
        return Some(pairing_title(tournament, pairing) + &next.unwrap_or_default());
    }
    if night.champion == Some(None) {
        return Some(tr!("lobby-tournament-paused").into());
    }
    let queue: Vec<_> = night
        .roster
        .queue()
        .map(|person| shown_name(person.id, &person.name, person.is_bot))
        .collect();
    let (named, others) = queue.split_at(queue.len().min(NAMES_SHOWN));
    let others = (!others.is_empty()).then(|| format!("+{}", others.len()));
    let names = named.iter().cloned().chain(others).collect::<Vec<_>>().join("  ·  ");
    Some(if queue.is_empty() {
        tr!("lobby-queue-empty").into()
    } else {
        tr!("lobby-queue", names = names)
    })
}

pub fn show_dots(ui: &mut Ui, at: Vec2) {
    for dot in [-1.0, 0.0, 1.0] {
        let pulse = 0.55 + 0.45 * (ui.seconds() * 4.0 - dot).sin();
        ui.picture
            .draw(Shape::circle(at + Vec2::X * dot * 20.0, 5.0).fill(theme::PINK.alpha(pulse)));
    }
}
