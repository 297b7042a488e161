//! Who owns a room, who hosts it, and whom it lets in.

use std::time::{Duration, Instant};

use clash_shared::room::{MAX_PEOPLE, PlayerId, Refusal};
use serde::{Deserialize, Serialize};

use super::{Room, person::Person};

/// A host who is away for less than this, as for a reload, keeps the role.
const HOST_GRACE: Duration = Duration::from_secs(30);
/// A removal expires, because the host has no way to undo a mistaken one.
const REMOVAL_SECONDS: u64 = 600;
/// Somebody who was turned away may knock again after this long.
const KNOCK_PAUSE_SECONDS: u64 = 120;
/// Past this many, whoever has been let in by a knock longest has to knock again.
const MAX_ADMITTED: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Access {
    /// Whoever set the room up, or was handed it. They are the host whenever they are there.
    pub owner: Option<PlayerId>,
    #[serde(skip)]
    pub host: Option<PlayerId>,
    /// While the room is locked, those who may come in.
    admitted: Option<Vec<PlayerId>>,
    /// The owner's latest removals, each with its time in seconds since 1970. They also keep their
    /// players out for as long as the room is locked.
    removals: Vec<(PlayerId, u64)>,
    /// The same for stand-ins, whose removals end with the ten minutes, or the owner's return.
    #[serde(default)]
    suspensions: Vec<(PlayerId, u64)>,
    /// Those whose knocks were last turned away, each with its time.
    #[serde(skip)]
    turned_away: Vec<(PlayerId, u64)>,
    /// The secret of the stream link.
    #[serde(default)]
    pub stream: Option<String>,
}

impl Access {
    pub fn is_locked(&self) -> bool {
        self.admitted.is_some()
    }

    pub fn check(&self, id: PlayerId, seconds_since_1970: u64) -> Result<(), Refusal> {
        let is_in_force = |&(removed, at): &(_, u64)| {
            removed == id && at.abs_diff(seconds_since_1970) < REMOVAL_SECONDS
        };
        if self.owner == Some(id) {
            Ok(())
        } else if self.removals.iter().chain(&self.suspensions).any(is_in_force) {
            Err(Refusal::Removed)
        } else if self.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&id)) {
            Err(Refusal::Locked)
        } else {
            Ok(())
        }
    }

    /// From now on it lets in only those of `known` whom the owner has not removed.
    pub fn lock(&mut self, known: impl Iterator<Item = PlayerId>) {
        let is_welcome = |id: &PlayerId| self.removals.iter().all(|(removed, _)| removed != id);
        self.admitted = Some(known.chain(self.owner).filter(is_welcome).collect());
    }

    /// Whether only the lock keeps them out, and they have not just been turned away.
    pub fn may_knock(&self, id: PlayerId, seconds_since_1970: u64) -> bool {
        let is_recent = |&(other, at): &(_, u64)| {
            other == id && at.abs_diff(seconds_since_1970) < KNOCK_PAUSE_SECONDS
        };
        let is_stranger = self.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&id));
        is_stranger
            && self.owner != Some(id)
            && !self.has_removed(id)
            && !self.turned_away.iter().any(is_recent)
    }

    pub fn turn_away(&mut self, id: PlayerId, seconds_since_1970: u64) {
        self.turned_away.insert(0, (id, seconds_since_1970));
        self.turned_away.truncate(MAX_PEOPLE);
    }

    pub fn admit(&mut self, id: PlayerId) {
        if let Some(admitted) = &mut self.admitted {
            // Those who were known as the room was locked come first, and stay.
            if admitted.len() >= MAX_ADMITTED {
                admitted.remove(MAX_ADMITTED * 3 / 4);
            }
            admitted.push(id);
        }
    }

    pub fn unlock(&mut self) {
        self.admitted = None;
    }

    pub fn remove(&mut self, id: PlayerId, seconds_since_1970: u64) {
        let list = if self.host == self.owner {
            self.admitted.iter_mut().for_each(|admitted| admitted.retain(|&other| other != id));
            &mut self.removals
        } else {
            &mut self.suspensions
        };
        list.retain(|&(removed, _)| removed != id);
        list.insert(0, (id, seconds_since_1970));
        list.truncate(MAX_PEOPLE);
    }

    /// Forgets that somebody who has been let in again was ever removed.
    pub fn readmit(&mut self, id: PlayerId) {
        for list in [&mut self.removals, &mut self.suspensions] {
            list.retain(|&(removed, _)| removed != id);
        }
    }

    fn has_removed(&self, id: PlayerId) -> bool {
        self.removals.iter().chain(&self.suspensions).any(|&(removed, _)| removed == id)
    }
}

impl Room {
    /// Without its owner, a room's host is whoever has been in it longest.
    pub(super) fn choose_host(&mut self, now: Instant) {
        let is_there = |person: &&Person| {
            person.connection.away_since().is_none_or(|at| now < at + HOST_GRACE)
        };
        let still_there = |id: Option<PlayerId>| self.person(id?).filter(is_there);
        let there = self.people.iter().filter(is_there);
        let longest = there.min_by_key(|person| (!person.is_connected(), person.entered));
        let host = still_there(self.access.owner).or(still_there(self.access.host)).or(longest);
        self.access.host = host.map(|person| person.id);

        // Somebody who only looked into an empty room, and set nothing up, has no claim to it.
        let has_claim = |&owner: &PlayerId| self.saving.is_kept() || self.person(owner).is_some();
        self.access.owner = self.access.owner.filter(has_claim).or(self.access.host);
        if !self.saving.is_kept() {
            self.owners_setup = (self.options, self.house_rules);
        }
        // A stand-in's removals last no longer than the standing in.
        if self.access.host == self.access.owner {
            self.access.suspensions.clear();
        }
    }

    /// Sends out those whom the host has removed, each once they are in no match, and settles their sets.
    pub(super) fn expel_removed(&mut self) {
        let people = self.people.iter().map(|person| person.id);
        let due: Vec<_> =
            people.filter(|&id| self.access.has_removed(id) && !self.is_playing(id)).collect();
        for id in due {
            self.turn_out(id, Refusal::Removed);
            if self.host_runs_tournament() {
                self.withdraw(id);
            }
        }
    }
}
