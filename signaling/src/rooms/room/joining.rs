//! Entering a room, coming back to it, and leaving it.

use std::time::{Duration, Instant};

use clash_shared::room::{PlayerId, Refusal};
use matchbox_protocol::JsonPeerEvent;

use super::{
    Member, Room, SocketId,
    person::{Absence, Person},
    views::Sent,
};

/// How long a place is held after a lost connection. A phone may close a page's sockets while its
/// owner is in another app, pasting the invitation.
pub const HOLD_WHEN_LOST: Duration = Duration::from_secs(300);
/// How long a place is held after its page has unloaded, which is enough for a reload.
pub const HOLD_WHEN_UNLOADED: Duration = Duration::from_secs(30);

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

impl Room {
    /// Gives a member the place that its token or key claims, or else a new one.
    pub fn join(&mut self, member: Member, now: Instant) -> Result<(), Refusal> {
        if !self.saving.is_loaded() {
            return self.wait_in_doorway(member, now);
        }
        let id = self.identify(&member);
        self.admit(id, &member).inspect_err(|&refusal| member.refuse(refusal))?;
        self.connect(id, member, now);
        self.saving.note_change();
        self.settle(now);
        Ok(())
    }

    /// The member whose place `newcomer` would take over by joining.
    pub fn member_replaced_by(&self, newcomer: &Member) -> Option<&Member> {
        self.person(self.identify(newcomer))?.member.as_ref()
    }

    pub fn leave(&mut self, socket: SocketId, leave_reason: LeaveReason, now: Instant) {
        let Some(person) = self.people.iter().find(|person| person.has_socket(socket)) else {
            return self.leave_doorway(socket);
        };
        let (id, has_token) = (person.id, person.token.is_some());
        if leave_reason == LeaveReason::ConnectionLost {
            self.note_lost_socket(id);
        }
        if leave_reason == LeaveReason::Permanent || !has_token {
            self.remove(id);
        } else {
            let is_unloaded = leave_reason == LeaveReason::PageUnloaded;
            let until = now + if is_unloaded { HOLD_WHEN_UNLOADED } else { HOLD_WHEN_LOST };
            let person = self.person_mut(id);
            person.member.iter_mut().for_each(Member::close_outbox);
            person.displaced = None;
            (person.ready, person.absence) = (false, Some(Absence { since: now, until }));
            if is_unloaded {
                self.abandon_match(id);
            } else if !self
                .people
                .iter()
                .any(|other| other.is_connected() && other.intent.is_to_play())
            {
                // When every player drops, the server's own network is the likeliest cause.
                self.people.iter_mut().for_each(|person| person.is_cut_off = true);
            }
        }
        self.settle(now);
    }

    /// Closes somebody's socket with a reason, and frees their place.
    pub(super) fn turn_out(&mut self, id: PlayerId, refusal: Refusal) {
        self.person_mut(id).member.iter().for_each(|member| member.refuse(refusal));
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
        let stranger = || PlayerId::of_secret(&member.peer.to_string());
        let info = &member.client_info;
        let token = info.token.as_deref().map(PlayerId::of_secret);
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
    fn admit(&mut self, id: PlayerId, member: &Member) -> Result<(), Refusal> {
        if let Some(person) = self.person(id) {
            let page = member.client_info.page_id.as_deref().map(PlayerId::of_secret);
            let is_abandoned =
                page.is_some() && page == person.former_page && person.is_connected();
            return if is_abandoned { Err(Refusal::Replaced) } else { Ok(()) };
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
        let mut person = Person::new(id, member.client_info.intent, self.next_arrival());
        person.table = self.tables.iter().position(|table| table.is_in_play()).unwrap_or(0);
        self.people.push(person);
        Ok(())
    }

    /// If the same page reconnects, the match and the direct connection continue. A reloaded page
    /// has lost both, so it forfeits and counts as a new peer.
    fn connect(&mut self, id: PlayerId, mut member: Member, now: Instant) {
        let hash = |secret: &Option<String>| secret.as_deref().map(PlayerId::of_secret);
        let (token, page) = (hash(&member.client_info.token), hash(&member.client_info.page_id));
        if self.person_mut(id).is_connected() {
            self.note_lost_socket(id);
        }
        let is_same_page = page.is_some() && page == self.person_mut(id).page;
        if is_same_page {
            member.peer = self.person_mut(id).member.as_ref().map_or(member.peer, |old| old.peer);
        } else {
            self.abandon_match(id);
            self.part_peers(id);
            let person = self.person_mut(id);
            person.former_page = person.page;
        }
        member.send_welcome();
        member.send_peer_event(&JsonPeerEvent::IdAssigned(member.peer));
        // A tab that takes over a key stops being the guest that it was.
        let guest = self
            .people
            .iter()
            .find(|other| other.id != id && token.is_some() && other.token == token);
        guest.map(|guest| guest.id).into_iter().for_each(|guest| self.remove(guest));

        let arrived = self.next_arrival();
        let person = self.person_mut(id);
        // After a stall, a tab's abandoned attempts can arrive later than its live one. So the tab's
        // earlier socket is closed without a refusal, and connects again if it is still wanted, unless
        // another page has taken its place and stays.
        match person.member.replace(member) {
            Some(previous) if is_same_page => drop(previous),
            Some(previous) if token.is_some() && token == person.token => {
                person.displaced = Some(Box::new((previous, now + LIVE_AFTER)));
            }
            previous => previous.iter().for_each(|previous| previous.refuse(Refusal::Replaced)),
        }
        (person.token, person.page, person.arrived) = (token, page, arrived);
        (person.absence, person.is_cut_off, person.ready) = (None, false, false);
        (person.connected_at, person.sent) = (Some(now), Sent::default());
    }
}
