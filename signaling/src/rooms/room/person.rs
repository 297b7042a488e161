//! Somebody in a room. They keep their place for a while when their socket goes.

use std::time::Instant;

use clash_shared::{
    room::{Intent, Match, Name, Pick, PlayerId},
    ruleset::{Id, Pack},
};

use super::{ClientInfo, Member, SocketId, connection::Connection, views::Sent};

pub struct Person {
    pub id: PlayerId,
    /// Hashes of the token and the page that they last came with, which are safe to store.
    pub token: Option<PlayerId>,
    pub page: Option<PlayerId>,
    /// The page that a reload replaced. A socket from it is one that the browser has abandoned.
    pub former_page: Option<PlayerId>,
    pub connection: Connection,
    /// As their latest socket said.
    pub is_bot: bool,
    /// They were in the room when it was saved.
    pub is_restored: bool,
    /// They have not been heard since an outage, so being away is not known to be their own doing.
    pub is_cut_off: bool,
    /// `None` until they have picked a fighter.
    pub pick: Option<Pick>,
    /// The last pack that they sent.
    pub pack: Option<Pack>,
    /// The player-made opponent that they were last asked to agree to.
    pub opposing_pack: Option<Id>,
    pub intent: Intent,
    pub was_skipped: bool,
    /// From [`super::Room::next_arrival`]: when they entered, and when they last connected or sat down.
    pub entered: u64,
    pub arrived: u64,
    pub sets_in_a_row: u32,
    pub last_emote_at: Option<Instant>,
    pub ready: bool,
    pub ping_ms: Option<u16>,
    /// A `Ready` that quotes an earlier revision agreed to different terms, and is ignored.
    pub min_ready_revision: u32,
    /// The table that they sit at or watch.
    pub table: usize,
    pub own_match: Option<Box<Match>>,
    pub sent: Sent,
}

impl Person {
    pub fn new(id: PlayerId, intent: Intent, entered: u64, now: Instant) -> Self {
        Self {
            id,
            token: None,
            page: None,
            former_page: None,
            connection: Connection::Awaited { since: now },
            is_bot: false,
            is_restored: false,
            is_cut_off: false,
            pick: None,
            pack: None,
            opposing_pack: None,
            intent,
            was_skipped: false,
            entered,
            arrived: entered,
            sets_in_a_row: 0,
            last_emote_at: None,
            ready: false,
            ping_ms: None,
            min_ready_revision: 0,
            table: 0,
            own_match: None,
            sent: Sent::default(),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.socket().is_some()
    }

    /// Whether they are connected, and want to play.
    pub fn is_present(&self) -> bool {
        self.is_connected() && self.intent.is_to_play()
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.connection, Connection::Awaited { .. })
    }

    /// `None` unless they are connected.
    pub fn socket(&self) -> Option<&Member> {
        if let Connection::Open { member, .. } = &self.connection { Some(member) } else { None }
    }

    pub fn has_socket(&self, socket: SocketId) -> bool {
        self.socket().is_some_and(|member| member.socket == socket)
    }

    pub fn client_info(&self) -> Option<&ClientInfo> {
        self.connection.client().map(|client| &client.info)
    }

    pub fn look_at(&mut self, table: usize) {
        (self.table, self.sent.input_ticks) = (table, 0);
    }

    pub fn name(&self) -> Name {
        self.pick.as_ref().map(|pick| pick.name.clone()).unwrap_or_default()
    }
}
