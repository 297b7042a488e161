//! What the owner has destroyed, which they can bring back for a week.

use clash_shared::room::{Tournament, Undo};
use serde::{Deserialize, Serialize};

use super::{
    History, Room,
    history::MatchResult,
    stored::{self, Convert},
};

const UNDO_SECONDS: u64 = 7 * 24 * 3600;
/// Past this many, the oldest tournament goes. An erased record always stays for its week.
const MAX_DISCARDED: usize = 8;

/// The latest comes last.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bin(Vec<Discarded>);

#[derive(Clone, Serialize, Deserialize)]
struct Discarded {
    /// When it goes for good, in seconds since 1970.
    until: u64,
    /// An erased record. Later results are added to it too, so that bringing it back loses none.
    history: Option<History>,
    tournament: Option<stored::Tournament>,
}

impl Bin {
    pub fn next_undo(&self) -> Option<Undo> {
        Some(if self.0.last()?.history.is_some() { Undo::Record } else { Undo::Tournament })
    }

    /// When something in it next goes for good.
    pub fn next_expiry(&self) -> Option<u64> {
        self.0.iter().map(|discarded| discarded.until).min()
    }

    /// Returns whether anything went.
    pub fn expire(&mut self, seconds_since_1970: u64) -> bool {
        self.0.extract_if(.., |discarded| discarded.until <= seconds_since_1970).count() > 0
    }

    pub fn add_result(&mut self, result: &MatchResult) {
        let erased = self.0.iter_mut().flat_map(|discarded| &mut discarded.history);
        erased.for_each(|history| history.add(result));
    }

    /// A record that was erased earlier already has all of a later one's results, and takes its place.
    fn take_history(&mut self) -> Option<History> {
        self.0.iter_mut().find_map(|discarded| discarded.history.take())
    }

    fn insert(&mut self, index: usize, discarded: Discarded) {
        self.0.insert(index, discarded);
        self.0.retain(|discarded| discarded.history.is_some() || discarded.tournament.is_some());
        if self.0.len() > MAX_DISCARDED {
            self.0.remove(usize::from(self.0[0].history.is_some()));
        }
    }
}

impl Room {
    pub(super) fn erase_record(&mut self) {
        let history = std::mem::take(&mut self.history);
        let history = match self.bin.take_history() {
            Some(earlier) => Some(earlier.with_nights_of(history)),
            None => Some(history).filter(|old| !old.is_empty()),
        };
        let tournament = self.tournament.take();
        self.discard(self.bin.0.len(), history, tournament);
        self.tables.iter_mut().for_each(|table| table.wins = [0, 0]);
    }

    pub(super) fn replace_tournament(&mut self, new: Option<Tournament>) {
        let old = std::mem::replace(&mut self.tournament, new);
        // What a stand-in ends goes to the bottom, where it cannot push the owner's things out.
        let is_owners = self.access.host == self.access.owner;
        self.discard(if is_owners { self.bin.0.len() } else { 0 }, None, old);
    }

    /// A tournament that this displaces goes to the bottom of the bin, so no undo loses anything.
    pub(super) fn undo(&mut self) {
        let Some(Discarded { history, tournament, .. }) = self.bin.0.pop() else { return };
        if let Some(history) = history {
            self.history = history.with_nights_of(std::mem::take(&mut self.history));
        }
        if let Some(tournament) = tournament {
            let displaced =
                self.tournament.replace(Tournament { is_paused: true, ..tournament.convert() });
            self.stand_in_starter = None;
            self.discard(0, None, displaced);
        }
    }

    fn discard(&mut self, index: usize, history: Option<History>, tournament: Option<Tournament>) {
        let until = self.seconds_since_1970 + UNDO_SECONDS;
        self.bin.insert(index, Discarded { until, history, tournament: tournament.convert() });
    }
}
