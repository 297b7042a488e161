//! The queue: who sits where, who gives up a seat after a set, and who is skipped for not being ready.

use std::time::{Duration, Instant};

use clash_shared::room::{Intent, PlayerId, Rotation};

use super::{Room, Table, person::Person};

impl Room {
    pub(super) fn fill_tables(&mut self) {
        self.resize_tables();
        self.assign_pairings();
        if !self.is_in_tournament() {
            self.seat_from_queue();
        }
        for table in &mut self.tables {
            if let Some(pair) = table.players().filter(|&pair| table.pair != Some(pair)) {
                (table.pair, table.wins) = (Some(pair), self.history.set_between(pair));
            }
        }
    }

    /// A table that is no longer wanted goes once its match, or its tournament set, is over.
    fn resize_tables(&mut self) {
        let wanted = usize::from(self.house_rules.tables);
        self.tables.resize_with(wanted.max(self.tables.len()), Table::default);
        for index in wanted..self.tables.len() {
            if self.is_free(index) {
                self.clear_table(index);
            }
        }
        while self.tables.len() > wanted && self.is_free(self.tables.len() - 1) {
            self.tables.pop();
        }
        let readers = self.people.iter_mut().chain(&mut self.streams);
        for person in readers.filter(|person| person.table >= self.tables.len()) {
            person.look_at(0);
        }
    }

    fn seat_from_queue(&mut self) {
        let open: Vec<_> =
            (0..self.house_rules.tables.into()).filter(|&index| self.is_free(index)).collect();
        let seated: Vec<_> = open.iter().flat_map(|&index| self.tables[index].seats).collect();
        for id in seated.into_iter().flatten() {
            if !self.person_mut(id).intent.is_to_play() {
                self.unseat(id);
            }
        }
        let taken = |room: &Self, index: usize| room.tables[index].seats.iter().flatten().count();
        // Those who had a table when the server stopped may have been leaving. They keep it from the others who
        // were there, who are all coming back at once, but not from somebody new.
        let is_forsaken = |&index: &usize| {
            let mut seated = self.tables[index].seats.iter().filter_map(|&id| self.person(id?));
            taken(self, index) > 0 && seated.all(Person::is_awaited)
        };
        let has_newcomer = self.waiting(Intent::is_to_play).any(|person| !person.is_restored);
        if has_newcomer && let Some(index) = open.iter().copied().find(is_forsaken) {
            self.clear_table(index);
        }
        let waiting = |room: &Self| room.waiting(Intent::is_to_play).count();
        let has_others = |room: &Self, index: usize| {
            (0..room.tables.len()).any(|other| other != index && taken(room, other) > 0)
        };
        // A lone player for whom nobody is waiting goes back to the queue while others play, since
        // only somebody in the queue gets a turn.
        let lonely: Vec<_> =
            open.iter().copied().filter(|&index| taken(self, index) == 1).collect();
        for (before, &index) in lonely.iter().enumerate().rev() {
            if waiting(self) <= before && has_others(self, index) {
                self.clear_table(index);
            }
        }
        loop {
            let willing = self.waiting(Intent::is_to_play);
            let next = willing.min_by_key(|person| person.intent != Intent::Queue);
            let with_taken =
                |count| open.iter().copied().find(|&index| taken(self, index) == count);
            let empty =
                with_taken(0).filter(|&index| waiting(self) > 1 || !has_others(self, index));
            let (Some(next), Some(index)) = (next, with_taken(1).or(empty)) else { return };
            self.seat(next.id, index, usize::from(self.tables[index].seats[0].is_some()));
        }
    }

    /// After a set, or a run on the roof, makes room for those in the queue.
    pub(super) fn rotate(&mut self, table: usize, loser: Option<usize>) {
        let Some(players) = self.tables[table].players() else { return };
        players.iter().for_each(|&id| self.person_mut(id).sets_in_a_row += 1);
        let mut leaving = [0, 1];
        let winner_stays = self.house_rules.rotation == Rotation::WinnerStays && loser.is_some();
        leaving.sort_by_key(|&seat| {
            let sets = if winner_stays { 0 } else { self.person_mut(players[seat]).sets_in_a_row };
            std::cmp::Reverse((sets, Some(seat) == loser))
        });
        let count = self.queue_length().min(if winner_stays { 1 } else { 2 });
        for &seat in &leaving[..count] {
            self.unseat(players[seat]);
            self.move_before(players[seat], None);
        }
    }

    /// The timer runs only while others are held up: by a tournament, a queue, or a ready player
    /// who could play at another table. Two friends alone may take as long as they like, and so may anyone
    /// while the host is taking entries.
    pub(super) fn set_ready_timers(&mut self, now: Instant) {
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            let is_ready = |id: &PlayerId| self.person(*id).is_some_and(|person| person.ready);
            let could_play_others = |players: [PlayerId; 2]| {
                self.tables.len() > 1 && self.people.len() > 2 && players.iter().any(is_ready)
            };
            let delays_others = |players| self.queue_length() > 0 || could_play_others(players);
            let is_holding_up = table.pairing.is_some()
                || table.players().is_some_and(delays_others) && !self.is_taking_entries();
            let deadline =
                table.ready_deadline.unwrap_or_else(|| now + self.time_to_be_ready(index));
            self.tables[index].ready_deadline =
                (is_holding_up && !table.is_in_play()).then_some(deadline);
        }
    }

    pub(super) fn skip_unready_players(&mut self, now: Instant) {
        for index in 0..self.tables.len() {
            if self.waits_only_for_path(index)
                || self.tables[index].ready_deadline.take_if(|deadline| *deadline <= now).is_none()
            {
                continue;
            }
            if self.tables[index].pairing.is_some() {
                self.award_walkover_or_pause(index, now);
            } else {
                for id in self.tables[index].seats.into_iter().flatten() {
                    self.skip_if_unready(id);
                }
            }
        }
    }

    pub(super) fn skip_if_unready(&mut self, id: PlayerId) {
        if let Some(person) = self.people.iter_mut().find(|person| person.id == id && !person.ready)
        {
            (person.intent, person.was_skipped) = (Intent::SitOut, true);
            self.saving.note_change();
        }
    }

    pub(super) fn time_to_be_ready(&self, table: usize) -> Duration {
        self.shortened_wait(table)
            .unwrap_or(Duration::from_secs(self.house_rules.ready_seconds.into()))
    }

    pub(super) fn seat(&mut self, id: PlayerId, table: usize, seat: usize) {
        self.tables[table].seats[seat] = Some(id);
        let arrived = self.next_arrival();
        let person = self.person_mut(id);
        (person.arrived, person.sets_in_a_row, person.ready) = (arrived, 0, false);
        if person.table != table {
            person.look_at(table);
        }
    }

    pub(super) fn unseat(&mut self, id: PlayerId) {
        let Some((index, seat)) = self.seat_of(id) else { return };
        self.part_peers(id);
        // Being ready was consent to fight that opponent, not the next to arrive.
        self.withdraw_consent(self.tables[index].seats);
        let table = &mut self.tables[index];
        table.seats[seat] = None;
        if table.pairing.is_none() {
            table.ready_deadline = None;
        }
    }

    pub(super) fn clear_table(&mut self, index: usize) {
        self.tables[index].seats.into_iter().flatten().for_each(|id| self.unseat(id));
        let table = &mut self.tables[index];
        (table.pairing, table.pair, table.wins, table.ready_deadline) = (None, None, [0, 0], None);
    }

    pub(super) fn move_before(&mut self, id: PlayerId, other: Option<PlayerId>) {
        let position =
            |people: &[Person], id| people.iter().position(|person| Some(person.id) == id);
        if let Some(from) = position(&self.people, Some(id)).filter(|_| other != Some(id)) {
            let person = self.people.remove(from);
            self.people.insert(position(&self.people, other).unwrap_or(self.people.len()), person);
        }
    }

    pub(super) fn is_free(&self, table: usize) -> bool {
        !self.tables[table].is_in_play() && self.tables[table].pairing.is_none()
    }

    pub(super) fn queue_length(&self) -> usize {
        self.waiting(|intent| intent == Intent::Queue).count()
    }

    fn waiting(&self, wants: fn(Intent) -> bool) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| {
            wants(person.intent) && person.is_connected() && self.seat_of(person.id).is_none()
        })
    }
}
