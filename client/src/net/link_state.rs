//! What the link to the server knows and decides. It has no socket and no clock: `link.rs` tells it what
//! arrives and when a second has passed, and does what it says.

use clash_shared::room::{HEARTBEAT_SECONDS, Name, PlayerId, Refusal, RoomCode, ServerMessage};
use matchbox_socket::PeerEvent;
use serde::Deserialize;

/// Three heartbeats have been missed.
const SILENCE_LIMIT_SECONDS: u32 = 3 * HEARTBEAT_SECONDS;
/// While we send through the relay, the server answers twice a second. A match waits only ten
/// seconds for a player, so one whose network has changed must notice well before that.
const RELAYING_SILENCE_LIMIT_SECONDS: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Room(RoomCode),
    /// Whichever room the server pairs us into.
    QuickMatch,
    /// A locked room, whose owner is asked to let this name in.
    Knock(RoomCode, Name),
    /// The room that has this secret in its stream link.
    Stream(String),
}

impl Destination {
    pub fn code(&self) -> Option<&RoomCode> {
        if let Self::Room(code) | Self::Knock(code, _) = self { Some(code) } else { None }
    }
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Incoming {
    Room(ServerMessage),
    Matchbox(PeerEvent),
}

/// What to do about a socket that has closed, gone silent, or never opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterClose {
    /// The server refused us, and would again.
    Stop,
    /// Quick match has named a room, and closing is its ordinary end.
    GoToRoom,
    /// The socket went silent. A new one may well work, as after a change of network, so there is
    /// no wait.
    RetryAtOnce,
    Retry,
    /// A stream has not found its room, and may be waiting for days.
    RetryLater,
}

/// This state is kept across reconnections.
pub struct LinkState {
    destination: Destination,
    after_close: AfterClose,
    /// These are counted one by one and not read from a clock, so time in which the page was
    /// suspended does not count as the server's silence.
    silent_seconds: u32,
    /// Those of the silent seconds in which we sent game packets.
    unanswered_seconds: u32,
    opponent: Option<PlayerId>,
    has_unannounced_opponent: bool,
    /// Whether this socket has had a lobby, and how many before it had none.
    has_entered: bool,
    misses: u32,
}

impl LinkState {
    pub fn new(destination: Destination) -> Self {
        Self {
            destination,
            after_close: AfterClose::Retry,
            silent_seconds: 0,
            unanswered_seconds: 0,
            opponent: None,
            has_unannounced_opponent: false,
            has_entered: false,
            misses: 0,
        }
    }

    /// Where the next socket should go, relative to the server.
    pub fn path(&self) -> String {
        match &self.destination {
            Destination::Room(code) | Destination::Knock(code, _) => format!("ws/{code}"),
            Destination::Stream(secret) => format!("stream/{secret}/{}", self.misses),
            Destination::QuickMatch => "quick".into(),
        }
    }

    /// What a knock adds to the query.
    pub fn knock(&self) -> String {
        let Destination::Knock(_, name) = &self.destination else { return String::new() };
        name.bytes().fold("&knock=".into(), |query, byte| query + &format!("%{byte:02x}"))
    }

    fn is_stream(&self) -> bool {
        matches!(self.destination, Destination::Stream(_))
    }

    pub fn code(&self) -> Option<&RoomCode> {
        self.destination.code()
    }

    pub fn opponent(&self) -> Option<PlayerId> {
        self.opponent
    }

    pub fn hear_relayed_packet(&mut self) {
        (self.silent_seconds, self.unanswered_seconds) = (0, 0);
    }

    /// Returns the message if anything else has a use for it. A later server may say things that this
    /// version cannot read, and those are passed over.
    pub fn hear(&mut self, text: &str) -> Option<Incoming> {
        (self.silent_seconds, self.unanswered_seconds) = (0, 0);
        let incoming = serde_json::from_str(text).ok()?;
        match &incoming {
            Incoming::Room(ServerMessage::Heartbeat) => return None,
            Incoming::Room(ServerMessage::Paired(code)) => {
                self.destination = Destination::Room(code.clone());
                self.after_close = AfterClose::GoToRoom;
            }
            // Nobody is there to ask a stream to try again.
            Incoming::Room(ServerMessage::Refused(refusal))
                if *refusal == Refusal::Revoked || !self.is_stream() =>
            {
                self.after_close = AfterClose::Stop
            }
            Incoming::Room(ServerMessage::Lobby(lobby)) => {
                self.has_entered = true;
                let opponent = lobby.opponent().map(|seat| seat.id);
                self.has_unannounced_opponent |= opponent.is_some() && opponent != self.opponent;
                self.opponent = opponent;
            }
            _ => {}
        }
        Some(incoming)
    }

    /// True once for each opponent who sits down.
    pub fn take_arrival(&mut self) -> bool {
        std::mem::take(&mut self.has_unannounced_opponent)
    }

    /// Returns whether the socket is dead. One can die without closing, as when a phone changes
    /// network.
    pub fn count_second(&mut self, has_relayed: bool) -> bool {
        self.silent_seconds += 1;
        self.unanswered_seconds += u32::from(has_relayed);
        let is_dead = self.silent_seconds > SILENCE_LIMIT_SECONDS
            || self.unanswered_seconds > RELAYING_SILENCE_LIMIT_SECONDS;
        if is_dead && self.after_close == AfterClose::Retry {
            self.after_close = AfterClose::RetryAtOnce;
        }
        is_dead
    }

    pub fn close_socket(&mut self) -> AfterClose {
        (self.silent_seconds, self.unanswered_seconds) = (0, 0);
        let is_miss = !std::mem::take(&mut self.has_entered);
        self.misses = self.misses.wrapping_add(is_miss.into());
        match std::mem::replace(&mut self.after_close, AfterClose::Retry) {
            AfterClose::Retry if is_miss && self.is_stream() => AfterClose::RetryLater,
            next => next,
        }
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::room::{Lobby, Pick, Refusal, Seat};

    use super::*;

    fn hear(link: &mut LinkState, message: ServerMessage) -> bool {
        link.hear(&serde_json::to_string(&message).unwrap()).is_some()
    }

    fn seconds_until_dead(link: &mut LinkState) -> Option<u32> {
        (1..600).find(|_| link.count_second(false))
    }

    #[test]
    fn silence_is_noticed_within_15_seconds_of_the_last_message() {
        let link = &mut LinkState::new(Destination::QuickMatch);
        assert!(!hear(link, ServerMessage::Heartbeat));
        assert!(link.hear(r#"{"FromALaterVersion":1}"#).is_none());
        assert!((0..10).all(|_| !link.count_second(false)));
        link.hear_relayed_packet();
        assert_eq!(seconds_until_dead(link), Some(13));
        assert_eq!(
            [link.close_socket(), link.close_socket()],
            [AfterClose::RetryAtOnce, AfterClose::Retry]
        );
    }

    #[test]
    fn silence_is_noticed_within_3_seconds_while_packets_are_relayed() {
        let link = &mut LinkState::new(Destination::QuickMatch);
        assert!((0..4).all(|_| !link.count_second(false)));
        assert_eq!((1..600).find(|_| link.count_second(true)), Some(3));
    }

    #[test]
    fn a_pairing_leads_to_its_room_at_once_and_a_later_loss_returns_there() {
        let link = &mut LinkState::new(Destination::QuickMatch);
        assert_eq!(link.path(), "quick");
        assert!(hear(link, ServerMessage::Paired("ABCD".parse().unwrap())));
        assert_eq!(
            [link.close_socket(), link.close_socket()],
            [AfterClose::GoToRoom, AfterClose::Retry]
        );
        assert_eq!(link.path(), "ws/ABCD");
    }

    #[test]
    fn a_refusal_is_passed_on_and_not_retried() {
        let link = &mut LinkState::new(Destination::QuickMatch);
        assert!(hear(link, ServerMessage::Refused(Refusal::RoomFull)));
        assert_eq!(link.close_socket(), AfterClose::Stop);
    }

    #[test]
    fn each_opponent_is_announced_once_even_across_a_reconnection() {
        let link = &mut LinkState::new(Destination::QuickMatch);
        let arrivals = [false, true, true, false, true].map(|has_opponent| {
            link.close_socket();
            let id = PlayerId::of_secret("Bo");
            let seat = Seat {
                is_bot: false,
                pick: Pick::default(),
                ready: false,
                away: false,
                wins: 0,
                id,
            };
            let seats = [None, has_opponent.then_some(seat)];
            let lobby = Lobby { your_seat: Some(0), seats, ..Lobby::default() };
            hear(link, ServerMessage::Lobby(Box::new(lobby)));
            link.take_arrival()
        });
        assert_eq!(arrivals, [false, true, false, false, true]);
    }
}
