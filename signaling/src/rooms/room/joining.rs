//! Entering a room, coming back to it, and leaving it.

use std::time::{Duration, Instant};

use clash_shared::room::{PlayerId, Refusal};
use matchbox_protocol::JsonPeerEvent;

use super::{
    Client, ClientInfo, Member, Room, SocketId,
    connection::{Connection, HOLD_WHEN_LOST, HOLD_WHEN_UNLOADED},
    person::Person,
    views::Sent,
};
use crate::rooms::outbox::json_message;

/// A socket that is still open after this long is not one that its browser had abandoned.
const LIVE_AFTER: Duration = Duration::from_secs(1);

/// Why a socket left its room. This decides whether its place is held, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    ConnectionLost,
    /// The page was closed or reloaded, so any match that it was playing is gone.
    PageUnloaded,
    Permanent,
}

/// How a new socket is related to the last one of the person whom it claims to be.
///
/// After a stall, a tab's abandoned attempts to connect can arrive later than its live one. So a tab's own
/// socket is never refused in favour of one that may be dead: if it is closed, it can connect again.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    /// The match and the direct connection go on, and the last socket is closed with no refusal.
    SamePage,
    /// A page that a reload has replaced, while the new one is connected. It is refused.
    FormerPage,
    /// Probably a reload. The last socket is refused only if this one is still open after [`LIVE_AFTER`].
    SameTab,
    /// The last socket, if there is one, is refused at once.
    OtherTab,
}

impl Arrival {
    fn of(info: &ClientInfo, person: &Person) -> Self {
        let is = |sent: Option<PlayerId>, known| sent.is_some() && sent == known;
        if is(hashed(&info.page_id), person.former_page) && person.is_connected() {
            Self::FormerPage
        } else if is(hashed(&info.page_id), person.page) {
            Self::SamePage
        } else if is(hashed(&info.token), person.token) {
            Self::SameTab
        } else {
            Self::OtherTab
        }
    }
}

impl Room {
    /// Gives a member the place that its token or key claims, or else a new one.
    pub fn join(&mut self, member: Member, now: Instant) -> Result<(), Refusal> {
        if !self.saving.is_loaded() {
            return self.wait_in_doorway(member, now);
        }
        let id = self.identify(&member);
        if let Some(name) = member.client.info.knock.clone().filter(|_| self.may_knock(id)) {
            self.knock(id, name, member);
            return Ok(());
        }
        let admitted = self.admit(id, &member, now);
        let arrival = admitted.inspect_err(|&refusal| member.outbox.refuse(refusal))?;
        self.connect(id, member, arrival, now);
        self.saving.note_change();
        self.settle(now);
        Ok(())
    }

    /// The client whose place `newcomer` would take over by joining.
    pub fn client_replaced_by(&self, newcomer: &Member) -> Option<&Client> {
        self.person(self.identify(newcomer))?.connection.client()
    }

    pub fn leave(&mut self, socket: SocketId, leave_reason: LeaveReason, now: Instant) {
        let Some(id) = self.id_on(socket) else {
            self.leave_doorway(socket);
            self.knockers.retain(|knocker| knocker.member.socket != socket);
            self.streams.retain(|stream| !stream.has_socket(socket));
            self.revisions.is_unpublished = true;
            return self.send_lobbies(now);
        };
        let has_token = self.person_mut(id).token.is_some();
        if leave_reason == LeaveReason::ConnectionLost {
            self.note_lost_socket(id);
        }
        if leave_reason == LeaveReason::Permanent || !has_token {
            self.remove(id);
        } else {
            let is_unloaded = leave_reason == LeaveReason::PageUnloaded;
            let person = self.person_mut(id);
            person
                .connection
                .hold(now, if is_unloaded { HOLD_WHEN_UNLOADED } else { HOLD_WHEN_LOST });
            person.ready = false;
            if is_unloaded {
                self.abandon_match(id);
            } else if !self.people.iter().any(Person::is_present) {
                // When every player drops, the server's own network is the likeliest cause.
                self.people.iter_mut().for_each(|person| person.is_cut_off = true);
            }
        }
        self.settle(now);
    }

    /// Closes somebody's socket with a reason, and frees their place.
    pub(super) fn turn_out(&mut self, id: PlayerId, refusal: Refusal) {
        if let Some(member) = self.person_mut(id).socket() {
            member.outbox.refuse(refusal);
        }
        self.remove(id);
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.abandon_match(id);
        self.unseat(id);
        self.people.retain(|person| person.id != id);
        self.saving.note_change();
    }

    /// A token identifies a tab, and a key identifies a person. A second tab has the same key as
    /// the first, so it gets a separate guest id for as long as the first is connected.
    fn identify(&self, member: &Member) -> PlayerId {
        let stranger = || PlayerId::of_secret(&member.client.peer.to_string());
        let info = &member.client.info;
        let token = hashed(&info.token);
        let returning = self.people.iter().find(|person| token.is_some() && person.token == token);
        let key = info.player_key.as_deref();
        match (returning, key.map(PlayerId::of_secret)) {
            (_, Some(id)) if info.takes_over => id,
            (Some(person), _) => person.id,
            (_, Some(id)) if !self.person(id).is_some_and(Person::is_connected) => id,
            _ => match &info.token {
                Some(token) if key.is_some() => PlayerId::of_secret(&format!("guest {token}")),
                _ => stranger(),
            },
        }
    }

    /// Makes sure that this member has a place to connect to.
    fn admit(&mut self, id: PlayerId, member: &Member, now: Instant) -> Result<Arrival, Refusal> {
        if let Some(person) = self.person(id) {
            let arrival = Arrival::of(&member.client.info, person);
            return (arrival != Arrival::FormerPage).then_some(arrival).ok_or(Refusal::Replaced);
        }
        self.access.check(id, self.seconds_since_1970)?;
        if self.people.len() >= self.max_people {
            // Nobody can keep an owner out by filling their room: the latest to come makes way.
            let idle = self.people.iter().filter(|person| !self.is_playing(person.id));
            let latest = idle.max_by_key(|person| person.entered);
            let latest =
                latest.filter(|_| self.access.owner == Some(id)).ok_or(Refusal::RoomFull)?;
            self.turn_out(latest.id, Refusal::RoomFull);
        }
        self.access.readmit(id);
        let mut person = Person::new(id, member.client.info.intent, self.next_arrival(), now);
        person.table = self.tables.iter().position(|table| table.is_in_play()).unwrap_or(0);
        self.people.push(person);
        Ok(Arrival::OtherTab)
    }

    /// A new page has lost the match and the direct connection, so it forfeits and counts as a new peer.
    fn connect(&mut self, id: PlayerId, mut member: Member, arrival: Arrival, now: Instant) {
        let (token, page) =
            (hashed(&member.client.info.token), hashed(&member.client.info.page_id));
        if self.person_mut(id).is_connected() {
            self.note_lost_socket(id);
        }
        if arrival == Arrival::SamePage {
            if let Some(last) = self.person_mut(id).connection.client() {
                member.client.peer = last.peer;
            }
        } else {
            self.abandon_match(id);
            self.part_peers(id);
            let person = self.person_mut(id);
            person.former_page = person.page;
        }
        if let Some(welcome) = member.welcome.take() {
            member.outbox.send_once(json_message(&welcome));
        }
        member.outbox.send_peer_event(&JsonPeerEvent::IdAssigned(member.client.peer));
        // A tab that takes over a key stops being the guest that it was.
        let is_guest = |other: &&Person| other.id != id && token.is_some() && other.token == token;
        if let Some(guest) = self.people.iter().find(is_guest) {
            self.remove(guest.id);
        }

        let arrived = self.next_arrival();
        let person = self.person_mut(id);
        let mut displaced = None;
        if let Connection::Open { member: last, displaced: earlier, .. } =
            std::mem::replace(&mut person.connection, Connection::Awaited { since: now })
        {
            displaced = earlier;
            match arrival {
                Arrival::SamePage | Arrival::FormerPage => drop(last),
                Arrival::SameTab => displaced = Some(Box::new((last, now + LIVE_AFTER))),
                Arrival::OtherTab => last.outbox.refuse(Refusal::Replaced),
            }
        }
        person.is_bot = member.client.info.is_bot;
        person.connection = Connection::Open { member, since: now, displaced };
        (person.token, person.page, person.arrived) = (token, page, arrived);
        (person.is_cut_off, person.ready, person.sent) = (false, false, Sent::default());
    }
}

fn hashed(secret: &Option<String>) -> Option<PlayerId> {
    secret.as_deref().map(PlayerId::of_secret)
}
