//! The host's commands. A stand-in only keeps the evening going: all that destroys something, or
//! changes who may come in, is the owner's alone. No host can end a match that they are playing.

use clash_shared::room::{HostCommand, HouseRules, PlayerId, Reason, Tournament};

use super::Room;

impl Room {
    pub(super) fn handle_host_command(&mut self, sender: PlayerId, command: HostCommand) {
        if self.access.host != Some(sender) {
            return;
        }
        let is_owner = self.access.owner == Some(sender);
        match command {
            HostCommand::Rules(rules) => {
                self.set_house_rules(rules.clamped());
                if is_owner {
                    self.owners_setup.1 = self.house_rules;
                }
            }
            HostCommand::Move { player, before } => self.move_before(player, before),
            HostCommand::Remove(id) => self.remove_by_host(id),
            HostCommand::MakeHost(id) => self.make_host(sender, id),
            HostCommand::TakeEntries(is_taking) => {
                // Only looking at the list gives nobody a claim to the room.
                return self.entries.taken_by = Some(sender).filter(|_| is_taking);
            }
            HostCommand::Enter { player, is_in } => self.enter_by_host(player, is_in),
            HostCommand::Seed { player, before } => self.seed_before(player, before),
            HostCommand::StartTournament(format) if self.may_start_tournament() => {
                self.start_tournament(format)
            }
            HostCommand::PauseTournament(is_paused) => self.pause_tournament(is_paused),
            HostCommand::EndTournament if self.host_runs_tournament() => {
                self.replace_tournament(None)
            }
            HostCommand::Correct { pairing, winner } => self.correct(pairing, winner),
            HostCommand::Lock(true) if is_owner => {
                let present = self.people.iter().map(|person| person.id);
                self.access.lock(present.chain(self.history.players()));
            }
            HostCommand::Lock(false) if is_owner => self.access.unlock(),
            HostCommand::AnswerKnock { player, lets_in } if is_owner => {
                self.answer_knock(player, lets_in)
            }
            HostCommand::Stream(is_wanted) if is_owner => self.set_stream_link(is_wanted),
            HostCommand::Erase if is_owner => self.erase_record(),
            HostCommand::Undo if is_owner => self.undo(),
            HostCommand::EndTournament
            | HostCommand::StartTournament(_)
            | HostCommand::AnswerKnock { .. }
            | HostCommand::Stream(_)
            | HostCommand::Lock(_)
            | HostCommand::Erase
            | HostCommand::Undo => return,
        }
        if is_owner {
            self.saving.keep();
        }
        self.saving.note_urgent_change();
        self.drop_stale_pairings();
        self.revisions.record += 1;
    }

    /// The owner's tournament is theirs alone. One that a stand-in started is also open to any
    /// stand-in who is senior to them, so that a stranger's cannot hold a club up.
    pub(super) fn host_runs_tournament(&self) -> bool {
        let outranks =
            |(host, starter)| host == starter || self.history.is_senior_to(host, starter);
        self.access.host == self.access.owner
            || self.access.host.zip(self.stand_in_starter).is_some_and(outranks)
    }

    /// Has the referee end this table's match, unless the host is playing it.
    pub(super) fn call_off(&mut self, table: usize) {
        self.announce_match(table);
        let host = self.access.host;
        if let Some(record) = self.tables[table].running_match()
            && !record.players.iter().any(|&player| Some(player) == host)
            && let Some(refereeing) = &mut record.referee
        {
            refereeing.is_called_off = true;
        }
    }

    fn set_house_rules(&mut self, rules: HouseRules) {
        let before = std::mem::replace(&mut self.house_rules, rules);
        if rules.first_to != before.first_to {
            self.history.forget_sets();
        }
        for table in &mut self.tables {
            if rules.first_to != before.first_to && table.pairing.is_none() {
                table.wins = [0, 0];
            }
            if rules.ready_seconds != before.ready_seconds {
                table.ready_deadline = None;
            }
        }
    }

    fn remove_by_host(&mut self, id: PlayerId) {
        if self.person(id).is_none() || [self.access.host, self.access.owner].contains(&Some(id)) {
            return;
        }
        self.access.remove(id, self.seconds_since_1970);
        if let Some((table, _)) = self.seat_of(id) {
            self.call_off(table);
        }
    }

    /// From the owner, this hands over the room. It waits for the sender's match to end, or a friend
    /// could call that match off.
    fn make_host(&mut self, sender: PlayerId, id: PlayerId) {
        if self.person(id).is_some() && !self.is_playing(sender) {
            self.access.readmit(id);
            self.access.host = Some(id);
            self.access.owner = self.access.owner.filter(|&owner| owner != sender).or(Some(id));
        }
    }

    fn correct(&mut self, pairing: usize, winner: Option<usize>) {
        let is_allowed =
            |before: &&Tournament| self.roster().host_may_correct(before, pairing, winner);
        let Some(before) = self.tournament.as_ref().filter(is_allowed) else { return };
        let mut after = before.clone();
        after.decide(pairing, winner, [0, 0], Reason::Corrected);
        if after.has_all_play_of(before) {
            self.tournament = Some(after);
        } else {
            self.replace_tournament(Some(after));
        }
    }
}
