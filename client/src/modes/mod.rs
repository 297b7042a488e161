//! What is being played. One value says so, and owns that mode's data.

pub mod replays;
pub mod rooftop;
mod stepping;
pub mod training;
pub mod versus;

use bevy::prelude::*;
use clash_shared::{fight::Setup, room::Pick};

use crate::{
    net::{self, Destination},
    play::{self, Bout, Source},
};
use replays::Viewer;
use training::TrainingRoom;

pub fn plugin(app: &mut App) {
    app.add_plugins((stepping::plugin, training::plugin, rooftop::plugin, replays::plugin));
}

/// It is absent while nothing is being played.
#[derive(Resource)]
pub enum Mode {
    Versus,
    Training(Box<TrainingRoom>),
    /// From entering a room until leaving it, between its matches too.
    Online,
    /// On this device. Online, a run is a match like any other.
    Rooftop,
    /// Watched, or taken over.
    Replay(Box<Viewer>),
}

impl Mode {
    pub fn is_online(&self) -> bool {
        matches!(self, Self::Online)
    }

    pub fn training(&self) -> Option<&TrainingRoom> {
        if let Self::Training(room) = self { Some(room) } else { None }
    }

    pub fn training_mut(&mut self) -> Option<&mut TrainingRoom> {
        if let Self::Training(room) = self { Some(room) } else { None }
    }

    pub fn viewer(&self) -> Option<&Viewer> {
        if let Self::Replay(viewer) = self { Some(viewer) } else { None }
    }

    pub fn viewer_mut(&mut self) -> Option<&mut Viewer> {
        if let Self::Replay(viewer) = self { Some(viewer) } else { None }
    }
}

/// Ends whatever is being played, and leaves any room.
pub fn end(world: &mut World) {
    net::leave(world);
    Bout::end(world);
    world.remove_resource::<Mode>();
}

pub fn join_room(world: &mut World, destination: Destination, pick: Pick) {
    end(world);
    net::join(world, destination, pick);
    world.insert_resource(Mode::Online);
}

fn begin_offline(world: &mut World, mode: Mode, setup: Setup, sources: [Source; 2]) {
    end(world);
    play::begin_offline(world, setup, sources);
    world.insert_resource(mode);
}
