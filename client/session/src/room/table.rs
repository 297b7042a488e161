//! The table that this player sits at or watches, and what follows from its lobby.

use std::sync::Arc;

use clash_shared::{
    room::{Ending, Lobby, Match, MatchTerms, Place, PlayerId, Seat},
    ruleset::{Fighter, Id, Pack, Ruleset},
};

use super::RoomClient;

pub(super) struct Table {
    pub lobby: Option<Lobby>,
    /// Rules with the packs that are in use at the table.
    pub with_packs: Arc<Ruleset>,
    pub opponent_left: bool,
}

impl Table {
    /// `was_connected` tells an opponent who has gone from one whom a restarted server forgot.
    pub fn replace_lobby(&mut self, lobby: Lobby, was_connected: bool) {
        let had_opponent = was_connected && self.lobby.as_ref().and_then(Lobby::opponent).is_some();
        let sits_alone = lobby.your_seat.is_some() && lobby.opponent().is_none();
        self.opponent_left = sits_alone && (had_opponent || self.opponent_left);
        self.lobby = Some(lobby);
    }
}

impl RoomClient {
    /// As the server last sent it, and `None` until it has sent one.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.table.lobby.as_ref()
    }

    /// Until there is a lobby, it has nobody's id and allows nothing.
    pub fn place(&self) -> Place {
        self.lobby().map(|lobby| lobby.place).unwrap_or_default()
    }

    pub fn seat(&self, side: usize) -> Option<&Seat> {
        self.lobby()?.seats.get(side)?.as_ref()
    }

    /// `None` without a seat.
    pub fn own_side(&self) -> Option<usize> {
        self.lobby()?.your_seat
    }

    pub fn own_seat(&self) -> Option<&Seat> {
        self.seat(self.own_side()?)
    }

    pub fn opponent(&self) -> Option<&Seat> {
        self.lobby()?.opponent()
    }

    pub fn opponent_id(&self) -> Option<PlayerId> {
        self.opponent().map(|seat| seat.id)
    }

    /// Whether the server can pass packets to an opponent just now.
    pub(crate) fn is_opponent_here(&self) -> bool {
        self.is_connected() && self.opponent().is_some_and(|seat| !seat.away)
    }

    /// Whether somebody was in the other seat, and has gone.
    pub fn opponent_left(&self) -> bool {
        self.table.opponent_left
    }

    pub fn spectators(&self) -> usize {
        self.lobby().map_or(0, |lobby| lobby.spectators)
    }

    pub fn is_spectator(&self) -> bool {
        self.own_side().is_none() && self.spectators() > 0
    }

    /// Whether the match waits for its players' games to find a path and measure it.
    pub fn is_measuring(&self) -> bool {
        self.lobby().is_some_and(|lobby| lobby.is_measuring)
    }

    /// Both players are ready, and only the measuring is left.
    pub fn is_finding_path(&self) -> bool {
        self.is_measuring() && (0..2).filter_map(|side| self.seat(side)).all(|seat| seat.ready)
    }

    /// The table's, which may have ended.
    pub fn latest_match(&self) -> Option<Match> {
        self.lobby()?.latest_match
    }

    /// `None` if the server does not know the match, or no longer tells us of it.
    pub fn status_of(&self, terms: &MatchTerms) -> Option<Match> {
        let known = [self.latest_match(), self.place().own_match];
        known.into_iter().flatten().find(|status| status.terms.number == terms.number)
    }

    /// How the server says that a match ended.
    pub fn ending_of(&self, terms: &MatchTerms) -> Option<Ending> {
        self.status_of(terms)?.ending
    }

    /// Whether the referee can be reached, and has yet to rule on this match.
    pub fn is_refereeing(&self, terms: &MatchTerms) -> bool {
        self.is_connected() && self.status_of(terms).is_some_and(|status| status.ending.is_none())
    }

    /// Whether the opponent at the table is the one from this player's last match.
    pub fn faces_last_opponent(&self) -> bool {
        let last = self.place().own_match.map(|own| own.refereed);
        // A server that could not save the room has forgotten that match, and most likely seats the same two.
        self.opponent_id().is_some_and(|id| last.is_none_or(|last| last.players.contains(&id)))
    }

    /// `None` unless the ready timer is running, and waiting for this player.
    pub fn seconds_to_be_ready(&self) -> Option<u16> {
        self.place()
            .seconds_left
            .filter(|_| self.is_connected() && self.own_seat().is_some() && !self.is_ready())
    }

    /// A fighter that the lobby names.
    pub fn fighter(&self, id: Id) -> Option<&Fighter> {
        if id.is_pack() { &self.table.with_packs } else { self.options()?.ruleset() }.hero(&id).ok()
    }

    /// The player-made fighters that are in use at the table.
    pub fn packs(&self) -> &[Pack] {
        &self.table.with_packs.packs
    }

    pub fn is_host(&self) -> bool {
        self.night.roster.host == Some(self.place().id)
    }

    pub fn is_owner(&self) -> bool {
        self.night.roster.owner == Some(self.place().id)
    }

    /// Whether this tab is only a guest, because the player is here in another.
    pub fn is_in_another_tab(&self) -> bool {
        let is_own = |id| Some(id) == self.identity.id_of_key && id != self.place().id;
        self.night.roster.people.iter().any(|person| is_own(person.id) && !person.away)
    }

    /// Counted from 1.
    pub fn place_in_queue(&self) -> Option<usize> {
        Some(1 + self.night.roster.queue().position(|person| person.id == self.place().id)?)
    }
}
