//! Picks, options and READY. A match starts only on terms that both players have agreed to.

use clash_shared::{
    room::{Intent, MatchOptions, Name, Pick, PlayerId, Refusal},
    ruleset::Ruleset,
};

use super::Room;

impl Room {
    /// Whoever had a name first keeps it, in the room or in its record.
    pub(super) fn distinct_name(&self, id: PlayerId, wanted: &Name) -> Name {
        let present =
            self.people.iter().filter_map(|person| Some((person.id, &person.pick.as_ref()?.name)));
        let entrants = self.tournament.iter().flat_map(|tournament| &tournament.entrants);
        let known = present
            .chain(self.history.names())
            .chain(entrants.map(|entrant| (entrant.id, &entrant.name)))
            .chain(self.history.nights.champions());
        // Somebody with no name is shown by a word, which differs with the language, and their tag.
        let apes = |other: PlayerId| wanted.to_uppercase().ends_with(&format!(" {}", other.tag()));
        let others = known.filter(|&(other, _)| other != id);
        let taken: Vec<_> = others
            .map(|(other, name)| if name.is_empty() && apes(other) { wanted } else { name })
            .collect();
        wanted.distinct_from(&taken)
    }

    pub(super) fn handle_pick(&mut self, id: PlayerId, pick: Pick) -> Result<(), Refusal> {
        if !Ruleset::can_be_picked(pick.fighter) {
            return Err(Refusal::BadMessage);
        }
        let pick = Pick { name: self.distinct_name(id, &pick.name), ..pick };
        let mut is_renamed = self.history.rename(id, &pick.name);
        let entrants = self.tournament.iter_mut().flat_map(|tournament| &mut tournament.entrants);
        for entrant in entrants.filter(|entrant| entrant.id == id && entrant.name != pick.name) {
            (entrant.name, is_renamed) = (pick.name.clone(), true);
        }
        self.revisions.record += u64::from(is_renamed);

        let (person, fighter) = (self.person_mut(id), pick.fighter);
        if person.pick.replace(pick).is_none_or(|previous| previous.fighter == fighter) {
            return Ok(());
        }
        person.ready = false;
        // Before their first match, both players expect the other to be choosing still. After it,
        // the opponent has to agree to the new fighter. That is waived while the ready timer runs,
        // or a change at the last second could get the opponent skipped.
        if let Some((table, seat)) = self.seat_of(id)
            && let table = &self.tables[table]
            && table.has_played()
            && table.ready_deadline.is_none()
        {
            self.withdraw_consent([table.seats[1 - seat]]);
        }
        Ok(())
    }

    /// Either of two players may change the options. Once others are queueing, only the host may.
    pub(super) fn may_change_options(&self, id: PlayerId) -> bool {
        let opponent = self.opponent_of(id).map(|other| other.id);
        let mut others = self.people.iter().filter(|it| it.id != id && Some(it.id) != opponent);
        let has_others = self.is_in_tournament()
            || others.any(|person| person.intent == Intent::Queue && !person.is_awaited());
        self.access.host == Some(id) || self.seat_of(id).is_some() && !has_others
    }

    pub(super) fn handle_options(&mut self, id: PlayerId, options: MatchOptions) {
        let is_for_duels =
            self.is_in_tournament() || self.tables.iter().any(|table| table.pairing.is_some());
        let options =
            MatchOptions { rooftop: options.rooftop && !is_for_duels, ..options }.clamped();
        if options != self.options && self.may_change_options(id) {
            self.options = options;
            if self.access.owner == Some(id) {
                self.owners_setup.0 = options;
            }
            self.person_mut(id).ready = false;
            let others =
                self.people.iter().map(|person| Some(person.id).filter(|&other| other != id));
            self.withdraw_consent(others.collect::<Vec<_>>());
            self.tables.iter_mut().for_each(|table| table.ready_deadline = None);
        }
    }

    pub(super) fn handle_ready(
        &mut self,
        id: PlayerId,
        revision: u32,
        ping_ms: Option<u16>,
    ) -> Result<(), Refusal> {
        let is_seated = self.seat_of(id).is_some_and(|(table, _)| !self.tables[table].is_in_play());
        let person = self.person_mut(id);
        if person.client_info().is_none_or(|info| info.public_key.is_none()) {
            return Err(Refusal::BadMessage);
        }
        if is_seated {
            (person.ready, person.ping_ms) = (revision >= person.min_ready_revision, ping_ms);
            if !person.intent.is_to_play() {
                self.set_intent(id, Intent::Queue);
            }
        }
        Ok(())
    }

    /// Makes these people not ready. The new revision also invalidates any `Ready` that is still in flight.
    pub(super) fn withdraw_consent(&mut self, ids: impl IntoIterator<Item = Option<PlayerId>>) {
        self.revision = self.revision.saturating_add(1);
        for id in ids {
            for person in self.people.iter_mut().filter(|person| Some(person.id) == id) {
                (person.ready, person.min_ready_revision) = (false, self.revision);
            }
        }
    }
}
