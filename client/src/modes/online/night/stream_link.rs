//! The owner's stream link: making it, copying it and revoking it.

use clash_shared::room::HostCommand;

use super::ask_then;
use crate::parts::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_screen::<StreamLinkScreen, _>(show);
}

pub struct StreamLinkScreen;

impl Screen for StreamLinkScreen {}

fn show(mut commands: Commands, mut ui: Ui, mut room: ResMut<Room>) {
    let mut rows = ui.titled_dialog(tr!("stream-link"), vec2(500.0, 230.0));
    let ([back, revoke], main) =
        (split(rows.bottom(ROW_HEIGHT), 0.5), rows.bottom(ROW_HEIGHT + 6.0));
    ui.picture.caption(tr!("stream-about"), rows.rest(), prose(17.0, theme::TEXT));
    ui.announce(tr!("stream-about"));
    ui.focus.default_to("main");
    if let Some(link) = room.stream_link() {
        ui.copy_button(
            "main",
            main,
            Tone::Primary,
            link,
            [tr!("stream-copied"), tr!("link-not-copied")],
        );
        if ui.button("revoke", tr!("stream-revoke"), revoke, Tone::Plain) {
            let words = [
                tr!("stream-revoke-title"),
                tr!("stream-revoke-consequence"),
                tr!("stream-revoke"),
            ];
            commands.queue(ask_then(HostCommand::Stream(false), words));
        }
    } else if ui.button("main", tr!("stream-make"), main, Tone::Primary) {
        room.command(HostCommand::Stream(true));
    }
    show_back(&mut commands, &mut ui, back);
}
