//! Why the server closes sockets, and the count of each reason.

use std::{
    collections::BTreeMap,
    net::IpAddr,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use axum::extract::ws::{CloseFrame, close_code};
use clash_shared::room::Refusal;

use crate::{lock, log::LogLimiter};

/// Why the server closed a socket. Unless it was refused, the game reconnects and reclaims its
/// seat.
///
/// The names of the variants appear in logs and metrics.
#[derive(Clone, Copy, Debug)]
pub enum CloseReason {
    Refused(Refusal),
    TooSlow,
    Silent,
    Stopping,
}

impl CloseReason {
    fn label(self) -> String {
        match self {
            Self::Refused(refusal) => format!("{refusal:?}"),
            _ => format!("{self:?}"),
        }
    }

    pub(super) fn close_frame(self) -> CloseFrame {
        let (code, reason) = match self {
            Self::Refused(refusal @ Refusal::MessageTooLarge) => {
                (close_code::SIZE, refusal.to_string())
            }
            Self::Refused(refusal) => (close_code::POLICY, refusal.to_string()),
            Self::TooSlow => {
                (close_code::AGAIN, "This socket fell too far behind in reading.".into())
            }
            Self::Silent => (close_code::AGAIN, "This socket stopped answering pings.".into()),
            Self::Stopping => (close_code::AWAY, "The server is stopping.".into()),
        };
        CloseFrame { code, reason: reason.into() }
    }
}

impl From<Refusal> for CloseReason {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub struct Closes {
    log_limiter: Arc<LogLimiter>,
    pub refusals: AtomicU64,
    pub by_reason: Mutex<BTreeMap<String, u64>>,
}

impl Closes {
    pub fn new(log_limiter: Arc<LogLimiter>) -> Self {
        Self { log_limiter, refusals: 0.into(), by_reason: Mutex::default() }
    }

    pub fn record(&self, client: IpAddr, close_reason: CloseReason) {
        let (reason, is_refusal) =
            (close_reason.label(), matches!(close_reason, CloseReason::Refused(_)));
        if !matches!(close_reason, CloseReason::Stopping) {
            self.log_limiter.run_if_allowed(|| tracing::info!(%client, reason, "closed a socket"));
        }
        self.refusals.fetch_add(is_refusal.into(), Ordering::Relaxed);
        *lock(&self.by_reason).entry(reason).or_default() += 1;
    }
}
