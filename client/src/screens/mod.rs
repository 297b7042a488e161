//! The screens that belong to no mode. None of them imports another: they meet only in `nav`.

mod about;
mod fight;
mod menu;
mod move_list;
mod packs;
mod pause;
mod question;
mod settings;
mod short_link;

use bevy::prelude::*;

pub use settings::{is_meant_as_backup, offer_backup};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        about::plugin,
        fight::plugin,
        menu::plugin,
        move_list::plugin,
        packs::plugin,
        pause::plugin,
        question::plugin,
        settings::plugin,
        short_link::plugin,
    ));
}
