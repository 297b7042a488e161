//! Plain matchbox signaling, for two peers in a room.
//!
//! These rooms are apart from the game's, even under the same code. Such a peer cannot press READY
//! or be kept out by a lock, so it must never meet a player.

use std::{collections::HashMap, sync::Mutex};

use axum::extract::ws::Message;
use clash_shared::room::{Refusal, RoomCode};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest, PeerId};
use uuid::Uuid;

use super::socket::{Admission, SocketHandler};
use crate::{
    ip_limits::Permit,
    lock,
    rooms::outbox::{self, Outbox},
};

pub struct MatchboxRooms {
    max_rooms: usize,
    rooms: Mutex<HashMap<RoomCode, Vec<(PeerId, Outbox)>>>,
}

/// A socket's place in a room. Dropping it tells the other peer.
struct Peer<'a> {
    rooms: &'a MatchboxRooms,
    code: RoomCode,
    id: PeerId,
    _permit: Permit,
}

impl MatchboxRooms {
    pub fn new(max_rooms: usize) -> Self {
        Self { max_rooms, rooms: Mutex::default() }
    }

    /// The peer who was there first is told of the newcomer, and makes the WebRTC offer.
    pub fn join(&self, code: RoomCode, permit: Permit) -> Admission<'_> {
        let mut rooms = lock(&self.rooms);
        if rooms.len() >= self.max_rooms && !rooms.contains_key(&code) {
            return Err(Refusal::ServerFull);
        }
        let peers = rooms.entry(code.clone()).or_default();
        if peers.len() == 2 {
            return Err(Refusal::RoomFull);
        }
        let (id, (outbox, outbox_rx)) = (PeerId(Uuid::new_v4()), outbox::channel());
        outbox.send_peer_event(&JsonPeerEvent::IdAssigned(id));
        peers.iter().for_each(|(_, first)| first.send_peer_event(&JsonPeerEvent::NewPeer(id)));
        peers.push((id, outbox));
        Ok((Box::new(Peer { rooms: self, code, id, _permit: permit }), outbox_rx))
    }

    pub fn room_and_socket_counts(&self) -> (usize, usize) {
        let rooms = lock(&self.rooms);
        (rooms.len(), rooms.values().map(Vec::len).sum())
    }
}

impl SocketHandler for Peer<'_> {
    fn on_message(&mut self, message: Message) -> Result<(), Refusal> {
        let Message::Text(text) = message else { return Ok(()) };
        let request = serde_json::from_str(&text).or(Err(Refusal::BadMessage))?;
        if let JsonPeerRequest::Signal { receiver, data } = request
            && receiver != self.id
            && let Some((_, outbox)) =
                lock(&self.rooms.rooms)[&self.code].iter().find(|(id, _)| *id == receiver)
        {
            outbox.send_peer_event(&JsonPeerEvent::Signal { sender: self.id, data });
        }
        Ok(())
    }
}

impl Drop for Peer<'_> {
    fn drop(&mut self) {
        let mut rooms = lock(&self.rooms.rooms);
        let Some(peers) = rooms.get_mut(&self.code) else { return };
        peers.retain(|(id, _)| *id != self.id);
        match peers.first() {
            Some((_, other)) => other.send_peer_event(&JsonPeerEvent::PeerLeft(self.id)),
            None => drop(rooms.remove(&self.code)),
        }
    }
}
