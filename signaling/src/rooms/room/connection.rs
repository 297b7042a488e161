//! The life of one person's connection to a room.

use std::time::{Duration, Instant};

use super::{Client, Member};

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
    /// Their socket has gone, and their place is kept until `until`.
    Held { client: Client, since: Instant, until: Instant },
}

impl Connection {
    /// What was on their latest socket, whether or not that is still open.
    pub fn client(&self) -> Option<&Client> {
        match self {
            Self::Awaited { .. } => None,
            Self::Open { member: Member { client, .. }, .. } | Self::Held { client, .. } => {
                Some(client)
            }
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
        if let Self::Open { member, .. } = std::mem::replace(self, Self::Awaited { since: now }) {
            *self = Self::Held { client: member.client, since: now, until: now + length };
        }
    }
}
