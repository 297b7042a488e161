//! One socket in a room, and its outbox of messages.

use std::sync::Arc;

use axum::extract::ws::Message;
use clash_shared::{
    referee::PublicKey,
    room::{Intent, Refusal, ServerMessage},
};
use matchbox_protocol::{JsonPeerEvent, PeerId};
use uuid::Uuid;

use crate::{
    ip_limits::Permit,
    rooms::outbox::{self, Latest, Optional, Outbox, OutboxReceiver, json_message},
};

/// What a client of the room protocol says about itself in the query string.
#[derive(Clone, Debug, Default)]
pub struct ClientInfo {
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
    pub(super) client_info: ClientInfo,
    /// Sent once the room has let them in.
    pub welcome: Option<Box<ServerMessage>>,
    /// `None` once the socket has gone.
    outbox: Option<Outbox>,
    /// Kept here and not with the socket, so that a held seat still counts against its address's
    /// limit.
    pub(crate) permit: Option<Arc<Permit>>,
}

impl Member {
    /// Also returns the receiving end of the outbox, which closes when the socket should close.
    pub fn new(client_info: ClientInfo) -> (Self, OutboxReceiver) {
        let (outbox, outbox_rx) = outbox::channel();
        let id = Uuid::new_v4();
        let (socket, peer, outbox) = (SocketId(id), PeerId(id), Some(outbox));
        let member = Self { socket, peer, client_info, welcome: None, outbox, permit: None };
        (member, outbox_rx)
    }

    pub fn socket(&self) -> SocketId {
        self.socket
    }

    /// Closes the socket, and tells the client why.
    pub(super) fn refuse(&self, refusal: Refusal) {
        self.outbox.iter().for_each(|outbox| outbox.refuse(refusal));
    }

    pub(super) fn send_welcome(&mut self) {
        if let Some((outbox, welcome)) = self.outbox.as_ref().zip(self.welcome.take()) {
            outbox.send_once(json_message(&welcome));
        }
    }

    pub(super) fn send_latest(&self, kind: Latest, message: Message) {
        if let Some(outbox) = &self.outbox {
            outbox.send_latest(kind, message);
        }
    }

    /// Returns whether the message was queued.
    pub(super) fn offer(&self, kind: Optional, message: Message) -> bool {
        self.outbox.as_ref().is_some_and(|outbox| outbox.offer(kind, message))
    }

    pub(super) fn send_peer_event(&self, event: &JsonPeerEvent) {
        self.outbox.iter().for_each(|outbox| outbox.send_peer_event(event));
    }

    pub(super) fn close_outbox(&mut self) {
        self.outbox = None;
    }
}
