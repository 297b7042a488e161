//! Moving a player to another device: showing the link on one, and accepting it on the other.

use crate::{
    library::players::{self, Player},
    modes::online::invitation::Invitation,
    net::{DamagedLink, KeyLink, PlayerKey},
    parts::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_screen::<KeyLinkScreen, _>(show_link);
}

pub struct KeyLinkScreen;

impl Screen for KeyLinkScreen {}

fn show_link(
    mut commands: Commands,
    mut ui: Ui,
    room: Res<Room>,
    key: Res<PlayerKey>,
    mut shown: Local<Invitation>,
) {
    let is_upright = ui.picture.size.y > ui.picture.size.x;
    let size = if is_upright { vec2(380.0, 450.0) } else { vec2(600.0, 290.0) };
    let mut rows = ui.titled_dialog(tr!("night-move-device"), size);
    let [back, copy] = split(rows.bottom(ROW_HEIGHT), 0.4);
    let [code, words] = if is_upright {
        let mut rows = Rows::new(rows.rest(), 8.0);
        let words = rows.bottom(110.0);
        [rows.rest(), words]
    } else {
        split(rows.rest(), 0.45)
    };
    ui.picture.caption(tr!("night-key-warning"), words, prose(17.0, theme::TEXT));
    if let Some((invite, room_code)) = room.invite.as_ref().zip(room.code.clone()) {
        let page = invite.split('?').next().unwrap_or(invite);
        let link = KeyLink { key: key.clone(), code: room_code, name: room.pick().name.clone() }
            .to_link(page);
        shown.qr.draw(&mut ui.picture, &link, code);
        shown.show_copy_button(&mut ui, copy, &link);
    }
    ui.focus.default_to("back");
    show_back(&mut commands, &mut ui, back);
}

/// Asks before accepting the key, since whoever made the link can play as that player too.
pub fn offer_key(world: &mut World, link: Result<KeyLink, DamagedLink>) {
    let Ok(KeyLink { key, code, name }) = link else {
        return ui::toast(world, tr!("night-key-damaged"));
    };
    if is_match_at_stake(world) {
        return ui::toast(world, tr!("night-key-later"));
    }
    let act = move |world: &mut World| {
        // A link from `clash-signaling hand-over` has no name in it.
        let own_name = || world.resource::<Settings>().online_name.clone().into();
        let name = if name.is_empty() { own_name() } else { name };
        let player = Player { key: key.secret().into(), name };
        if let Err(trouble) = players::switch_to(world, player.clone()) {
            ui::toast(world, trouble);
        }
        if players::current(world) == Some(player) {
            world.trigger(EnterRoom(code));
        }
    };
    let (title, consequence) = (tr!("night-key-title"), tr!("night-key-consequence"));
    open(world, Question::new(title, consequence, tr!("night-key-accept"), act));
}
