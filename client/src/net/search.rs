//! The wait for a quick match. It is in no room, so the player can do anything offline meanwhile.

use bevy::prelude::*;
use clash_shared::room::{Refusal, RoomCode, ServerMessage};

use super::{Destination, OpenedLink, link::LinkEvent};

/// It is a resource for as long as the player is looking.
#[derive(Resource)]
pub struct Search {
    opened: OpenedLink,
    /// The server cannot be reached just now, and the link is trying again.
    pub is_cut_off: bool,
}

impl Search {
    pub fn begin(world: &mut World) {
        let opened = OpenedLink::open(world, Destination::QuickMatch);
        world.insert_resource(Self { opened, is_cut_off: false });
    }

    /// Gives the room to which an opponent is going too, once there is one.
    pub fn poll(&mut self) -> Option<Result<RoomCode, Refusal>> {
        loop {
            match self.opened.link.poll()? {
                LinkEvent::Server(ServerMessage::Paired(code)) => return Some(Ok(code)),
                LinkEvent::Server(ServerMessage::Refused(refusal)) => return Some(Err(refusal)),
                event => self.is_cut_off = matches!(event, LinkEvent::Down | LinkEvent::Blocked),
            }
        }
    }

    /// Its link has gone on to that room already.
    pub fn into_link(self, code: RoomCode) -> OpenedLink {
        OpenedLink { destination: Destination::Room(code), ..self.opened }
    }
}
