//! One room: its members, and the messages between them. It has no socket or clock of its own.

mod matches;
mod member;

use std::time::{Duration, Instant};

use axum::{body::Bytes, extract::ws::Message};
use clash_shared::room::{ClientMessage, Lobby, MatchOptions, Refusal, ServerMessage};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest};

pub use member::{ClientInfo, Member, SocketId, json_message};

use matches::MatchRecord;
use member::Player;

/// How long a seat is held after a lost connection. A phone may close a page's sockets while its
/// owner is in another app, pasting the invitation.
const HOLD_WHEN_LOST: Duration = Duration::from_secs(300);
/// How long a seat is held after its page has unloaded, which is enough for a reload.
const HOLD_WHEN_UNLOADED: Duration = Duration::from_secs(30);

/// Why a socket left its room. This decides whether its seat is held, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    ConnectionLost,
    /// The page was closed or reloaded, so any match that it was playing is gone.
    PageUnloaded,
    Permanent,
}

#[derive(Default)]
pub struct Room {
    players: [Option<Player>; 2],
    /// In the order that they get a free seat.
    spectators: Vec<Member>,
    /// Whether these two players have been told to open a direct connection.
    peers_introduced: bool,
    /// Whether the two seated players have started a match against each other.
    has_played: bool,
    options: MatchOptions,
    revision: u32,
    latest_match: Option<MatchRecord>,
}

impl Room {
    pub fn is_empty(&self) -> bool {
        self.members().next().is_none()
    }

    /// Gives a member the seat that its token claims, or else a free seat, or else makes it a
    /// spectator.
    pub fn join(
        &mut self,
        mut member: Member,
        max_spectators: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_same = |other: &Member| member.token().is_some() && other.token() == member.token();
        if self.members().any(|other| !is_same(other) && !other.is_compatible_with(&member)) {
            return Err(Refusal::DifferentGame);
        }
        let own_seat = self.seat_where(is_same);
        self.spectators.retain(|other| !is_same(other));

        if let Some(seat) = own_seat {
            self.reclaim_seat(seat, member, now);
        } else if let Some(seat) = self.players.iter().position(Option::is_none) {
            member.send_json(&JsonPeerEvent::IdAssigned(member.peer));
            self.assign_seat(seat, member, now);
        } else if member.client_info.is_some() && self.spectators.len() < max_spectators {
            member.send_json(&JsonPeerEvent::IdAssigned(member.peer));
            member.send_room_message(&self.lobby(None, self.spectators.len() + 1));
            self.send_inputs_so_far(&mut member);
            self.spectators.push(member);
            self.broadcast_spectator_count();
            return Ok(());
        } else {
            return Err(Refusal::RoomFull);
        }
        self.broadcast_lobby();
        Ok(())
    }

    pub fn leave(&mut self, socket: SocketId, leave_reason: LeaveReason, now: Instant) {
        let Some(seat) = self.seat_of(socket) else {
            self.spectators.retain(|spectator| spectator.socket != socket);
            return self.broadcast_spectator_count();
        };
        let player = self.player(seat);
        if leave_reason == LeaveReason::Permanent || player.member.token().is_none() {
            self.vacate_seat(seat, now);
        } else {
            player.member.close_outbox();
            player.ready = false;
            player.held_until = Some(now + HOLD_WHEN_LOST);
            if leave_reason == LeaveReason::PageUnloaded {
                player.held_until = Some(now + HOLD_WHEN_UNLOADED);
                self.forfeit(seat);
            }
        }
        self.broadcast_lobby();
    }

    /// Frees the held seats whose time has run out.
    pub fn expire_held_seats(&mut self, now: Instant) {
        for seat in 0..2 {
            if self.players[seat]
                .as_ref()
                .and_then(|player| player.held_until)
                .is_some_and(|until| until <= now)
            {
                self.vacate_seat(seat, now);
                self.broadcast_lobby();
            }
        }
    }

    /// Forwards a WebRTC signal to the other player. A signal addressed to anyone else is dropped.
    pub fn forward_signal(&mut self, socket: SocketId, request: JsonPeerRequest) {
        if let JsonPeerRequest::Signal { receiver, data } = request
            && let Some(seat) = self.seat_of(socket)
            && let sender = self.player(seat).member.peer
            && let Some(other) =
                self.players[1 - seat].as_mut().filter(|other| other.member.peer == receiver)
        {
            other.member.send_json(&JsonPeerEvent::Signal { sender, data });
        }
    }

    /// Forwards game packets to the other player without parsing them. If that player is reading
    /// too slowly they are dropped, as they would be on UDP.
    pub fn relay(&mut self, socket: SocketId, frame: Bytes, now: Instant) {
        if let Some(seat) = self.seat_of(socket) {
            self.player(seat).last_received_at = now;
            if let Some(other) = &self.players[1 - seat] {
                other.member.send_droppable(Message::Binary(frame));
            }
        }
    }

    /// Handles a member's message, and returns whether a match started. A spectator can only change
    /// their pick or leave.
    pub fn handle_message(
        &mut self,
        socket: SocketId,
        message: ClientMessage,
        now: Instant,
    ) -> bool {
        match (self.seat_of(socket), message) {
            (_, ClientMessage::Leave) => self.leave(socket, LeaveReason::Permanent, now),
            (Some(seat), message) => return self.handle_player_message(seat, message, now),
            (None, ClientMessage::Pick(pick)) => {
                if let Some(spectator) =
                    self.spectators.iter_mut().find(|member| member.socket == socket)
                {
                    spectator.pick = Some(pick);
                }
            }
            (None, _) => {}
        }
        false
    }

    fn assign_seat(&mut self, seat: usize, member: Member, now: Instant) {
        self.players[seat] = Some(Player::new(member, now));
        self.players.iter_mut().flatten().for_each(|player| player.wins = 0);
        self.send_new_peer(seat);
    }

    /// If the same page reconnects, the match and the direct connection continue. A reloaded page
    /// has lost both, so it forfeits and counts as a new peer.
    fn reclaim_seat(&mut self, seat: usize, mut member: Member, now: Instant) {
        if member.page_id().is_some() && member.page_id() == self.player(seat).member.page_id() {
            member.peer = self.player(seat).member.peer;
        } else {
            self.forfeit(seat);
            self.send_peer_left(seat);
        }
        member.send_json(&JsonPeerEvent::IdAssigned(member.peer));
        let player = self.player(seat);
        let mut previous = std::mem::replace(&mut player.member, member);
        previous.send_room_message(&ServerMessage::Refused(Refusal::Replaced));
        player.member.pick = previous.pick;
        (player.held_until, player.last_received_at, player.ready) = (None, now, false);
        self.send_new_peer(seat);
    }

    fn vacate_seat(&mut self, seat: usize, now: Instant) {
        self.forfeit(seat);
        self.send_peer_left(seat);
        self.players[seat] = None;
        self.has_played = false;
        // Being ready was consent to fight that opponent, not the next to arrive.
        self.reset_ready(1 - seat);
        if !self.spectators.is_empty() {
            let next = self.spectators.remove(0);
            self.assign_seat(seat, next, now);
        }
    }

    /// Follows the matchbox protocol: the player who was here first is told of the newcomer, and
    /// makes the WebRTC offer.
    fn send_new_peer(&mut self, newcomer: usize) {
        let peer = self.player(newcomer).member.peer;
        let other = self.players[1 - newcomer].as_mut().filter(|other| other.held_until.is_none());
        if let Some(other) = other.filter(|_| !self.peers_introduced) {
            other.member.send_json(&JsonPeerEvent::NewPeer(peer));
            self.peers_introduced = true;
        }
    }

    fn send_peer_left(&mut self, leaver: usize) {
        let peer = self.player(leaver).member.peer;
        if let Some(other) = self.players[1 - leaver].as_mut().filter(|_| self.peers_introduced) {
            other.member.send_json(&JsonPeerEvent::PeerLeft(peer));
        }
        self.peers_introduced = false;
    }

    fn broadcast_lobby(&mut self) {
        for seat in 0..2 {
            let lobby = self.lobby(Some(seat), self.spectators.len());
            self.players[seat]
                .iter_mut()
                .for_each(|player| player.member.send_room_message(&lobby));
        }
        let lobby = self.lobby(None, self.spectators.len());
        self.spectators.iter_mut().for_each(|spectator| spectator.send_room_message(&lobby));
    }

    /// These updates are droppable, so that spectators who join and leave quickly cannot overflow
    /// anyone's outbox.
    fn broadcast_spectator_count(&self) {
        let lobby = |seat| json_message(&self.lobby(seat, self.spectators.len()));
        for (seat, player) in self.players.iter().enumerate() {
            player.iter().for_each(|player| player.member.send_droppable(lobby(Some(seat))));
        }
        let lobby = lobby(None);
        self.spectators.iter().for_each(|spectator| spectator.send_droppable(lobby.clone()));
    }

    fn lobby(&self, your_seat: Option<usize>, spectators: usize) -> ServerMessage {
        ServerMessage::Lobby(Box::new(Lobby {
            your_seat,
            seats: self.players.each_ref().map(|player| player.as_ref()?.to_seat()),
            options: self.options,
            spectators,
            revision: self.revision,
            latest_match: self.latest_match.as_ref().map(|record| record.status),
        }))
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        self.players.iter().flatten().map(|player| &player.member).chain(&self.spectators)
    }

    fn seat_of(&self, socket: SocketId) -> Option<usize> {
        self.seat_where(|member| member.socket == socket)
    }

    fn seat_where(&self, test: impl Fn(&Member) -> bool) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.as_ref().is_some_and(|player| test(&player.member)))
    }

    fn player(&mut self, seat: usize) -> &mut Player {
        self.players[seat].as_mut().expect("the seat was found taken")
    }
}
