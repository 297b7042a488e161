//! This player's place in a room, from connecting to leaving. The server's lobby is the only record
//! of who is ready and on what terms. This has no socket and no clock: `systems.rs` drives it.

use std::time::Duration;

use bevy::prelude::*;
use clash_shared::room::{
    ClientMessage, Ending, Lobby, MatchOptions, MatchTerms, Pick, Refusal, RoomCode, Seat,
};

use super::Destination;

/// How long the server may be gone, outside a match. A match does not need it.
const OFFLINE_LIMIT: Duration = Duration::from_secs(30);

/// Why there is no staying in the room. Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Refused(Refusal),
    #[error("The server is unreachable. Check your connection, and that the server is running.")]
    Unreachable,
    #[error("The connection to the server was lost.")]
    ServerLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Connection {
    /// The server has never answered.
    Connecting,
    /// A socket is open, and there is no lobby on it yet.
    Entering,
    Inside,
    Lost,
}

#[derive(Resource)]
pub struct Room {
    /// `None` while waiting for a quick match.
    pub code: Option<RoomCode>,
    /// `None` until the server has said where friends should go.
    pub invite: Option<String>,
    /// As the server last gave it.
    pub lobby: Lobby,
    /// Somebody was in the other seat, and has gone.
    pub opponent_left: bool,
    pub trouble: Option<Trouble>,
    /// What to propose, if this turns out to be a new room.
    pub opening_options: Option<MatchOptions>,
    pick: Pick,
    /// READY was pressed before there was a lobby to be ready in.
    ready_on_entry: bool,
    connection: Connection,
    offline_for: Duration,
    /// What is to be sent to the server. It is emptied in every frame.
    outbox: Vec<ClientMessage>,
}

impl Room {
    pub(super) fn new(destination: Destination, pick: Pick) -> Self {
        Self {
            code: if let Destination::Room(code) = destination { Some(code) } else { None },
            invite: None,
            lobby: Lobby::default(),
            opponent_left: false,
            trouble: None,
            opening_options: None,
            pick,
            ready_on_entry: false,
            connection: Connection::Connecting,
            offline_for: Duration::ZERO,
            outbox: Vec::new(),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connection == Connection::Inside
    }

    pub fn is_reconnecting(&self) -> bool {
        self.connection == Connection::Lost
    }

    pub fn is_spectator(&self) -> bool {
        self.lobby.your_seat.is_none() && self.lobby.spectators > 0
    }

    pub fn own_seat(&self) -> Option<&Seat> {
        self.lobby.seats.get(self.lobby.your_seat?)?.as_ref()
    }

    pub fn opponent(&self) -> Option<&Seat> {
        self.lobby.seats[usize::from(self.lobby.your_seat? == 0)].as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.ready_on_entry || self.own_seat().is_some_and(|seat| seat.ready)
    }

    /// How the server says that a match ended.
    pub fn ending_of(&self, terms: &MatchTerms) -> Option<Ending> {
        self.lobby.latest_match.filter(|latest| latest.terms.number == terms.number)?.ending
    }

    pub fn pick(&self) -> &Pick {
        &self.pick
    }

    pub fn set_pick(&mut self, pick: Pick) {
        if pick != self.pick {
            self.pick = pick;
            self.send(ClientMessage::Pick(self.pick.clone()));
        }
    }

    pub fn set_options(&mut self, options: MatchOptions) {
        // Shown at once, so that a second press starts from the first.
        self.lobby.options = options;
        self.send(ClientMessage::Options(options));
    }

    pub fn set_ready(&mut self, ready: bool, ping_ms: Option<u16>) {
        self.ready_on_entry = ready && !self.is_connected();
        let revision = self.lobby.revision;
        self.send(if ready {
            ClientMessage::Ready { revision, ping_ms }
        } else {
            ClientMessage::Unready
        });
    }

    /// Nothing is sent outside a lobby. Whatever still matters is said on entering one.
    pub(super) fn send(&mut self, message: ClientMessage) {
        if self.is_connected() {
            self.outbox.push(message);
        }
    }

    pub(super) fn take_outbox(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.outbox)
    }

    pub(super) fn open_connection(&mut self) {
        self.connection = Connection::Entering;
    }

    fn enter(&mut self, ping_ms: Option<u16>) {
        self.connection = Connection::Inside;
        self.send(ClientMessage::Pick(self.pick.clone()));
        let is_new = self.lobby.revision == 0 && self.opponent().is_none();
        if let Some(options) = self.opening_options.take().filter(|_| is_new) {
            self.set_options(options);
        }
        if self.ready_on_entry {
            self.set_ready(true, ping_ms);
        }
    }

    pub(super) fn lose_connection(&mut self) {
        if self.connection == Connection::Connecting {
            self.fail(Trouble::Unreachable);
        }
        // A server that restarts opens the room anew, and should be given the same terms.
        if self.is_connected() {
            self.opening_options = Some(self.lobby.options);
        }
        self.connection = Connection::Lost;
        self.lobby.seats.iter_mut().flatten().for_each(|seat| seat.ready = false);
    }

    pub(super) fn update_lobby(&mut self, lobby: Lobby, ping_ms: Option<u16>) {
        let had_opponent = self.opponent().is_some() && self.is_connected();
        self.lobby = lobby;
        self.opponent_left = self.opponent().is_none() && (had_opponent || self.opponent_left);
        if !self.is_connected() {
            self.enter(ping_ms);
        }
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration, is_in_match: bool) {
        let is_missed = self.is_reconnecting() && !is_in_match;
        self.offline_for = if is_missed { self.offline_for + elapsed } else { Duration::ZERO };
        if self.offline_for > OFFLINE_LIMIT {
            self.fail(Trouble::ServerLost);
        }
    }

    /// The first trouble is the cause, and any later one a consequence.
    pub(super) fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::fixtures::{entered, lobby};

    fn connecting() -> Room {
        Room::new(Destination::QuickMatch, Pick::default())
    }

    #[test]
    fn what_was_chosen_while_connecting_is_said_on_entering_a_new_room() {
        let (mut room, options) = (connecting(), MatchOptions { hp: 25, ..default() });
        room.opening_options = Some(options);
        room.set_ready(true, None);
        room.open_connection();
        assert!(room.is_ready() && room.take_outbox().is_empty());
        room.update_lobby(lobby(false), Some(40));
        let ready = ClientMessage::Ready { revision: 0, ping_ms: Some(40) };
        assert_eq!(
            room.take_outbox(),
            [ClientMessage::Pick(default()), ClientMessage::Options(options), ready]
        );
    }

    #[test]
    fn a_guest_leaves_the_hosts_terms_alone() {
        let mut room = connecting();
        room.opening_options = Some(MatchOptions { hp: 25, ..default() });
        room.update_lobby(lobby(true), None);
        assert_eq!(room.take_outbox(), [ClientMessage::Pick(default())]);
    }

    #[test]
    fn a_server_that_never_answered_is_unreachable_and_a_refusal_outranks_its_closing() {
        let [mut silent, mut refused] = [connecting(), connecting()];
        refused.fail(Trouble::Refused(Refusal::RoomFull));
        [&mut silent, &mut refused].into_iter().for_each(Room::lose_connection);
        assert_eq!(silent.trouble, Some(Trouble::Unreachable));
        assert_eq!(refused.trouble, Some(Trouble::Refused(Refusal::RoomFull)));
    }

    #[test]
    fn a_lost_server_is_given_30_seconds_and_a_match_does_not_count_them() {
        let mut room = entered(lobby(true));
        room.lose_connection();
        room.pass_time(10 * OFFLINE_LIMIT, true);
        room.pass_time(OFFLINE_LIMIT, false);
        assert_eq!((room.is_reconnecting(), room.trouble), (true, None));
        room.pass_time(Duration::from_millis(1), false);
        assert_eq!(room.trouble, Some(Trouble::ServerLost));
    }

    #[test]
    fn an_opponent_has_left_only_if_they_went_while_we_were_there() {
        let [mut watched, mut cut_off] = [entered(lobby(true)), entered(lobby(true))];
        cut_off.lose_connection();
        [&mut watched, &mut cut_off]
            .into_iter()
            .for_each(|room| room.update_lobby(lobby(false), None));
        assert_eq!([watched.opponent_left, cut_off.opponent_left], [true, false]);
        watched.update_lobby(lobby(true), None);
        assert!(!watched.opponent_left);
    }
}
