//! A page of opponents, each standing on a button.

use crate::parts::prelude::*;

pub const PER_PAGE: usize = 12;
const ACROSS: usize = 4;
const GAP: f32 = 5.0;
#[rustfmt::skip]
const IDS: [&str; PER_PAGE] = [
    "place 1", "place 2", "place 3", "place 4", "place 5", "place 6",
    "place 7", "place 8", "place 9", "place 10", "place 11", "place 12",
];

#[derive(Default)]
pub struct Gallery([Figure; PER_PAGE]);

pub struct Portrait<'a> {
    pub name: String,
    /// With none, the place is waiting for someone.
    pub costume: Option<Costume<'a>>,
    /// A few characters for a corner.
    pub badge: (String, Rgba),
}

impl Gallery {
    /// Returns the place of one that has just been pressed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        portraits: &[Portrait],
        chosen: usize,
    ) -> Option<usize> {
        let row_count = PER_PAGE / ACROSS;
        let (mut rows, height) =
            (Rows::new(area, GAP), (area.height() + GAP) / row_count as f32 - GAP);
        let places = (0..row_count).flat_map(|_| columns(rows.top(height), ACROSS, GAP));
        let mut pressed = None;
        for (place, (card, figure)) in places.zip(&mut self.0).enumerate() {
            let Some(Portrait { name, costume, badge: (badge, color) }) = portraits.get(place)
            else {
                ui.picture.faded(0.4, |picture| well(picture, card));
                continue;
            };
            if ui.blank_button(
                IDS[place],
                &format!("{name} {badge}"),
                card,
                Tone::selected_if(place == chosen),
            ) {
                pressed = Some(place);
            }
            let (mut parts, size) =
                (Rows::new(card.inflate(-4.0), 1.0), (height * 0.125).clamp(12.0, 18.0));
            let style = caps(size + 1.0, if place == chosen { theme::TEXT } else { theme::MUTED });
            ui.picture.label(name, parts.bottom(size + 2.0).center(), card, style);
            if let Some(costume) = costume {
                figure.pose_for_portrait(costume.fighter, -1.0, None, ui.elapsed());
                draw_portrait(&mut ui.picture, figure, costume.without_halo(), parts.rest());
            } else {
                ui.picture.ornament(
                    "?",
                    parts.rest().center(),
                    display(height * 0.42).fading_down_to(theme::CYAN),
                );
            }
            let corner = vec2(card.max.x - 6.0, card.min.y + size * 0.5 + 5.0);
            if !badge.is_empty() {
                // It may lie over a weapon.
                let width = size * 0.46 * badge.len() as f32;
                let backing = Rect::from_center_size(
                    corner - vec2(width / 2.0, 0.0),
                    vec2(width + 6.0, size),
                );
                ui.picture
                    .draw(Shape::rounded(backing, 4.0).fill(theme::NIGHT.printed_as(Rgba::PAPER)));
                ui.picture.text(badge, corner, caps(size, *color).aligned(Align::Right));
            }
        }
        pressed
    }
}
