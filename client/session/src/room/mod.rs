//! This player's place in a room, from connecting to leaving. The server's lobby is the only record
//! of who is ready and on what terms.

mod choices;
mod connection;
mod consent;
mod following;
mod measurement;
mod night;
mod paths;
mod retry;
mod table;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use clash_shared::{
    referee::SigningKey,
    room::{ClientMessage, HostCommand, Lobby, Pick, PlayerId, RoomCode, ServerMessage},
    ruleset::Ruleset,
};
use clash_wire::SharedWire;

pub use choices::Choices;
pub use connection::Trouble;
pub use consent::Consent;
pub use night::Night;

use crate::{MatchNews, OnlineMatch};
use connection::Connection;
use following::Following;
use paths::Paths;
use table::Table;

pub struct RoomClient {
    /// `None` for a stream, which is never told it.
    pub code: Option<RoomCode>,
    pub choices: Choices,
    pub night: Night,
    pub trouble: Option<Trouble>,
    identity: Identity,
    connection: Connection,
    table: Table,
    following: Following,
    paths: Paths,
    /// What is to be sent to the server. The driver empties it in every frame.
    outbox: Vec<ClientMessage>,
}

/// Who this player is to the room.
pub struct Identity {
    pub signing_key: SigningKey,
    /// The id that the device's key gives. A second tab with that key has a guest's id instead.
    pub id_of_key: Option<PlayerId>,
}

/// What a message from the server asks of the driver.
pub enum Event {
    /// `public_url` is where friends should open the game, if not where this player did.
    Welcomed { public_url: Option<String> },
    /// Somebody new has sat down in the other seat.
    OpponentArrived,
    /// This match is to be played or watched, in place of any other.
    MatchBegan(Box<OnlineMatch>),
    /// For [`OnlineMatch::hear`], of the match that began last.
    ForMatch(MatchNews),
    /// The referee has ruled on the table's match.
    MatchEnded,
}

impl RoomClient {
    pub fn new(code: Option<RoomCode>, pick: Pick, identity: Identity, wire: SharedWire) -> Self {
        Self {
            code,
            choices: Choices { pick, ..Choices::default() },
            night: Night::default(),
            trouble: None,
            identity,
            connection: Connection::Connecting,
            table: Table {
                lobby: None,
                with_packs: Arc::clone(Ruleset::newest()),
                opponent_left: false,
            },
            following: Following::default(),
            paths: Paths::new(wire),
            outbox: Vec::new(),
        }
    }

    pub fn handle(&mut self, message: ServerMessage) -> Vec<Event> {
        match message {
            ServerMessage::Welcome { public_url, .. } => {
                return vec![Event::Welcomed { public_url }];
            }
            ServerMessage::Lobby(lobby) => return self.receive_lobby(*lobby),
            ServerMessage::Inputs { number, stretch } => {
                return self.pass_on(number, MatchNews::Inputs(stretch));
            }
            ServerMessage::AlreadySubmitted { number, ticks } => {
                return self.pass_on(number, MatchNews::AlreadySubmitted(ticks));
            }
            ServerMessage::MissingInputs { number, chunk } => {
                self.wire().lock().receive_missing_inputs(number, &chunk);
            }
            ServerMessage::Waiting(cause) => self.connection = Connection::Entering(Some(cause)),
            ServerMessage::Knocking => self.connection = Connection::Knocking,
            ServerMessage::Refused(refusal) => self.fail(Trouble::Refused(refusal)),
            ServerMessage::Packs(packs) => self.receive_packs(&packs),
            ServerMessage::Roster(roster) => self.night.roster = roster.into(),
            ServerMessage::Record(record) => self.night.set_record(*record),
            ServerMessage::Emote { from, emote } => self.night.add_emote(from, emote),
            ServerMessage::Replay { text, .. } => self.night.replay = Some(text),
            ServerMessage::Night { number, night } => {
                self.night.past = Some((number, night.map(Arc::from)))
            }
            ServerMessage::Paired(_) | ServerMessage::Heartbeat => {}
        }
        Vec::new()
    }

    fn receive_lobby(&mut self, mut lobby: Lobby) -> Vec<Event> {
        self.keep_latest_options(&mut lobby);
        let mut events = Vec::new();
        let (last_opponent, last_match) = (self.opponent_id(), self.latest_match());
        self.table.replace_lobby(lobby, self.is_connected());
        if !self.is_new() {
            self.choices.opening_options = None;
        }
        if !self.is_connected() {
            self.connection = Connection::Inside;
            self.say_choices();
            events.push(Event::ForMatch(MatchNews::Reconnected));
        }
        if self.opponent_id().is_some_and(|id| Some(id) != last_opponent) {
            events.push(Event::OpponentArrived);
        }
        events.extend(self.follow_match(self.latest_match() != last_match));
        events
    }

    /// Returns whether to make a fresh attempt at a direct path.
    #[must_use]
    pub fn pass_time(&mut self, elapsed: Duration) -> bool {
        self.night.pass_time(elapsed);
        self.count_time_offline(elapsed);
        self.tend_paths(elapsed)
    }

    pub fn command(&mut self, command: HostCommand) {
        self.send(ClientMessage::Host(command));
    }

    /// Nothing is sent outside a lobby. Whatever still matters is said on entering one.
    pub fn send(&mut self, message: ClientMessage) {
        if self.is_connected() {
            self.outbox.push(message);
        }
    }

    pub fn take_outbox(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.outbox)
    }
}
