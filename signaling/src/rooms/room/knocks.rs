//! Newcomers who wait outside a locked room, for its owner to let them in.

use std::time::Instant;

use clash_shared::room::{Knock, Name, PlayerId, Refusal, ServerMessage};

use super::{Member, Room};
use crate::rooms::outbox::json_message;

/// Past this many, a knock is refused as any other stranger is.
const MAX_KNOCKERS: usize = 8;

pub struct Knocker {
    pub member: Member,
    id: PlayerId,
    name: Name,
}

impl Room {
    pub(super) fn may_knock(&self, id: PlayerId) -> bool {
        let others = self.knockers.iter().filter(|knocker| knocker.id != id);
        self.person(id).is_none()
            && self.access.may_knock(id, self.seconds_since_1970)
            && others.count() < MAX_KNOCKERS
    }

    pub(super) fn knock(&mut self, id: PlayerId, name: Name, member: Member) {
        for earlier in self.knockers.extract_if(.., |knocker| knocker.id == id) {
            earlier.member.outbox.refuse(Refusal::Replaced);
        }
        member.outbox.send_once(json_message(&ServerMessage::Knocking));
        self.knockers.push(Knocker { member, id, name });
        self.revisions.is_unpublished = true;
    }

    pub(super) fn answer_knock(&mut self, id: PlayerId, lets_in: bool) {
        let Some(at) = self.knockers.iter().position(|knocker| knocker.id == id) else { return };
        if lets_in {
            self.access.admit(id);
        } else {
            self.access.turn_away(id, self.seconds_since_1970);
            self.knockers.remove(at).member.outbox.refuse(Refusal::Locked);
        }
    }

    /// Lets in those whom the lock no longer keeps out.
    pub(super) fn admit_knockers(&mut self, now: Instant) {
        let is_welcome =
            |knocker: &mut Knocker| self.access.check(knocker.id, self.seconds_since_1970).is_ok();
        let welcome: Vec<_> = self.knockers.extract_if(.., is_welcome).collect();
        welcome.into_iter().for_each(|knocker| _ = self.join(knocker.member, now));
    }

    pub(super) fn knocks(&self) -> Vec<Knock> {
        let knock = |Knocker { id, name, .. }: &Knocker| Knock {
            id: *id,
            name: self.distinct_name(*id, name),
        };
        self.knockers.iter().map(knock).collect()
    }
}
