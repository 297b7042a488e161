//! Plays a tournament's pairings at the room's tables.

use std::time::{Duration, Instant};

use clash_shared::room::{PlayerId, Reason, Tournament};

use super::{Connection, Person, Room};

/// Somebody who has missed one set, and is still away, is given only this long for the next.
const WAIT_AFTER_NO_SHOW: Duration = Duration::from_secs(3);

impl Room {
    pub(super) fn is_in_tournament(&self) -> bool {
        self.tournament.as_ref().is_some_and(Tournament::is_running)
    }

    /// Frees each table whose pairing is no longer to be played, as after a correction. A match that
    /// is running there no longer counts for the tournament.
    pub(super) fn drop_stale_pairings(&mut self) {
        let playable = self.playable_pairings();
        for index in 0..self.tables.len() {
            let table = &mut self.tables[index];
            if table.pairing.zip(table.pair).is_some_and(|pairing| !playable.contains(&pairing)) {
                if table.is_in_play() {
                    (table.pairing, table.wins) = (None, [0, 0]);
                    self.call_off(index);
                } else {
                    self.clear_table(index);
                }
            }
        }
    }

    pub(super) fn assign_pairings(&mut self) {
        if self.is_in_tournament() {
            let free: Vec<_> =
                (0..self.house_rules.tables.into()).filter(|&index| self.is_free(index)).collect();
            free.iter().for_each(|&index| self.clear_table(index));
            free.iter().for_each(|&index| self.assign_next_pairing(index));
        }
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            let expected = table.pair.filter(|_| table.pairing.is_some() && !table.is_in_play());
            for (seat, id) in expected.into_iter().flatten().enumerate() {
                if self.person(id).is_some() && self.seat_of(id).is_none() {
                    self.seat(id, index, seat);
                }
            }
        }
    }

    /// Pairings whose players are both present go first, which gives the others time to come back.
    fn assign_next_pairing(&mut self, index: usize) {
        let reserved = || self.tables.iter().filter_map(|table| table.pairing.and(table.pair));
        let is_engaged =
            |id: &PlayerId| self.seat_of(*id).is_some() || reserved().any(|pair| pair.contains(id));
        let waiting =
            self.playable_pairings().into_iter().filter(|(_, pair)| !pair.iter().any(is_engaged));
        let next = waiting.min_by_key(|(_, pair)| !pair.iter().all(|&id| self.is_present(id)));
        if let Some((pairing, pair)) = next {
            (self.tables[index].pairing, self.tables[index].pair) = (Some(pairing), Some(pair));
            self.tables[index].wins =
                self.tournament.as_ref().map_or([0, 0], |own| own.score_of(pairing));
        }
    }

    pub(super) fn decide_pairing(&mut self, index: usize, winner: usize, reason: Reason) {
        let table = &self.tables[index];
        if let Some((tournament, pairing)) = self.tournament.as_mut().zip(table.pairing) {
            tournament.decide(pairing, Some(winner), table.wins, reason);
            self.clear_table(index);
            self.revisions.record += 1;
            self.saving.note_urgent_change();
        }
    }

    /// The set goes to whoever is ready, or else to whoever is there. If that is both or neither, or
    /// an outage cut the other off, nobody is at fault, and the tournament waits for its host.
    pub(super) fn award_walkover_or_pause(&mut self, table: usize, now: Instant) {
        let Some(pair) = self.tables[table].pair else { return };
        let claims = pair
            .map(|id| (self.person(id).is_some_and(|person| person.ready), self.is_present(id)));
        let winner = usize::from(claims[1] > claims[0]);
        let loser = self.person(pair[1 - winner]);
        if claims[0] == claims[1]
            || loser.is_some_and(|loser| loser.is_cut_off && !loser.is_connected())
        {
            return self.pause_tournament(true);
        }
        // The winner's own return may mark the end of an outage, so the other gets a full wait from then.
        if let Connection::Open { since, .. } = self.person_mut(pair[winner]).connection
            && let fair_deadline = since + self.time_to_be_ready(table)
            && now < fair_deadline
        {
            self.tables[table].ready_deadline = Some(fair_deadline);
            return;
        }
        self.skip_if_unready(pair[1 - winner]);
        self.decide_pairing(table, winner, Reason::NoShow);
    }

    pub(super) fn shortened_wait(&self, table: usize) -> Option<Duration> {
        let (tournament, table) = (self.tournament.as_ref()?, &self.tables[table]);
        let is_gone = |id: PlayerId| {
            !self.is_present(id)
                && tournament.seed_of(id).is_some_and(|seed| tournament.has_no_show(seed))
        };
        table.pairing.and(table.pair)?.into_iter().any(is_gone).then_some(WAIT_AFTER_NO_SHOW)
    }

    fn is_present(&self, id: PlayerId) -> bool {
        self.person(id).is_some_and(Person::is_present)
    }

    fn playable_pairings(&self) -> Vec<(usize, [PlayerId; 2])> {
        let Some(tournament) = &self.tournament else { return Vec::new() };
        let playable =
            tournament.states().into_iter().enumerate().filter(|(_, state)| state.is_playable());
        let ids = |seeds: [usize; 2]| seeds.map(|seed| tournament.entrants[seed].id);
        playable.filter_map(|(index, state)| Some((index, ids(state.seeds()?)))).collect()
    }

    /// Pausing frees the tables, though a set that has begun goes on while both its players are there.
    /// Resuming says that whoever is still away has had their time to come back.
    pub(super) fn pause_tournament(&mut self, is_paused: bool) {
        self.people.iter_mut().for_each(|person| person.is_cut_off &= is_paused);
        self.revisions.record += 1;
        self.saving.note_change();
        self.tournament.iter_mut().for_each(|tournament| tournament.is_paused = is_paused);
        for index in (0..self.tables.len()).filter(|_| is_paused) {
            let table = &self.tables[index];
            let is_going_on = table.is_in_play()
                || table.wins != [0, 0]
                    && table.ready_deadline.is_some()
                    && table.pair.is_some_and(|pair| pair.iter().all(|&id| self.is_present(id)));
            if table.pairing.is_some() && !is_going_on {
                self.clear_table(index);
            }
        }
    }
}
