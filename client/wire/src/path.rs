//! The two ways to the opponent, and how each is doing.

use std::{collections::VecDeque, time::Duration};

use serde::Serialize;

use crate::DropReason;

/// An honest opponent sends a fifth of this.
const MAX_PACKETS_PER_SECOND: u32 = 1500;
/// Enough for what piles up while our own tab is hidden for ten seconds.
const BURST: Duration = Duration::from_secs(1);
const PING_SAMPLES: usize = 9;
/// A later echo waited in a hidden tab, and says nothing about the path.
const ECHO_TIMEOUT: Duration = Duration::from_secs(2);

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
pub(crate) struct PathState {
    open: bool,
    pub last_received_at: Duration,
    /// When an echo last showed that it works both ways.
    pub last_echo_at: Option<Duration>,
    round_trips: VecDeque<Duration>,
    /// When the packets so far would have finished arriving, at the allowed rate.
    budget_spent_until: Duration,
}

impl PathState {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn set_open(&mut self, open: bool, now: Duration) {
        if open != self.open {
            *self = Self {
                open,
                last_received_at: if open { now } else { self.last_received_at },
                ..Self::default()
            };
        }
    }

    pub fn check_rate_limit(&mut self, now: Duration) -> Result<(), DropReason> {
        let until =
            self.budget_spent_until.max(now) + Duration::from_secs(1) / MAX_PACKETS_PER_SECOND;
        if until > now + BURST {
            return Err(DropReason::Flooding);
        }
        self.budget_spent_until = until;
        Ok(())
    }

    pub fn record_echo(&mut self, sent_at: Duration, now: Duration) -> Result<(), DropReason> {
        let round_trip = now.checked_sub(sent_at).ok_or(DropReason::Damaged)?;
        if round_trip > ECHO_TIMEOUT {
            return Err(DropReason::Stale);
        }
        self.last_echo_at = Some(now);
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
