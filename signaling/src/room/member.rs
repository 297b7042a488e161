//! A player or spectator in a room, and the outbox of messages for their socket.

use std::time::Instant;

use axum::extract::ws::Message;
use clash_shared::room::{Pick, Seat, ServerMessage};
use matchbox_protocol::PeerId;
use serde::Serialize;
use tokio::sync::mpsc;
use uuid::Uuid;

use crate::ip_limits::Permit;

/// A client that falls this many messages behind is disconnected.
const OUTBOX_MESSAGES: usize = 128;

/// What a client of the room protocol says about itself in the query string.
#[derive(Clone, Debug, Default)]
pub struct ClientInfo {
    pub game_version: String,
    /// A secret that lets the client reclaim its seat. Without one, no seat is held for it.
    pub token: Option<String>,
    /// Changes when the page is reloaded, and stays the same when it only reconnects.
    pub page_id: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SocketId(Uuid);

pub struct Member {
    pub(super) socket: SocketId,
    pub(super) peer: PeerId,
    /// `None` for a plain matchbox client.
    pub(super) client_info: Option<ClientInfo>,
    /// `None` until the member has picked a fighter.
    pub(super) pick: Option<Pick>,
    /// `None` once the outbox has overflowed or the socket has gone.
    outbox: Option<mpsc::Sender<Message>>,
    /// Kept here and not with the socket, so that a held seat still counts against its address's
    /// limit.
    _permit: Option<Permit>,
}

impl Member {
    /// Also returns the receiving end of the outbox, which closes when the socket should close.
    pub fn new(
        client_info: Option<ClientInfo>,
        permit: Option<Permit>,
    ) -> (Self, mpsc::Receiver<Message>) {
        let (outbox, outbox_rx) = mpsc::channel(OUTBOX_MESSAGES);
        let id = Uuid::new_v4();
        let (socket, peer, outbox) = (SocketId(id), PeerId(id), Some(outbox));
        (Self { socket, peer, client_info, pick: None, outbox, _permit: permit }, outbox_rx)
    }

    pub fn socket(&self) -> SocketId {
        self.socket
    }

    pub(super) fn token(&self) -> Option<&str> {
        self.client_info.as_ref()?.token.as_deref()
    }

    pub(super) fn page_id(&self) -> Option<&str> {
        self.client_info.as_ref()?.page_id.as_deref()
    }

    /// A plain matchbox client has no game version, so it may share a room with anyone.
    pub(super) fn is_compatible_with(&self, other: &Self) -> bool {
        let infos = self.client_info.as_ref().zip(other.client_info.as_ref());
        infos.is_none_or(|(own, other)| own.game_version == other.game_version)
    }

    pub(super) fn send_json(&mut self, message: &impl Serialize) {
        self.outbox.take_if(|outbox| {
            let overflows = outbox.capacity() == 1;
            let message = if overflows { Message::Close(None) } else { json_message(message) };
            outbox.try_send(message).is_err() || overflows
        });
    }

    pub fn send_room_message(&mut self, message: &ServerMessage) {
        if self.client_info.is_some() {
            self.send_json(message);
        }
    }

    /// Sends a message that is safe to lose, and only while the outbox is less than half full.
    /// Other clients therefore cannot overflow the outbox with such messages.
    pub(super) fn send_droppable(&self, message: Message) {
        if let Some(outbox) = self.outbox.as_ref().filter(|_| self.client_info.is_some())
            && outbox.capacity() > OUTBOX_MESSAGES / 2
        {
            outbox.try_send(message).ok();
        }
    }

    pub(super) fn close_outbox(&mut self) {
        self.outbox = None;
    }
}

pub fn json_message(message: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(message).expect("messages are plain data"))
}

/// A member with a seat.
pub(super) struct Player {
    pub member: Member,
    /// When the seat will be freed. It is set only while the player has no socket.
    pub held_until: Option<Instant>,
    /// When the game last sent a message. Pongs do not count, because the browser sends those by
    /// itself.
    pub last_received_at: Instant,
    pub ready: bool,
    pub ping_ms: Option<u16>,
    /// A `Ready` that quotes an earlier revision agreed to different terms, and is ignored.
    pub min_ready_revision: u32,
    pub wins: u16,
}

impl Player {
    pub fn new(member: Member, now: Instant) -> Self {
        let (held_until, ping_ms) = (None, None);
        Self {
            member,
            held_until,
            last_received_at: now,
            ready: false,
            ping_ms,
            min_ready_revision: 0,
            wins: 0,
        }
    }

    pub fn to_seat(&self) -> Option<Seat> {
        let (pick, away) = (self.member.pick.clone()?, self.held_until.is_some());
        Some(Seat { pick, ready: self.ready, away, wins: self.wins })
    }
}
