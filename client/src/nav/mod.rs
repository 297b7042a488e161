//! The way between screens. A screen names the next as a value, and knows nothing of how that is drawn.

mod bouts;
mod question;
mod rest;
mod routes;
mod stack;
mod transitions;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use clash_shared::room::RoomCode;

pub use bouts::{
    FightScreen, close_fight, close_local_fights, close_visits, is_match_at_stake, is_playing,
    play, resume, visit, way_back,
};
pub use question::{Question, ask_before_ending, ask_to_restart};
pub use routes::*;
pub use stack::{Screen, Screens, Top, back_to, close, on_top, open, opening};

use crate::{
    Frame,
    net::{self, Room},
    play::Bout,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Screens>()
        .init_resource::<Menu>()
        .add_plugins((transitions::plugin, rest::plugin));
}

pub trait AddScreen {
    /// Has `systems` draw `S` in each frame in which it is on top.
    fn add_screen<S: Screen, M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<S: Screen, M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(Update, systems.run_if(on_top::<S>).in_set(Frame::DrawScreen))
    }
}

/// Whether the player is in a fight or a room.
pub fn is_engaged(world: &World) -> bool {
    world.contains_resource::<Bout>() || world.contains_resource::<Room>()
}

/// Ends whatever is being played, leaves any room, and shows the first screen.
pub fn quit_to_menu(world: &mut World) {
    back_to::<MenuScreen>(world);
    net::leave(world);
    offer_room(world, None);
}

/// The same, at the player's own wish. If that leaves people in a room, the menu offers the way back to them.
pub fn walk_out(world: &mut World) {
    let room = world.get_resource::<Room>().filter(|room| room.has_company());
    let code = room.and_then(|room| room.code.clone()).filter(|code| !code.is_quick_match());
    quit_to_menu(world);
    offer_room(world, code);
}

fn offer_room(world: &mut World, code: Option<RoomCode>) {
    if let Some(menu) = world.resource_mut::<Screens>().get_mut::<MenuScreen>() {
        menu.last_room = code;
    }
}
