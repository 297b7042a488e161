//! What several screens are made of.

pub mod cards;
pub mod clip;
pub mod list;
pub mod prelude;
pub mod study;
pub mod terms;
pub mod words;
pub mod work;

use clash_shared::requests::{CHAT_LIMIT_CHARS, MAX_LINK_BYTES};

use crate::{
    nav::{LongLink, close, open},
    net::Server,
    play::Offer,
    ui::{dismiss_toast, prelude::*},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<cards::Cards>().add_plugins((clip::plugin, study::plugin));
}

/// Writes a title over a line of details on a list's tile, as far as `right`.
pub fn draw_title(
    picture: &mut Picture,
    area: Rect,
    right: f32,
    title: &str,
    color: Rgba,
    details: &str,
) {
    let (left, y) = (area.min.x + 12.0, area.center().y);
    let fitted = |style: TextStyle| style.aligned(Align::Left).within(right - left - 8.0);
    if details.is_empty() {
        picture.text(title, vec2(left, y), fitted(caps(17.0, color)));
    } else {
        picture.text(title, vec2(left, y - 8.0), fitted(caps(17.0, color)));
        picture.text(details, vec2(left, y + 10.0), fitted(prose(13.0, theme::MUTED)));
    }
}

/// Shows BACK, which closes the screen.
pub fn show_back(commands: &mut Commands, ui: &mut Ui, area: Rect) {
    if ui.back_button(tr!("back"), area) {
        commands.queue(close);
    }
}

/// Shows an offer as a button, and carries it out if that is pressed.
pub fn show_offer(commands: &mut Commands, ui: &mut Ui, area: Rect, offer: Offer, tone: Tone) {
    if ui.button(offer.id, &offer.label, area, tone) {
        commands.queue(offer.act);
    }
}

/// Call it when a link has been copied. If that is too long for a chat, and the server could shorten it, that is offered.
pub fn offer_short_link(link: String) -> impl FnOnce(&mut World) + Send {
    move |world: &mut World| {
        if (CHAT_LIMIT_CHARS + 1..=MAX_LINK_BYTES).contains(&link.len())
            && world.resource::<Server>().is_there
        {
            dismiss_toast(world);
            open(world, LongLink { link, ..default() });
        }
    }
}
