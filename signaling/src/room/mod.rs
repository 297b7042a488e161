//! One room: who is in it, and what passes between them. It has no socket or clock of its own.

mod matches;
mod member;

use std::time::{Duration, Instant};

use axum::{body::Bytes, extract::ws::Message};
use clash_shared::room::{ClientMessage, Lobby, MatchOptions, Refusal, ServerMessage};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest};

pub use member::{Greeting, Member, SocketId, as_text};

use matches::Played;
use member::Player;

/// A phone may cut a page's sockets while its owner is off pasting the link.
const HOLD_WHEN_LOST: Duration = Duration::from_secs(300);
/// Time for a reload.
const HOLD_WHEN_UNLOADED: Duration = Duration::from_secs(30);

/// How a socket ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Lost,
    /// Its page was closed or reloaded, and any match with it.
    Unloaded,
    ForGood,
}

#[derive(Default)]
pub struct Room {
    players: [Option<Player>; 2],
    /// In the order that they get a free seat.
    spectators: Vec<Member>,
    /// Whether these two players have been told to open a direct connection.
    introduced: bool,
    /// Whether these two have started a match.
    fought: bool,
    options: MatchOptions,
    revision: u32,
    latest: Option<Played>,
}

impl Room {
    pub fn is_empty(&self) -> bool {
        self.members().next().is_none()
    }

    /// Gives a member back its seat, or a free one, or a place to watch from.
    pub fn join(
        &mut self,
        mut member: Member,
        max_spectators: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_same = |other: &Member| member.token().is_some() && other.token() == member.token();
        if self.members().any(|other| !is_same(other) && !other.can_meet(&member)) {
            return Err(Refusal::DifferentGame);
        }
        let own_seat = self.seat_where(is_same);
        self.spectators.retain(|other| !is_same(other));

        if let Some(seat) = own_seat {
            self.reseat(seat, member, now);
        } else if let Some(seat) = self.players.iter().position(Option::is_none) {
            member.send(&JsonPeerEvent::IdAssigned(member.peer));
            self.seat(seat, member, now);
        } else if member.greeting.is_some() && self.spectators.len() < max_spectators {
            member.send(&JsonPeerEvent::IdAssigned(member.peer));
            member.tell(&self.lobby(None, self.spectators.len() + 1));
            self.catch_up(&mut member);
            self.spectators.push(member);
            self.mention_spectators();
            return Ok(());
        } else {
            return Err(Refusal::RoomFull);
        }
        self.announce();
        Ok(())
    }

    pub fn depart(&mut self, socket: SocketId, departure: Departure, now: Instant) {
        let Some(seat) = self.seat_of(socket) else {
            self.spectators.retain(|spectator| spectator.socket != socket);
            return self.mention_spectators();
        };
        let player = self.player(seat);
        if departure == Departure::ForGood || player.member.token().is_none() {
            self.vacate(seat, now);
        } else {
            player.member.hang_up();
            player.ready = false;
            player.held_until = Some(now + HOLD_WHEN_LOST);
            if departure == Departure::Unloaded {
                player.held_until = Some(now + HOLD_WHEN_UNLOADED);
                self.forfeit(seat);
            }
        }
        self.announce();
    }

    /// Frees the seats that have been held long enough.
    pub fn expire(&mut self, now: Instant) {
        for seat in 0..2 {
            if self.players[seat]
                .as_ref()
                .and_then(|player| player.held_until)
                .is_some_and(|until| until <= now)
            {
                self.vacate(seat, now);
                self.announce();
            }
        }
    }

    /// Passes a signal to the other seat. One addressed to anyone else goes nowhere.
    pub fn signal(&mut self, socket: SocketId, request: JsonPeerRequest) {
        if let JsonPeerRequest::Signal { receiver, data } = request
            && let Some(seat) = self.seat_of(socket)
            && let sender = self.player(seat).member.peer
            && let Some(other) =
                self.players[1 - seat].as_mut().filter(|other| other.member.peer == receiver)
        {
            other.member.send(&JsonPeerEvent::Signal { sender, data });
        }
    }

    /// Passes game packets to the other seat, unread. They are lost if it is behind, as on UDP.
    pub fn relay(&mut self, socket: SocketId, frame: Bytes, now: Instant) {
        if let Some(seat) = self.seat_of(socket) {
            self.player(seat).heard_at = now;
            if let Some(other) = &self.players[1 - seat] {
                other.member.offer(Message::Binary(frame));
            }
        }
    }

    /// Acts on a member's message, and says whether a match started. All that a spectator can
    /// change is what they would pick, and whether they are here.
    pub fn hear(&mut self, socket: SocketId, message: ClientMessage, now: Instant) -> bool {
        match (self.seat_of(socket), message) {
            (_, ClientMessage::Leave) => self.depart(socket, Departure::ForGood, now),
            (Some(seat), message) => return self.hear_player(seat, message, now),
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

    fn seat(&mut self, seat: usize, member: Member, now: Instant) {
        self.players[seat] = Some(Player::new(member, now));
        self.players.iter_mut().flatten().for_each(|player| player.wins = 0);
        self.introduce(seat);
    }

    /// After a lost connection all goes on as it was. After a reload the match and the direct
    /// connection are gone.
    fn reseat(&mut self, seat: usize, mut member: Member, now: Instant) {
        if member.page().is_some() && member.page() == self.player(seat).member.page() {
            member.peer = self.player(seat).member.peer;
        } else {
            self.forfeit(seat);
            self.part_peers(seat);
        }
        member.send(&JsonPeerEvent::IdAssigned(member.peer));
        let player = self.player(seat);
        let mut before = std::mem::replace(&mut player.member, member);
        before.tell(&ServerMessage::Refused(Refusal::Replaced));
        player.member.pick = before.pick;
        (player.held_until, player.heard_at, player.ready) = (None, now, false);
        self.introduce(seat);
    }

    fn vacate(&mut self, seat: usize, now: Instant) {
        self.forfeit(seat);
        self.part_peers(seat);
        self.players[seat] = None;
        self.fought = false;
        // Being ready was consent to fight that opponent, not the next to arrive.
        self.ask_again(1 - seat);
        if !self.spectators.is_empty() {
            let next = self.spectators.remove(0);
            self.seat(seat, next, now);
        }
    }

    /// As matchbox has it: whoever was here first hears of the newcomer, and makes the offer.
    fn introduce(&mut self, newcomer: usize) {
        let peer = self.player(newcomer).member.peer;
        let other = self.players[1 - newcomer].as_mut().filter(|other| other.held_until.is_none());
        if let Some(other) = other.filter(|_| !self.introduced) {
            other.member.send(&JsonPeerEvent::NewPeer(peer));
            self.introduced = true;
        }
    }

    fn part_peers(&mut self, leaver: usize) {
        let peer = self.player(leaver).member.peer;
        if let Some(other) = self.players[1 - leaver].as_mut().filter(|_| self.introduced) {
            other.member.send(&JsonPeerEvent::PeerLeft(peer));
        }
        self.introduced = false;
    }

    fn announce(&mut self) {
        for seat in 0..2 {
            let lobby = self.lobby(Some(seat), self.spectators.len());
            self.players[seat].iter_mut().for_each(|player| player.member.tell(&lobby));
        }
        let lobby = self.lobby(None, self.spectators.len());
        self.spectators.iter_mut().for_each(|spectator| spectator.tell(&lobby));
    }

    /// However fast spectators come and go, news of them never fills a queue.
    fn mention_spectators(&self) {
        let lobby = |seat| as_text(&self.lobby(seat, self.spectators.len()));
        for (seat, player) in self.players.iter().enumerate() {
            player.iter().for_each(|player| player.member.offer(lobby(Some(seat))));
        }
        let lobby = lobby(None);
        self.spectators.iter().for_each(|spectator| spectator.offer(lobby.clone()));
    }

    fn lobby(&self, your_seat: Option<usize>, spectators: usize) -> ServerMessage {
        ServerMessage::Lobby(Lobby {
            your_seat,
            seats: self.players.each_ref().map(|player| player.as_ref()?.seat()),
            options: self.options,
            spectators,
            revision: self.revision,
            latest_match: self.latest.as_ref().map(|played| played.status),
        })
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
