//! The player's own things that belong to no one mode: keys, packs, replays and a rating, and backups of everything.

pub mod backup;
mod career;
pub mod packs;
pub mod players;
mod replays;
mod roster;

use bevy::prelude::*;

pub use career::Career;
pub use replays::Library;
pub use roster::{Lineup, Roster};

use crate::store;

pub fn plugin(app: &mut App) {
    app.add_plugins((players::plugin, packs::plugin, career::plugin, backup::plugin));
    store::add::<replays::Replays>(app);
}
