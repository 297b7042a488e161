//! The two ways to the opponent, and how each is doing.

use std::{collections::VecDeque, time::Duration};

use serde::Serialize;

use crate::Fault;

/// An honest opponent sends a fifth of this.
const PACKETS_PER_SECOND: u32 = 1500;
/// Enough for what piles up while our own tab is hidden for ten seconds.
const BURST: Duration = Duration::from_secs(1);
const PING_SAMPLES: usize = 9;
/// A later echo waited in a hidden tab, and says nothing about the path.
const ECHO_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Path {
    /// A WebRTC data channel.
    Direct,
    /// Through the room's WebSockets.
    Relay,
}

impl Path {
    /// The better first.
    pub const BOTH: [Self; 2] = [Self::Direct, Self::Relay];
}

#[derive(Default)]
pub(crate) struct Lane {
    open: bool,
    pub heard_at: Duration,
    /// When an echo last showed that it works both ways.
    pub answered_at: Option<Duration>,
    round_trips: VecDeque<Duration>,
    /// When the packets so far would have finished arriving, at the allowed rate.
    allowance_spent_until: Duration,
}

impl Lane {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn set_open(&mut self, open: bool, now: Duration) {
        if open != self.open {
            *self =
                Self { open, heard_at: if open { now } else { self.heard_at }, ..Self::default() };
        }
    }

    pub fn spend_allowance(&mut self, now: Duration) -> Result<(), Fault> {
        let until =
            self.allowance_spent_until.max(now) + Duration::from_secs(1) / PACKETS_PER_SECOND;
        if until > now + BURST {
            return Err(Fault::Flooding);
        }
        self.allowance_spent_until = until;
        Ok(())
    }

    pub fn note_echo(&mut self, sent_at: Duration, now: Duration) -> Result<(), Fault> {
        let round_trip = now.checked_sub(sent_at).ok_or(Fault::Damaged)?;
        if round_trip > ECHO_LIMIT {
            return Err(Fault::Stale);
        }
        self.answered_at = Some(now);
        self.round_trips.truncate(PING_SAMPLES - 1);
        self.round_trips.push_front(round_trip);
        Ok(())
    }

    /// The median of the latest round trips, once there are enough to outvote one slow frame.
    pub fn ping(&self) -> Option<Duration> {
        let mut sorted = Vec::from(self.round_trips.clone());
        sorted.sort_unstable();
        (sorted.len() >= 3).then(|| sorted[sorted.len() / 2])
    }
}
