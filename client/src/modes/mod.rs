//! What can be played. Each mode is a folder, which holds its [`Mode`](crate::play::Mode), its screens and its files.

mod arcade;
mod coach;
mod daily;
mod links;
mod online;
mod replays;
mod rivals;
mod rooftop;
mod runs;
mod training;
mod versus;
mod workshop;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    // These are the menu's choices, in its order.
    app.add_plugins((
        versus::plugin,
        rivals::plugin,
        training::plugin,
        online::plugin,
        rooftop::plugin,
        arcade::plugin,
        daily::plugin,
    ));
    app.add_plugins((
        coach::plugin,
        links::plugin,
        replays::plugin,
        runs::plugin,
        workshop::plugin,
    ));
}
