//! What this player knows of the room beyond their own table: who is there, and what it remembers.

use std::{sync::Arc, time::Duration};

use clash_shared::room::{Emote, Name, PastNight, PlayerId, Record, Roster};

const MAX_EMOTES: usize = 3;
const EMOTE_LIFETIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Night {
    pub roster: Arc<Roster>,
    pub record: Arc<Record>,
    /// `None` with no tournament, and `Some(None)` while it is undecided.
    pub champion: Option<Option<PlayerId>>,
    /// The latest emotes, each with its sender and age.
    pub emotes: Vec<(PlayerId, Emote, Duration)>,
    /// The answer to a request for a replay, until it is taken. It holds `None` if the room has none.
    pub replay: Option<Option<String>>,
    /// The past night that was last asked for, by its number. It holds `None` if the room no longer has it.
    pub past: Option<(u32, Option<Arc<PastNight>>)>,
}

impl Night {
    /// Whether the room is more than two friends.
    pub fn is_crowded(&self) -> bool {
        self.roster.people.len() > 2
            || self.roster.tables.iter().any(|table| table.pairing.is_some())
    }

    pub(super) fn set_record(&mut self, record: Record) {
        self.champion = record
            .tournament
            .as_ref()
            .map(|tournament| Some(tournament.entrants[tournament.champion()?].id));
        self.record = record.into();
    }

    pub(super) fn add_emote(&mut self, from: PlayerId, emote: Emote) {
        self.emotes.insert(0, (from, emote, Duration::ZERO));
        self.emotes.truncate(MAX_EMOTES);
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.emotes.retain_mut(|(_, _, age)| {
            *age += elapsed;
            *age < EMOTE_LIFETIME
        });
    }

    /// The name that somebody gave, and whether they are a bot. They need not be in the room any more.
    pub fn name_of(&self, id: PlayerId) -> Option<(&Name, bool)> {
        let present = self.roster.people.iter().map(|it| (it.id, &it.name, it.is_bot));
        let ranked = self.record.standings.iter().map(|it| (it.id, &it.name, it.is_bot));
        let entrants = self.record.tournament.iter().flat_map(|tournament| &tournament.entrants);
        let mut known =
            present.chain(ranked).chain(entrants.map(|it| (it.id, &it.name, it.is_bot)));
        known.find(|&(other, ..)| other == id).map(|(_, name, is_bot)| (name, is_bot))
    }
}
