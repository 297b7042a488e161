//! When the two seats of a table are introduced, so that they look for a direct path. Their signals
//! name their addresses, so they are introduced only once both are ready to fight each other.
//!
//! Until then they know only the relay's ping. So that the input delay fits the path that the match
//! is played on, its start can wait for them to measure the new one.

use std::time::Instant;

use clash_shared::room::{MEASURING_LIMIT, PlayerId, Via};
use matchbox_protocol::JsonPeerEvent;

use super::{Room, person::Person};

/// The arrays are indexed by seat.
#[derive(Default)]
pub struct Introduction {
    /// `None` for a program that has not said.
    best_paths: [Option<Via>; 2],
    /// What `best_paths` were as the two were introduced, or `None` if they have not been.
    made_for: Option<[Option<Via>; 2]>,
    /// Somebody has reloaded or left their seat since the last introduction.
    has_parted: bool,
    measuring: Option<Measuring>,
}

struct Measuring {
    deadline: Instant,
    has_measured: [bool; 2],
}

impl Introduction {
    pub fn is_made(&self) -> bool {
        self.made_for.is_some()
    }

    pub fn is_measuring(&self) -> bool {
        self.measuring.is_some()
    }

    /// Two who have been introduced are introduced again only when one allows a better path.
    fn is_wanted(&self) -> bool {
        let is_better =
            |made_for: [_; 2]| (0..2).any(|seat| self.best_paths[seat] > made_for[seat]);
        !self.best_paths.contains(&Some(Via::WebSocket)) && self.made_for.is_none_or(is_better)
    }
}

impl Room {
    pub(super) fn handle_best_path(&mut self, id: PlayerId, best_path: Via) {
        if let Some((table, seat)) = self.seat_of(id) {
            self.tables[table].introduction.best_paths[seat] = Some(best_path);
        }
    }

    pub(super) fn handle_measured(&mut self, id: PlayerId, ping_ms: Option<u16>) {
        if let Some((table, seat)) = self.seat_of(id)
            && let Some(measuring) = &mut self.tables[table].introduction.measuring
        {
            measuring.has_measured[seat] = true;
            let person = self.person_mut(id);
            person.ping_ms = ping_ms.or(person.ping_ms);
        }
    }

    /// Whether the table's match would have started, but for the measuring of its path.
    pub(super) fn waits_only_for_path(&self, table: usize) -> bool {
        self.tables[table].introduction.is_measuring() && self.have_both_agreed(table)
    }

    pub(super) fn introduce_peers(&mut self, now: Instant) {
        for table in 0..self.tables.len() {
            let introduction = &mut self.tables[table].introduction;
            introduction.measuring.take_if(|measuring| {
                measuring.has_measured == [true; 2] || measuring.deadline <= now
            });
            if introduction.is_wanted() && self.have_both_agreed(table) {
                self.introduce(table, now);
            }
        }
    }

    /// Ends the direct connection of a player who has reloaded or is leaving their seat. Another
    /// needs both players to be ready again.
    pub(super) fn part_peers(&mut self, id: PlayerId) {
        let Some((table, seat)) = self.seat_of(id) else { return };
        self.end_introduction(table);
        let introduction = &mut self.tables[table].introduction;
        (introduction.best_paths[seat], introduction.has_parted) = (None, true);
    }

    /// Somebody with no pick is not shown in the lobby, so nobody can have agreed to them.
    fn have_both_agreed(&self, table: usize) -> bool {
        let Some(people) = self.connected_pair(table) else { return false };
        let table = &self.tables[table];
        // A server that has restarted knows of their READY by the match that it began.
        people.iter().all(|person| person.ready && person.pick.is_some())
            || table.is_in_play() && !table.introduction.has_parted
    }

    /// Follows the matchbox protocol: the player who was there first is told of the newcomer, and
    /// makes the WebRTC offer.
    fn introduce(&mut self, table: usize, now: Instant) {
        self.end_introduction(table);
        let Some(mut people) = self.connected_pair(table) else { return };
        people.sort_by_key(|person| person.arrived);
        if let [Some(first), Some(newcomer)] = people.map(Person::socket) {
            first.outbox.send_peer_event(&JsonPeerEvent::NewPeer(newcomer.client.peer));
        }
        let is_delay_open = self.options.delay_ticks.is_none() && !self.tables[table].is_in_play();
        let introduction = &mut self.tables[table].introduction;
        (introduction.made_for, introduction.has_parted) = (Some(introduction.best_paths), false);
        introduction.measuring = (is_delay_open && !introduction.best_paths.contains(&None))
            .then_some(Measuring { deadline: now + MEASURING_LIMIT, has_measured: [false; 2] });
    }

    fn end_introduction(&mut self, table: usize) {
        let introduction = &mut self.tables[table].introduction;
        introduction.measuring = None;
        if introduction.made_for.take().is_some() {
            let people = self.tables[table].seats.map(|id| self.person(id?));
            for [own, other] in [people, [people[1], people[0]]] {
                if let Some(member) = own.and_then(Person::socket)
                    && let Some(gone) = other.and_then(|other| other.connection.client())
                {
                    member.outbox.send_peer_event(&JsonPeerEvent::PeerLeft(gone.peer));
                }
            }
        }
    }

    fn connected_pair(&self, table: usize) -> Option<[&Person; 2]> {
        let [first, second] =
            self.tables[table].seats.map(|id| self.person(id?).filter(|it| it.is_connected()));
        Some([first?, second?])
    }
}
