//! What the player has asked for. It is kept, so that it can be said again on every new connection.

use clash_shared::{
    room::{ClientMessage, Lobby, MatchOptions, Pick},
    ruleset::Pack,
};

use super::{Consent, RoomClient};

#[derive(Default)]
pub struct Choices {
    /// What to propose, if this turns out to be a new room. It is dropped once the server has taken
    /// it, or the room has terms of its own.
    pub opening_options: Option<MatchOptions>,
    /// The terms that this player has asked for and the server has yet to echo, oldest first.
    pub(super) asked_options: Vec<MatchOptions>,
    pub(super) pick: Pick,
    /// The last pack that this player picked.
    pub(super) pack: Option<Pack>,
    /// READY was pressed before there was a lobby to be ready in.
    pub(super) ready_on_entry: bool,
    pub(super) consent: Consent,
}

impl RoomClient {
    pub fn pick(&self) -> &Pick {
        &self.choices.pick
    }

    pub fn set_pick(&mut self, pick: Pick) {
        if pick != self.choices.pick {
            self.choices.pick = pick.clone();
            self.send(ClientMessage::Pick(pick));
        }
    }

    /// Call it before picking the pack's fighter.
    pub fn set_pack(&mut self, pack: &Pack) {
        if self.choices.pack.replace(pack.clone()).as_ref() != Some(pack) {
            self.send(ClientMessage::Pack(pack.clone()));
        }
    }

    /// The room's terms, and `None` until the server has sent a lobby. A new room's are this player's
    /// proposal: its first lobbies have the server's defaults, which nobody will play.
    pub fn options(&self) -> Option<MatchOptions> {
        let proposal = self.choices.opening_options.map(MatchOptions::clamped);
        self.lobby().map(|lobby| proposal.unwrap_or(lobby.options))
    }

    pub fn set_options(&mut self, options: MatchOptions) {
        // The change is shown before the server confirms it, so that a quick second press builds on
        // the first.
        if let Some(lobby) = &mut self.table.lobby {
            lobby.options = options;
        }
        self.choices.opening_options = Some(options).filter(|_| !self.is_connected());
        self.choices.asked_options.push(options);
        self.send(ClientMessage::Options(options));
    }

    /// The echo of an earlier change must not take back a later one, which is still on its way.
    pub(super) fn keep_latest_options(&mut self, lobby: &mut Lobby) {
        let asked = &mut self.choices.asked_options;
        let echoed = asked.iter().position(|&options| options == lobby.options);
        asked.drain(..echoed.map_or(asked.len(), |place| place + 1));
        lobby.options = asked.last().copied().unwrap_or(lobby.options);
    }

    pub fn is_ready(&self) -> bool {
        self.choices.ready_on_entry || self.own_seat().is_some_and(|seat| seat.ready)
    }

    pub fn set_ready(&mut self, ready: bool) {
        self.choices.ready_on_entry = ready && !self.is_connected();
        if ready {
            self.choices.consent = Consent::given(self.code.as_ref(), self.opponent_id());
            self.say_ready();
        } else {
            self.send(ClientMessage::Unready);
        }
    }

    /// What the latest press of READY allows.
    pub fn consent(&self) -> Consent {
        self.choices.consent
    }

    /// Tells a new connection all that has been chosen.
    pub(super) fn say_choices(&mut self) {
        self.outbox.extend(self.choices.pack.clone().map(ClientMessage::Pack));
        self.outbox.push(ClientMessage::Pick(self.choices.pick.clone()));
        self.outbox.extend(self.choices.opening_options.map(ClientMessage::Options));
        // An early READY is dropped if an existing room allows packs, since a player must see a
        // player-made opponent before agreeing to it.
        let may_surprise = !self.is_new() && self.options().is_some_and(|options| options.packs);
        // So is one that was pressed against somebody who has since lost the seat.
        let still_holds = !may_surprise && self.choices.consent.covers(self.opponent_id());
        if std::mem::take(&mut self.choices.ready_on_entry) && still_holds {
            self.say_ready();
        }
    }

    /// Whether this player is the first at the table, and nobody has ever changed the terms.
    pub(super) fn is_new(&self) -> bool {
        let is_first = self.own_side().is_some() && self.opponent().is_none();
        is_first && self.lobby().is_some_and(|lobby| lobby.revision == 0)
    }

    fn say_ready(&mut self) {
        if let Some(revision) = self.lobby().map(|lobby| lobby.revision) {
            self.send(ClientMessage::Ready { revision, ping_ms: self.wire().ping_ms() });
        }
    }
}
