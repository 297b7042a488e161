//! Who is entered in a tournament: the host's list before it starts, and latecomers and withdrawals after.

use std::cmp::Reverse;

use clash_shared::room::{Entrant, Entry, Format, Intent, PlayerId, Tournament};
use serde::{Deserialize, Serialize};

use super::{Person, Room};

/// What the host has changed in the list. It is of those who are in the room, and lasts for the evening.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entries {
    /// The host who is looking at the list.
    #[serde(skip)]
    pub taken_by: Option<PlayerId>,
    ticks: Vec<(PlayerId, bool)>,
    /// Empty until the host moves somebody.
    seeds: Vec<PlayerId>,
}

impl Entries {
    fn tick_of(&self, id: PlayerId) -> Option<bool> {
        self.ticks.iter().find(|tick| tick.0 == id).map(|tick| tick.1)
    }
}

impl Room {
    pub(super) fn is_taking_entries(&self) -> bool {
        let host = self.entries.taken_by.filter(|&id| Some(id) == self.access.host);
        host.is_some_and(|id| self.socket_of(id).is_some()) && self.may_start_tournament()
    }

    /// One that has a champion is among the past nights, so nothing is lost by replacing it.
    pub(super) fn may_start_tournament(&self) -> bool {
        self.tournament.as_ref().is_none_or(|old| old.champion().is_some())
    }

    /// Until the host says otherwise, they are seeded by rating, and all are in but those who chose not to play. Somebody
    /// whom the ready timer passed over did not choose that.
    pub(super) fn entry_list(&self) -> Vec<Entry> {
        let entry = |person: &Person| {
            let wants_to = person.intent.is_to_play() || person.was_skipped;
            Entry { id: person.id, is_in: self.entries.tick_of(person.id).unwrap_or(wants_to) }
        };
        let mut list: Vec<_> = self.people.iter().map(entry).collect();
        list.sort_by_key(|entry| {
            let seed = self.entries.seeds.iter().position(|&id| id == entry.id);
            (seed.unwrap_or(usize::MAX), Reverse(self.history.rating_of(entry.id)))
        });
        list
    }

    pub(super) fn seed_before(&mut self, id: PlayerId, other: Option<PlayerId>) {
        let mut seeds: Vec<_> = self.entry_list().iter().map(|entry| entry.id).collect();
        if other != Some(id) && seeds.extract_if(.., |seed| *seed == id).count() > 0 {
            let place = seeds.iter().position(|&seed| Some(seed) == other);
            seeds.insert(place.unwrap_or(seeds.len()), id);
            self.entries.seeds = seeds;
        }
    }

    pub(super) fn start_tournament(&mut self, format: Format) {
        let entered = self.entry_list().into_iter().filter(|entry| entry.is_in);
        let entrants: Vec<_> = entered.filter_map(|entry| self.entrant(entry.id)).collect();
        let Some(tournament) = Tournament::new(format, entrants.clone()) else { return };
        self.history.nights.forget_latest_set();
        let number = self.rng.next_u64() as u32;
        self.replace_tournament(Some(Tournament { number, ..tournament }));
        self.stand_in_starter = self.access.host.filter(|&host| Some(host) != self.access.owner);
        self.options.rooftop = false;
        entrants.iter().for_each(|entrant| self.call_to_play(entrant.id));
        // Whoever was ticked out cannot come in as a latecomer.
        self.entries.ticks.retain(|&(_, is_in)| !is_in);
        (self.entries.taken_by, self.entries.seeds) = (None, Vec::new());
    }

    pub(super) fn enter_by_host(&mut self, id: PlayerId, is_in: bool) {
        let is_under_way = !self.may_start_tournament();
        if is_under_way && !is_in && !self.host_runs_tournament() {
            return;
        }
        let is_here = |id| self.people.iter().any(|person| person.id == id);
        self.entries.ticks.retain(|&(other, _)| other != id && is_here(other));
        self.entries.ticks.push((id, is_in));
        if is_under_way && is_in {
            self.enter_late(id);
        } else if is_under_way && !self.is_playing(id) {
            self.withdraw(id);
        }
    }

    pub(super) fn enter_by_own_wish(&mut self, id: PlayerId) {
        if self.is_free_to_enter(id) {
            self.enter_late(id);
        }
    }

    /// Whether they are not in the tournament, and the host has not left them out.
    pub(super) fn is_free_to_enter(&self, id: PlayerId) -> bool {
        self.entries.tick_of(id) != Some(false)
            && self.tournament.as_ref().is_some_and(|own| own.seed_of(id).is_none())
    }

    pub(super) fn with_latecomer(&self, entrant: &Entrant) -> Option<Tournament> {
        let live = self.tables.iter().filter(|table| table.is_in_play());
        self.tournament
            .as_ref()?
            .with_latecomer(entrant, &Vec::from_iter(live.filter_map(|it| it.pairing)))
    }

    /// Somebody who was withdrawn is back for any sets that they have left.
    fn enter_late(&mut self, id: PlayerId) {
        let Some(entrant) = self.entrant(id) else { return };
        if let Some(tournament) = &mut self.tournament
            && let Some(seed) = tournament.seed_of(id)
        {
            tournament.withdrawn.retain(|&other| other != seed);
        } else if let Some(tournament) = self.with_latecomer(&entrant) {
            self.tournament = Some(tournament);
            self.call_to_play(id);
            self.note_tournament_change();
        }
    }

    /// Settles all of an entrant's sets. They must be in no match.
    pub(super) fn withdraw(&mut self, id: PlayerId) {
        if let Some(tournament) = &mut self.tournament
            && let Some(seed) = tournament.seed_of(id)
        {
            tournament.withdraw(seed);
            self.note_tournament_change();
        }
    }

    fn note_tournament_change(&mut self) {
        self.drop_stale_pairings();
        self.revisions.record += 1;
        self.saving.note_urgent_change();
    }

    fn call_to_play(&mut self, id: PlayerId) {
        if !self.person_mut(id).intent.is_to_play() {
            self.set_intent(id, Intent::Queue);
        }
    }

    fn entrant(&self, id: PlayerId) -> Option<Entrant> {
        let person = self.person(id)?;
        Some(Entrant {
            id,
            name: person.name(),
            is_bot: person.is_bot,
            fighter: self.playable_pick(person).map(|pick| pick.fighter),
        })
    }

    /// Puts a tournament that has a champion among the past nights, or brings it up to date there.
    pub(super) fn keep_night(&mut self) {
        let is_news = self.revisions.record_kept.replace(self.revisions.record)
            != Some(self.revisions.record);
        if let Some(tournament) =
            self.tournament.as_ref().filter(|own| is_news && own.champion().is_some())
        {
            self.history.nights.keep(
                tournament,
                self.stand_in_starter.is_none(),
                self.seconds_since_1970,
            );
        }
    }
}
