//! One room: two seats, the signaling between them, and the agreement to start a match.

use axum::extract::ws::Message;
use clash_shared::room::{ClientMessage, MatchTerms, Refusal, Seat, ServerMessage};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest, PeerId};
use serde::Serialize;
use tokio::sync::mpsc;
use uuid::Uuid;

/// A socket's end of the queue to its client.
pub struct Member {
    id: PeerId,
    /// `None` once the queue has overflowed, which makes the socket close.
    outbox: Option<mpsc::Sender<Message>>,
    /// Whether it asked for the room protocol, or speaks plain matchbox.
    plays: bool,
    /// `None` until it has chosen.
    seat: Option<Seat>,
}

impl Member {
    pub fn new(outbox: mpsc::Sender<Message>, plays: bool) -> Self {
        Self { id: PeerId(Uuid::new_v4()), outbox: Some(outbox), plays, seat: None }
    }

    fn send(&mut self, message: &impl Serialize) {
        self.outbox.take_if(|outbox| outbox.try_send(as_text(message)).is_err());
    }

    fn tell(&mut self, message: &ServerMessage) {
        if self.plays {
            self.send(message);
        }
    }
}

pub fn as_text(message: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(message).expect("messages are plain data"))
}

#[derive(Default)]
pub struct Room {
    members: [Option<Member>; 2],
    matches_started: u16,
}

impl Room {
    pub fn is_empty(&self) -> bool {
        self.members.iter().all(Option::is_none)
    }

    /// Seats a member, greets it with `welcome` for that seat, and returns the seat.
    pub fn join(
        &mut self,
        mut member: Member,
        welcome: impl FnOnce(usize) -> ServerMessage,
    ) -> Result<usize, Refusal> {
        let seat = self.members.iter().position(Option::is_none).ok_or(Refusal::RoomFull)?;
        member.tell(&welcome(seat));
        member.send(&JsonPeerEvent::IdAssigned(member.id));
        if let Some(other) = &mut self.members[1 - seat] {
            other.send(&JsonPeerEvent::NewPeer(member.id));
        }
        self.members[seat] = Some(member);
        self.announce_seats();
        Ok(seat)
    }

    pub fn leave(&mut self, seat: usize) {
        if let Some(leaver) = self.members[seat].take()
            && let Some(other) = &mut self.members[1 - seat]
        {
            other.send(&JsonPeerEvent::PeerLeft(leaver.id));
            // Being ready was consent to fight that opponent, not the next to arrive.
            self.unready();
            self.announce_seats();
        }
    }

    /// Passes a signal to the other seat. One addressed to anyone else goes nowhere.
    pub fn signal(&mut self, seat: usize, request: JsonPeerRequest) {
        if let JsonPeerRequest::Signal { receiver, data } = request
            && let Some(sender) = self.members[seat].as_ref().map(|member| member.id)
            && let Some(other) =
                self.members[1 - seat].as_mut().filter(|other| other.id == receiver)
        {
            other.send(&JsonPeerEvent::Signal { sender, data });
        }
    }

    /// Acts on a player's message, and says whether a match started.
    pub fn hear(&mut self, seat: usize, message: ClientMessage) -> bool {
        let ClientMessage::Choose(choice) = message;
        if let Some(member) = &mut self.members[seat] {
            member.seat = Some(choice);
        }
        let started = self.start_if_ready();
        self.announce_seats();
        started
    }

    fn start_if_ready(&mut self) -> bool {
        let [Some(first @ Seat { ready: true, .. }), Some(second @ Seat { ready: true, .. })] =
            self.seats()
        else {
            return false;
        };
        self.matches_started = self.matches_started.wrapping_add(1);
        self.unready();
        self.tell_all(&ServerMessage::Start(MatchTerms {
            number: self.matches_started,
            seed: Uuid::new_v4().as_fields().0,
            fighters: [first.fighter, second.fighter],
        }));
        true
    }

    fn seats(&self) -> [Option<Seat>; 2] {
        self.members.each_ref().map(|member| member.as_ref()?.seat)
    }

    fn unready(&mut self) {
        for seat in self.members.iter_mut().flatten().filter_map(|member| member.seat.as_mut()) {
            seat.ready = false;
        }
    }

    fn announce_seats(&mut self) {
        self.tell_all(&ServerMessage::Seats(self.seats()));
    }

    fn tell_all(&mut self, message: &ServerMessage) {
        for member in self.members.iter_mut().flatten() {
            member.tell(message);
        }
    }
}
