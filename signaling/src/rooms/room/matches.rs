//! Starting a match, and all that follows from its end.

use std::time::{Duration, Instant};

use clash_shared::{
    input_log::InputLog,
    room::{Ending, Match, MatchTerms, PlayerId, Reason, Refereed},
};

use super::{Room, history::MatchResult, refereeing::Refereeing, table::MatchRecord};

/// A database that is slow may hold a match up for this long, or up to a second more.
const SAVE_LIMIT: Duration = Duration::from_secs(1);

impl Room {
    pub(super) fn start_ready_matches(&mut self, now: Instant) {
        for index in 0..self.tables.len() {
            let Some(record) = self.agreed_match(index, now) else { continue };
            let table = &mut self.tables[index];
            (table.unannounced, table.ready_deadline) =
                (Some((Box::new(record), now + SAVE_LIMIT)), None);
            self.uncounted_matches += 1;
            self.saving.keep();
            if self.tables[index].seats.contains(&self.access.owner) {
                self.owners_setup.0 = self.options;
            }
            self.saving.note_urgent_change();
            if !self.saving.is_worth_waiting_for() {
                self.announce_match(index);
            }
        }
    }

    fn agreed_match(&mut self, index: usize, now: Instant) -> Option<MatchRecord> {
        let table = &self.tables[index];
        let is_held_up = table.is_in_play() || table.introduction.is_measuring();
        let players = table.players().filter(|_| !is_held_up)?;
        let [first, second] = players.map(|id| self.person(id).filter(|person| person.ready));
        let people = [first?, second?];
        let mut rng = self.rng;
        let [number, seed] = [(); 2].map(|()| rng.next_u64() as u32);
        let [first, second] = people.map(|person| self.playable_pick(person));
        let terms = MatchTerms {
            number,
            seed,
            rules_id: self.options.ruleset().id,
            fighters: [first?.fighter, second?.fighter],
            options: self.options,
            delay_ticks: self.options.delay_at(people[0].ping_ms.max(people[1].ping_ms)),
        };
        let packs = people.iter().filter_map(|person| self.pack_of(person)).cloned().collect();
        let names = people.map(|person| person.name());
        let bots = people.map(|person| person.is_bot);
        let public_keys = people.map(|person| {
            person.client_info().and_then(|info| info.public_key).unwrap_or_default()
        });
        self.rng = rng;
        // With first to one, a set is a single match, and the score just runs on.
        let table = &mut self.tables[index];
        if self.house_rules.first_to > 1
            && table.pairing.is_none()
            && table.wins.iter().any(|&wins| wins >= self.house_rules.first_to)
        {
            table.wins = [0, 0];
        }
        let refereed = Refereed { players, public_keys, wins: table.wins };
        Some(MatchRecord {
            status: Match { terms, ending: None, refereed },
            players,
            names,
            bots,
            packs,
            inputs: InputLog::default(),
            referee: Some(Refereeing::new(number, now)),
        })
    }

    pub(super) fn announce_due_matches(&mut self, now: Instant) {
        for index in 0..self.tables.len() {
            let unannounced = self.tables[index].unannounced.as_ref();
            let is_waiting = self.saving.is_worth_waiting_for();
            if unannounced.is_some_and(|&(_, deadline)| deadline <= now || !is_waiting) {
                self.announce_match(index);
            }
        }
    }

    pub(super) fn announce_match(&mut self, index: usize) {
        let table = &mut self.tables[index];
        let Some((record, _)) = table.unannounced.take() else { return };
        table.latest_match = Some(record);
        let seats = table.seats;
        let readers = self.people.iter_mut().chain(&mut self.streams);
        for person in readers.filter(|person| person.table == index) {
            person.look_at(index);
        }
        self.withdraw_consent(seats);
        self.note_own_match(index);
    }

    /// Called when a player has left or reloaded, and so cannot go on with any match that they are
    /// in.
    pub(super) fn abandon_match(&mut self, id: PlayerId) {
        let Some((table, _)) = self.seat_of(id) else { return };
        self.announce_match(table);
        // They may have won just before, which only the referee can tell.
        if let Some((refereeing, seat)) = self.refereeing_of(id) {
            refereeing.has_gone[seat] = true;
        }
    }

    pub(super) fn end_match(&mut self, index: usize, ending: Ending, replay: Option<String>) {
        let (played_at, table) = (self.seconds_since_1970, &mut self.tables[index]);
        let latest = table.latest_match.as_deref_mut();
        let Some(record) = latest.filter(|record| record.status.ending.is_none()) else { return };
        (record.status.ending, record.referee, record.packs) = (Some(ending), None, Vec::new());
        let terms = record.status.terms;
        let winner = ending.winner().filter(|_| !terms.options.rooftop);
        winner.into_iter().for_each(|seat| table.wins[seat] = table.wins[seat].saturating_add(1));
        record.status.refereed.wins = table.wins;

        let set_winner = winner.filter(|&seat| table.wins[seat] >= self.house_rules.first_to);
        let is_tournament = table.pairing.is_some();
        if !terms.options.rooftop && ending != Ending::Interrupted {
            let (players, names, bots) = (record.players, record.names.clone(), record.bots);
            let set = (!is_tournament).then_some(table.wins);
            let result =
                MatchResult { terms, players, names, bots, winner, set, played_at, replay };
            for entrant in
                self.tournament.iter_mut().filter(|_| is_tournament).flat_map(|it| &mut it.entrants)
            {
                let seat = players.iter().position(|&id| id == entrant.id);
                entrant.fighter = seat.map(|seat| terms.fighters[seat]).or(entrant.fighter);
            }
            self.history.add(&result);
            self.bin.add_result(&result);
            self.revisions.record += 1;
        }
        self.saving.note_urgent_change();
        self.note_own_match(index);
        self.send_inputs_to_spectators();
        match set_winner {
            Some(seat) if is_tournament => self.decide_pairing(index, seat, Reason::Played),
            Some(seat) => self.rotate(index, Some(1 - seat)),
            None if terms.options.rooftop => self.rotate(index, None),
            None => {
                let table = &self.tables[index];
                if let Some((tournament, pairing)) = self.tournament.as_mut().zip(table.pairing)
                    && winner.is_some()
                {
                    tournament.note_score(pairing, table.wins);
                }
            }
        }
    }

    pub(super) fn note_own_match(&mut self, index: usize) {
        let Some(record) = &self.tables[index].latest_match else { return };
        for person in self.people.iter_mut().filter(|person| record.players.contains(&person.id)) {
            // Somebody who left this match and came back may be in another by now.
            let is_another = |own: &Match| own.terms.number != record.status.terms.number;
            if record.status.ending.is_none()
                || !person.own_match.as_deref().is_some_and(is_another)
            {
                person.own_match = Some(Box::new(record.status));
            }
        }
    }
}
