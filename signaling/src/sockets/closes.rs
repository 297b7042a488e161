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
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum CloseReason {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("This socket fell too far behind in reading.")]
    TooSlow,
    #[error("This socket stopped answering pings.")]
    Silent,
    #[error("The server is stopping.")]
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
        let code = match self {
            Self::Refused(Refusal::MessageTooLarge) => close_code::SIZE,
            Self::Refused(_) => close_code::POLICY,
            Self::TooSlow | Self::Silent => close_code::AGAIN,
            Self::Stopping => close_code::AWAY,
        };
        CloseFrame { code, reason: self.to_string().into() }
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
