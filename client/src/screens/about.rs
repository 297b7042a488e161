//! What the game is, and the links that its host has given.

use crate::parts::prelude::*;

/// The server takes no more links than this.
const LINK_IDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub fn plugin(app: &mut App) {
    app.add_screen::<AboutScreen, _>(show_about);
}

fn show_about(mut commands: Commands, mut ui: Ui, address: Res<Address>) {
    let links = &address.links[..address.links.len().min(LINK_IDS.len())];
    let across = if ui.picture.size.x > 500.0 { 3 } else { 2 };
    let (text_height, button_rows) =
        (if across == 3 { 54.0 } else { 84.0 }, links.len().div_ceil(across) + 1);
    let height = 2.0 * (text_height + ui.gap()) + button_rows as f32 * (ROW_HEIGHT + ui.gap());
    let mut rows =
        ui.titled_dialog(concat!("CLASH CIRCUIT ", env!("CARGO_PKG_VERSION")), vec2(600.0, height));
    ui.picture.caption(tr!("about-story"), rows.top(text_height), prose(17.0, theme::TEXT));
    ui.picture.caption(tr!("about-credits"), rows.top(text_height), prose(14.0, theme::MUTED));
    for (links, ids) in links.chunks(across).zip(LINK_IDS.chunks(across)) {
        for ((area, link), id) in columns(rows.row(), links.len(), 8.0).zip(links).zip(ids) {
            let follow = PageAction::OpenLink(link.url.clone());
            ui.action_button(id, &link.label, area, Tone::Plain, follow);
        }
    }
    ui.focus.default_to("back");
    show_back(&mut commands, &mut ui, rows.row());
}
