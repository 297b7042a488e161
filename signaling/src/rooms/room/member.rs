//! One socket in a room, and its outbox of messages.

use std::sync::Arc;

use clash_shared::{
    referee::PublicKey,
    room::{Intent, Name, ServerMessage},
};
use matchbox_protocol::PeerId;
use uuid::Uuid;

use crate::{
    ip_limits::Permit,
    rooms::outbox::{self, Outbox, OutboxReceiver},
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
    /// The name to knock with, if the room is locked.
    pub knock: Option<Name>,
    /// A program is playing, and not a person.
    pub is_bot: bool,
    /// Names this client in its login for the built-in TURN server.
    pub turn_id: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SocketId(Uuid);

pub struct Member {
    pub(super) socket: SocketId,
    pub(super) outbox: Outbox,
    /// Sent once the room has let them in.
    pub welcome: Option<Box<ServerMessage>>,
    pub client: Client,
}

/// The part of a member that outlasts its socket, for as long as its place is held.
pub struct Client {
    pub(super) peer: PeerId,
    pub(super) info: ClientInfo,
    /// Makes a held place count against its address's limit.
    pub(crate) permit: Option<Arc<Permit>>,
}

impl Member {
    /// Also returns the receiving end of the outbox, which closes when the socket should close.
    pub fn new(info: ClientInfo) -> (Self, OutboxReceiver) {
        let (id, (outbox, outbox_rx)) = (Uuid::new_v4(), outbox::channel());
        let client = Client { peer: PeerId(id), info, permit: None };
        (Self { socket: SocketId(id), outbox, welcome: None, client }, outbox_rx)
    }

    pub fn socket(&self) -> SocketId {
        self.socket
    }
}
