//! The screens of a room.

mod invitation;
mod join;
mod lobby;
mod notice;
mod options;
mod rematch;

use bevy::prelude::*;
use clash_shared::room::{MatchOptions, Pick, Refusal, RoomCode, Seat};

pub use options::choose_delay;
pub use rematch::{draw_rematch, news};

use super::{Screen, Screens};
use crate::{
    Frame, modes,
    net::{Address, Destination, Room, Trouble},
    platform,
    play::Bout,
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((lobby::plugin, join::plugin, options::plugin, notice::plugin))
        .add_systems(Startup, accept_invitation)
        .add_systems(Update, keep_room_in_address.in_set(Frame::End));
}

pub fn open_new_room(world: &mut World, rooftop: bool) {
    enter(world, Destination::Room(RoomCode::from_random(platform::unguessable_bits())));
    world
        .resource_mut::<Room>()
        .opening_options
        .iter_mut()
        .for_each(|options| options.rooftop = rooftop);
}

/// Puts away a fight that is over, and stays in the room.
pub fn return_to_lobby(world: &mut World) {
    Bout::end(world);
    world.resource_mut::<Screens>().replace(&[Screen::Lobby]);
}

fn accept_invitation(world: &mut World) {
    match world.resource::<Address>().room() {
        Some(Ok(code)) => enter(world, Destination::Room(code)),
        Some(Err(_)) => notice::announce(world, Trouble::Refused(Refusal::BadCode)),
        None => {}
    }
}

fn enter(world: &mut World, destination: Destination) {
    world.resource_mut::<Screens>().replace(&[Screen::Lobby]);
    let settings = world.resource::<Settings>();
    let options = MatchOptions {
        delay_ticks: settings.input_delay.ticks(),
        ..MatchOptions::proposed(settings.rules())
    };
    modes::join_room(world, destination, pick(settings));
    world.resource_mut::<Room>().opening_options = Some(options);
}

fn pick(settings: &Settings) -> Pick {
    Pick { fighter: settings.fighter, name: settings.online_name.clone().into() }
}

/// What to call whoever is in a seat.
fn name_of<'a>(seat: &'a Seat, nameless: &'a str) -> &'a str {
    if seat.pick.name.is_empty() { nameless } else { &seat.pick.name }
}

/// Matches won by each, one's own first, once there are any.
fn set_score(room: &Room) -> Option<String> {
    let mut wins =
        room.lobby.seats.each_ref().map(|seat| seat.as_ref().map_or(0, |seat| seat.wins));
    wins.rotate_left(usize::from(room.lobby.your_seat == Some(1)));
    // A player who leaves takes their wins with them, and the rest would be half a score.
    let is_whole = room.lobby.seats.iter().all(Option::is_some);
    (is_whole && wins != [0, 0]).then(|| format!("SET {} – {}", wins[0], wins[1]))
}

/// So that a reload returns to it.
fn keep_room_in_address(room: Option<Res<Room>>, mut shown: Local<Option<Option<RoomCode>>>) {
    let code = room.and_then(|room| room.code.clone());
    if shown.as_ref() != Some(&code) {
        platform::show_room(code.as_ref().map(RoomCode::to_string));
        *shown = Some(code);
    }
}
