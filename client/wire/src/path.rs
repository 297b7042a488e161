//! The two network paths to the opponent, and the measurements and rate limit of each.

use std::{collections::VecDeque, time::Duration};

use serde::Serialize;

use crate::DropReason;

/// An unmodified game sends a fifth of this.
const MAX_PACKETS_PER_SECOND: u32 = 1500;
/// This much time's worth of packets may arrive at once. It covers the backlog that builds up while
/// our own tab is hidden for ten seconds.
const BURST: Duration = Duration::from_secs(1);
const PING_SAMPLES: usize = 9;
/// An echo that takes longer has waited in a hidden tab, so it does not measure the path.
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
    /// In order of preference.
    pub const BOTH: [Self; 2] = [Self::Direct, Self::Relay];
}

#[derive(Default)]
pub(crate) struct PathState {
    open: bool,
    pub last_received_at: Duration,
    /// When an echo last arrived, which shows that the path works in both directions.
    pub last_echo_at: Option<Duration>,
    round_trips: VecDeque<Duration>,
    /// The rate limiter's state: when the packets accepted so far would have finished arriving, had
    /// they come at exactly the allowed rate.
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

    /// The median of the latest round trips. It needs three, so that one slow frame cannot set it.
    pub fn ping(&self) -> Option<Duration> {
        let mut sorted = Vec::from(self.round_trips.clone());
        sorted.sort_unstable();
        (sorted.len() >= 3).then(|| sorted[sorted.len() / 2])
    }
}
