//! When a room needs loading or saving, and what it does when that fails.

use std::time::{Duration, Instant};

use clash_shared::room::RecordTrouble;

use super::{Room, SavedRoom};

/// Changes that are not urgent are saved at most this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A room that the store had no space for asks again this often, and once more as it empties.
const NO_SPACE_INTERVAL: Duration = Duration::from_secs(30);

pub enum StorageJob {
    Load,
    /// With the count of changes that it covers.
    Save(Box<SavedRoom>, u64),
}

pub enum StorageOutcome {
    /// `None` if the store is certain that it has no such room.
    Loaded(Option<Box<SavedRoom>>),
    /// With the job's count of changes.
    Saved(u64),
    Failed(RecordTrouble),
    /// The store is full of rooms that were there first.
    NoSpace,
    /// Another server has the room now, or the operator has changed its record.
    Moved,
}

#[derive(Default)]
pub struct Saving {
    is_loaded: bool,
    /// Whether it has, or is to have, a stored record. A match or a command of its owner gives it one.
    is_kept: bool,
    has_no_space: bool,
    /// Nothing is saved before this time, because the store had no space.
    paused_until: Option<Instant>,
    is_job_running: bool,
    /// Why the last job failed.
    pub trouble: Option<RecordTrouble>,
    last_job_at: Option<Instant>,
    changes: u64,
    urgent_changes: u64,
    saved_changes: u64,
}

impl Saving {
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    pub fn is_kept(&self) -> bool {
        self.is_kept
    }

    pub fn keep(&mut self) {
        self.is_kept = true;
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
    }

    pub fn note_urgent_change(&mut self) {
        self.note_change();
        self.urgent_changes = self.changes;
    }

    /// Lets a room that the store had no space for ask again: if that is due, or with `None`, at once.
    pub fn resume(&mut self, now: Option<Instant>) {
        self.paused_until.take_if(|until| now.is_none_or(|now| *until <= now));
    }

    pub fn is_failing(&self) -> bool {
        self.trouble.is_some() || self.has_no_space
    }

    /// Whether a save is on its way that a new match should wait for.
    pub fn is_worth_waiting_for(&self) -> bool {
        self.saved_changes < self.urgent_changes && !self.is_failing()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.is_kept && self.paused_until.is_none() && self.saved_changes < self.changes
    }
}

impl Room {
    pub fn saving(&self) -> &Saving {
        &self.saving
    }

    pub(super) fn has_storage_work(&self) -> bool {
        self.saving.is_job_running || !self.doorway.is_empty() || self.saving.has_unsaved_changes()
    }

    /// What the store should do for this room now. There is no other until it has been finished.
    pub fn begin_storage_job(&mut self, now: Instant) -> Option<StorageJob> {
        let saving = &self.saving;
        let wait = if saving.trouble.is_some() {
            RETRY_INTERVAL
        } else if saving.saved_changes < saving.urgent_changes || self.people.is_empty() {
            Duration::ZERO
        } else {
            SAVE_INTERVAL
        };
        let is_due = saving.last_job_at.is_none_or(|at| at + wait <= now);
        if saving.is_job_running || !is_due || !self.has_storage_work() {
            return None;
        }
        self.saving.is_job_running = true;
        Some(if self.saving.is_loaded { self.save_job() } else { StorageJob::Load })
    }

    /// A last save for a server that is stopping, whether or not one is due.
    pub fn last_storage_job(&self) -> Option<StorageJob> {
        self.saving.has_unsaved_changes().then(|| self.save_job())
    }

    pub fn finish_storage_job(&mut self, outcome: StorageOutcome, now: Instant) {
        let saving = &mut self.saving;
        (saving.is_job_running, saving.trouble, saving.last_job_at) = (false, None, Some(now));
        match outcome {
            StorageOutcome::Loaded(saved) => {
                saving.is_loaded = true;
                saved.into_iter().for_each(|saved| self.restore(*saved, now));
                self.open_doorway(now);
            }
            StorageOutcome::Saved(changes) => {
                (saving.saved_changes, saving.has_no_space) = (changes.min(saving.changes), false);
            }
            StorageOutcome::Failed(trouble) => saving.trouble = Some(trouble),
            StorageOutcome::NoSpace => {
                (saving.has_no_space, saving.paused_until) = (true, Some(now + NO_SPACE_INTERVAL));
            }
            StorageOutcome::Moved => return self.close(),
        }
        self.explain_wait(now);
        self.revisions.is_unpublished = true;
        if self.tables.iter().any(|table| table.unannounced.is_some()) {
            self.settle(now);
        }
    }

    /// Forgets everything, and closes every socket without a refusal. Each game connects again, and
    /// the room is loaded afresh, here or on the server that has it now.
    pub fn close(&mut self) {
        let saving = Saving { is_job_running: self.saving.is_job_running, ..Saving::default() };
        *self = Self { saving, ..Self::new(self.max_people, self.rng.next_u64()) };
    }

    fn save_job(&self) -> StorageJob {
        StorageJob::Save(Box::new(self.to_saved()), self.saving.changes)
    }
}
