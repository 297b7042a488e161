//! What is being played. One value says so, and owns that mode's data.

pub mod arcade;
pub mod coach;
pub mod daily;
pub mod online;
pub mod replays;
pub mod rooftop;
pub mod training;
pub mod versus;

use bevy::prelude::*;
use clash_shared::{
    daily::Day,
    fight::{Fight, Setup},
    input::Input,
    room::Pick,
    ruleset::Ruleset,
};

use crate::{
    Frame,
    net::{self, Destination, OnlineMatch},
    play::{self, Bout, Source},
};
use arcade::ArcadeFight;
use coach::Attempt;
use replays::Viewer;
use training::TrainingRoom;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        play::stepping::plugin,
        training::plugin,
        rooftop::plugin,
        replays::plugin,
        arcade::plugin,
        daily::plugin,
        coach::plugin,
    ));
    // A match can start while its player is warming up.
    let go_online = |mut commands: Commands| commands.insert_resource(Mode::Online);
    app.add_systems(
        Update,
        go_online
            .run_if(resource_added::<OnlineMatch>)
            .after(Frame::Network)
            .before(Frame::Simulate),
    );
}

/// It is absent while nothing is being played.
#[derive(Resource)]
pub enum Mode {
    Versus,
    Training(Box<TrainingRoom>),
    /// In a room, between its matches too, unless the player is warming up or watching one of its replays.
    Online,
    /// On this device. Online, a run is a match like any other.
    Rooftop,
    /// Watched, or taken over.
    Replay(Box<Viewer>),
    Arcade(ArcadeFight),
    Daily(Day),
    /// One moment of a review.
    Drill(Box<Attempt>),
}

impl Mode {
    /// Whether it is a match or a run on this device, which has a result and is kept as a replay.
    pub fn is_local_contest(&self) -> bool {
        matches!(self, Self::Versus | Self::Rooftop | Self::Arcade(_) | Self::Daily(_))
    }

    /// The buttons that mean anything to the player.
    pub fn buttons(&self, rules: &Ruleset) -> Input {
        match self {
            Self::Daily(day) => rules.buttons - day.twist().banned_buttons(),
            _ => rules.buttons,
        }
    }

    /// Both sides' inputs for an offline fight's next tick, given those of its sources.
    pub fn inputs(&mut self, rules: &Ruleset, fight: &Fight, sourced: [Input; 2]) -> [Input; 2] {
        match self {
            Self::Training(room) => room.inputs(rules, fight, sourced[0]),
            Self::Drill(attempt) => attempt.inputs(fight, sourced),
            Self::Daily(_) => sourced.map(|input| input & self.buttons(rules)),
            _ => sourced,
        }
    }

    pub fn drill(&self) -> Option<&Attempt> {
        if let Self::Drill(attempt) = self { Some(attempt) } else { None }
    }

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

/// Puts away whatever is on screen, and stays in the room.
pub fn return_to_room(world: &mut World) {
    // A player's own match is kept, since the referee may still need its last inputs.
    if world.get_resource::<OnlineMatch>().is_some_and(|online| online.side.is_none()) {
        net::forget_match(world);
    }
    Bout::end(world);
    world.insert_resource(Mode::Online);
}

/// A player who is in a room stays in it.
fn begin_offline(world: &mut World, mode: Mode, setup: Setup, sources: [Source; 2]) {
    net::forget_match(world);
    Bout::end(world);
    play::begin_offline(world, setup, sources);
    world.insert_resource(mode);
}
