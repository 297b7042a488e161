//! The life of one person's connection to a room.

use std::time::{Duration, Instant};

use super::Member;

/// How long a place is held after a lost connection. A phone may close a page's sockets while its
/// owner is in another app, pasting the invitation.
pub const HOLD_WHEN_LOST: Duration = Duration::from_secs(300);
/// How long a place is held after its page has unloaded, which is enough for a reload.
pub const HOLD_WHEN_UNLOADED: Duration = Duration::from_secs(30);

/// It begins as `Awaited`. Any socket of theirs makes it `Open`, and losing that one makes it `Held`.
pub enum Connection {
    /// No socket has taken their place yet. That lasts only for somebody who was in the room when it was
    /// saved, and who may or may not be coming back.
    Awaited { since: Instant },
    Open {
        member: Member,
        since: Instant,
        /// Another page of the same tab, which `member` took the place from, and when to tell it so.
        displaced: Option<Box<(Member, Instant)>>,
    },
    /// Their socket has gone, and their place is kept until `until`. So is `member`, whose peer id, TURN
    /// login and slot in its address's limit all outlast the socket.
    Held { member: Member, since: Instant, until: Instant },
}

impl Connection {
    /// Their latest socket, whether or not it is still open.
    pub fn member(&self) -> Option<&Member> {
        match self {
            Self::Awaited { .. } => None,
            Self::Open { member, .. } | Self::Held { member, .. } => Some(member),
        }
    }

    /// `None` while it is open.
    pub fn away_since(&self) -> Option<Instant> {
        match *self {
            Self::Open { .. } => None,
            Self::Awaited { since } | Self::Held { since, .. } => Some(since),
        }
    }

    /// Whether their place is to be freed.
    pub fn has_expired(&self, now: Instant) -> bool {
        match *self {
            Self::Open { .. } => false,
            Self::Awaited { since } => since + HOLD_WHEN_LOST <= now,
            Self::Held { until, .. } => until <= now,
        }
    }

    /// Closes an open socket with no refusal, and keeps its place for this long.
    pub fn hold(&mut self, now: Instant, length: Duration) {
        if let Self::Open { mut member, .. } = std::mem::replace(self, Self::Awaited { since: now })
        {
            member.close_outbox();
            *self = Self::Held { member, since: now, until: now + length };
        }
    }
}
