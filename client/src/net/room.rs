//! This player's place in a room, from connecting to leaving. The server's lobby is the only record
//! of who is ready and on what terms. This has no socket and no clock: `systems.rs` drives it.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use clash_shared::{
    referee::SigningKey,
    room::{
        ClientMessage, Ending, HostCommand, Lobby, Match, MatchOptions, MatchTerms, Pick, Place,
        PlayerId, RecordTrouble, Refusal, RoomCode, Seat,
    },
    ruleset::{Fighter, Id, Pack, Ruleset},
};

use super::{Destination, Night, consent::Consent};

/// How long the server may be gone, outside a match. A match does not need it.
const OFFLINE_LIMIT: Duration = Duration::from_secs(30);

/// Why the player cannot stay in the room.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Refused(Refusal),
    #[error("The server is unreachable. Check your connection, and that the server is running.")]
    Unreachable,
    #[error(
        "The server answers, but its WebSocket is blocked. Try another network, or have the host check their proxy."
    )]
    WebSocketBlocked,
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
    pub night: Night,
    /// Whether a match between others is put on screen as it starts.
    pub watches_new_matches: bool,
    /// A table that has been asked for, until the lobby is that table's.
    pub(super) table_to_watch: Option<usize>,
    pub(super) signing_key: SigningKey,
    /// Who the device's key makes this player. A second tab with that key is given a guest's id instead.
    pub(super) id_of_key: Option<PlayerId>,
    has_new_opponent: bool,
    /// Somebody was in the other seat, and has gone.
    pub opponent_left: bool,
    pub trouble: Option<Trouble>,
    /// Why the server is keeping this player waiting at the door.
    pub record_trouble: Option<RecordTrouble>,
    /// What to propose, if this turns out to be a new room.
    pub opening_options: Option<MatchOptions>,
    pick: Pick,
    /// The last pack that this player picked, which the server has been sent.
    own_pack: Option<Pack>,
    /// Rules with the packs that are in use at the table.
    pub(super) with_packs: Arc<Ruleset>,
    /// The table's match cannot be shown until its packs have come.
    pub(super) awaits_packs: bool,
    /// READY was pressed before there was a lobby to be ready in.
    ready_on_entry: bool,
    pub(super) consent: Consent,
    connection: Connection,
    offline_for: Duration,
    /// What is to be sent to the server. It is emptied in every frame.
    outbox: Vec<ClientMessage>,
}

impl Room {
    pub(super) fn new(destination: Destination, pick: Pick, signing_key: SigningKey) -> Self {
        Self {
            code: if let Destination::Room(code) = destination { Some(code) } else { None },
            invite: None,
            lobby: Lobby::default(),
            night: Night::default(),
            watches_new_matches: true,
            table_to_watch: None,
            signing_key,
            id_of_key: None,
            has_new_opponent: false,
            opponent_left: false,
            trouble: None,
            record_trouble: None,
            opening_options: None,
            pick,
            own_pack: None,
            with_packs: Ruleset::newest().clone(),
            awaits_packs: false,
            ready_on_entry: false,
            consent: Consent::default(),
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

    /// Whether this tab is only a guest, because the player is here in another.
    pub fn is_in_another_tab(&self) -> bool {
        let is_own = |id| Some(id) == self.id_of_key && id != self.place().id;
        self.night.roster.people.iter().any(|person| is_own(person.id) && !person.away)
    }

    pub fn own_seat(&self) -> Option<&Seat> {
        self.lobby.seats.get(self.lobby.your_seat?)?.as_ref()
    }

    pub fn opponent(&self) -> Option<&Seat> {
        self.lobby.opponent()
    }

    pub fn is_ready(&self) -> bool {
        self.ready_on_entry || self.own_seat().is_some_and(|seat| seat.ready)
    }

    /// Both players are ready, and the match waits for their games to find a path.
    pub fn is_finding_path(&self) -> bool {
        self.lobby.is_measuring && self.lobby.seats.iter().flatten().all(|seat| seat.ready)
    }

    /// How the server says that a match ended.
    pub fn ending_of(&self, terms: &MatchTerms) -> Option<Ending> {
        self.status_of(terms)?.ending
    }

    /// `None` if the server does not know the match, or no longer tells us of it.
    pub fn status_of(&self, terms: &MatchTerms) -> Option<Match> {
        let known = [self.lobby.latest_match, self.place().own_match];
        known.into_iter().flatten().find(|status| status.terms.number == terms.number)
    }

    pub fn place(&self) -> Place {
        self.lobby.place
    }

    pub fn is_host(&self) -> bool {
        self.night.roster.host == Some(self.place().id)
    }

    pub fn is_owner(&self) -> bool {
        self.night.roster.owner == Some(self.place().id)
    }

    /// Whether the opponent at the table is the one from this player's last match.
    pub fn faces_last_opponent(&self) -> bool {
        let last = self.place().own_match.map(|own| own.refereed);
        // A server that could not save the room has forgotten that match, and most likely seats the same two.
        self.opponent()
            .map(|seat| seat.id)
            .is_some_and(|id| last.is_none_or(|last| last.players.contains(&id)))
    }

    /// `None` unless the ready timer is running, and waiting for this player.
    pub fn seconds_to_be_ready(&self) -> Option<u16> {
        self.place()
            .seconds_left
            .filter(|_| self.is_connected() && self.own_seat().is_some() && !self.is_ready())
    }

    /// Counted from 1.
    pub fn place_in_queue(&self) -> Option<usize> {
        Some(1 + self.night.roster.queue().position(|person| person.id == self.place().id)?)
    }

    /// True once for each opponent who sits down.
    pub fn take_new_opponent(&mut self) -> bool {
        std::mem::take(&mut self.has_new_opponent)
    }

    pub fn watch(&mut self, table: usize) {
        self.table_to_watch = Some(table);
        self.send(ClientMessage::Watch { table });
    }

    pub fn command(&mut self, command: HostCommand) {
        self.send(ClientMessage::Host(command));
    }

    pub fn pick(&self) -> &Pick {
        &self.pick
    }

    /// A fighter that the lobby names.
    pub fn fighter(&self, id: Id) -> Option<&Fighter> {
        if id.is_pack() { &self.with_packs } else { self.lobby.options.ruleset() }.hero(&id).ok()
    }

    /// Call it before picking the pack's fighter.
    pub fn set_pack(&mut self, pack: &Pack) {
        if self.own_pack.replace(pack.clone()).as_ref() != Some(pack) {
            self.send(ClientMessage::Pack(pack.clone()));
        }
    }

    pub fn set_pick(&mut self, pick: Pick) {
        if pick != self.pick {
            self.pick = pick;
            self.send(ClientMessage::Pick(self.pick.clone()));
        }
    }

    /// Until the server has answered, these are the ones that a new room will be given.
    pub fn options(&self) -> MatchOptions {
        self.opening_options.unwrap_or(self.lobby.options)
    }

    pub fn set_options(&mut self, options: MatchOptions) {
        // The change is shown before the server confirms it, so that a quick second press builds on
        // the first.
        self.lobby.options = options;
        self.send(ClientMessage::Options(options));
    }

    pub fn set_ready(&mut self, ready: bool, ping_ms: Option<u16>) {
        self.ready_on_entry = ready && !self.is_connected();
        if ready {
            self.consent = Consent::given(self.code.as_ref(), self.opponent().map(|seat| seat.id));
            self.send(ClientMessage::Ready { revision: self.lobby.revision, ping_ms });
        } else {
            self.send(ClientMessage::Unready);
        }
    }

    /// Nothing is sent outside a lobby. Whatever still matters is said on entering one.
    pub fn send(&mut self, message: ClientMessage) {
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

    pub(super) fn receive_packs(&mut self, packs: Vec<Pack>) {
        self.with_packs = Ruleset::fitting(&packs[..packs.len().min(self.lobby.seats.len())]);
        // Asking for the table has the server send its lobby and its match's inputs again.
        if std::mem::take(&mut self.awaits_packs) {
            self.watch(self.place().table);
        }
    }

    fn enter(&mut self, ping_ms: Option<u16>) {
        (self.connection, self.record_trouble) = (Connection::Inside, None);
        self.outbox.extend(self.own_pack.clone().map(ClientMessage::Pack));
        self.send(ClientMessage::Pick(self.pick.clone()));
        let is_new = self.lobby.revision == 0 && self.opponent().is_none();
        if let Some(options) = self.opening_options.take().filter(|_| is_new) {
            self.set_options(options);
        }
        // An early READY is dropped if an existing room allows packs, since a player must see a
        // player-made opponent before agreeing to it.
        self.ready_on_entry &= is_new || !self.lobby.options.packs;
        // So is one that was pressed against somebody who has since lost the seat.
        self.ready_on_entry &= self.consent.covers(self.opponent().map(|seat| seat.id));
        if std::mem::take(&mut self.ready_on_entry) {
            self.send(ClientMessage::Ready { revision: self.lobby.revision, ping_ms });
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
        (self.connection, self.record_trouble) = (Connection::Lost, None);
        self.lobby.seats.iter_mut().flatten().for_each(|seat| seat.ready = false);
    }

    pub(super) fn update_lobby(&mut self, lobby: Lobby, ping_ms: Option<u16>) {
        let had_opponent = self.opponent().is_some() && self.is_connected();
        let [before, now] = [&self.lobby, &lobby].map(|lobby| lobby.opponent().map(|seat| seat.id));
        self.has_new_opponent |= now.is_some() && now != before;
        self.lobby = lobby;
        self.opponent_left = self.opponent().is_none()
            && self.own_seat().is_some()
            && (had_opponent || self.opponent_left);
        if !self.is_connected() {
            self.enter(ping_ms);
        }
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration, is_in_match: bool) {
        self.night.pass_time(elapsed);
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
        Room::new(Destination::QuickMatch, Pick::default(), SigningKey::from_random([0; 32]))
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
    fn a_ready_that_waited_for_the_server_is_not_turned_on_somebody_unseen() {
        let (mut early, mut cut_off) = (connecting(), entered(lobby(true)));
        cut_off.lose_connection();
        let mut other = lobby(true);
        other.seats[1].as_mut().unwrap().id = PlayerId::of_secret("Cy");
        let is_sent = [&mut early, &mut cut_off].map(|room| {
            room.code = Some(RoomCode::from_random(1));
            room.set_ready(true, None);
            room.update_lobby(other.clone(), None);
            room.take_outbox().contains(&ClientMessage::Ready { revision: 0, ping_ms: None })
        });
        assert_eq!((is_sent, early.consent.best_path), ([true, false], crate::net::Via::Turn));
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
