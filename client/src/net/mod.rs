//! Online play: the room on the server, the wire to the opponent, and rollback over it.

mod address;
mod link;
mod rollback;
mod room;
mod signaller;
mod wire;

use bevy::prelude::*;

pub use address::Address;
pub use link::SocketMessage;
pub use room::{NetReport, Room, Trouble};

pub fn plugin(app: &mut App) {
    app.add_plugins((room::plugin, rollback::plugin));
}

/// Leaves the room, and any match in it.
pub fn leave(world: &mut World) {
    rollback::stop(world);
    world.remove_resource::<Room>();
}
