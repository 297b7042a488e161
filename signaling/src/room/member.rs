//! One socket in a room, and its outbox of messages.

use std::sync::Arc;

use axum::extract::ws::Message;
use clash_shared::{
    referee::PublicKey,
    room::{Intent, ServerMessage},
};
use matchbox_protocol::{JsonPeerEvent, PeerId};
use uuid::Uuid;

use crate::{
    ip_limits::Permit,
    outbox::{self, Latest, Optional, Outbox, OutboxReceiver, json_message},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Protocol {
    /// Protocol 1: the players say who won.
    #[default]
    Reported,
    /// Protocol 2.
    Refereed,
}

/// What a client of the room protocol says about itself in the query string.
#[derive(Clone, Debug, Default)]
pub struct ClientInfo {
    pub protocol: Protocol,
    pub game_version: String,
    /// A secret that lets the client reclaim its seat. Without one, no seat is held for it.
    pub token: Option<String>,
    /// Changes when the page is reloaded, and stays the same when it only reconnects.
    pub page_id: Option<String>,
    /// A secret that says who the player is, from one visit to the next.
    pub player_key: Option<String>,
    /// The key has just been moved to this device, which takes the place of any other that is using it.
    pub takes_over: bool,
    pub public_key: Option<PublicKey>,
    /// The intent to start with. Somebody who returns to a held place keeps their old one.
    pub intent: Intent,
    /// Names this client in its login for the built-in TURN server.
    pub turn_id: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SocketId(Uuid);

pub struct Member {
    pub(super) socket: SocketId,
    pub(super) peer: PeerId,
    /// `None` for a plain matchbox client.
    pub(super) client_info: Option<ClientInfo>,
    /// `None` once the socket has gone.
    outbox: Option<Outbox>,
    /// Kept here and not with the socket, so that a held seat still counts against its address's
    /// limit.
    pub(crate) permit: Option<Arc<Permit>>,
}

impl Member {
    /// Also returns the receiving end of the outbox, which closes when the socket should close.
    pub fn new(client_info: Option<ClientInfo>) -> (Self, OutboxReceiver) {
        let (outbox, outbox_rx) = outbox::channel();
        let id = Uuid::new_v4();
        let (socket, peer, outbox) = (SocketId(id), PeerId(id), Some(outbox));
        let member = Self { socket, peer, client_info, outbox, permit: None };
        (member, outbox_rx)
    }

    pub fn socket(&self) -> SocketId {
        self.socket
    }

    /// Sends a welcome or a refusal.
    pub fn send_once(&self, message: &ServerMessage) {
        if let Some(outbox) = self.room_outbox() {
            outbox.send_once(json_message(message));
        }
    }

    pub(super) fn send_latest(&self, kind: Latest, message: Message) {
        if let Some(outbox) = self.room_outbox() {
            outbox.send_latest(kind, message);
        }
    }

    /// Returns whether the message was queued. Plain matchbox clients are offered nothing.
    pub(super) fn offer(&self, kind: Optional, message: Message) -> bool {
        self.room_outbox().is_some_and(|outbox| outbox.offer(kind, message))
    }

    pub(super) fn send_peer_event(&self, event: &JsonPeerEvent) {
        let Some(outbox) = &self.outbox else { return };
        let message = json_message(event);
        match event {
            JsonPeerEvent::IdAssigned(_) => outbox.send_once(message),
            JsonPeerEvent::Signal { .. } => drop(outbox.offer(Optional::Signal, message)),
            _ => drop(outbox.offer(Optional::PeerNotice, message)),
        }
    }

    pub(super) fn close_outbox(&mut self) {
        self.outbox = None;
    }

    fn room_outbox(&self) -> Option<&Outbox> {
        self.outbox.as_ref().filter(|_| self.client_info.is_some())
    }
}
