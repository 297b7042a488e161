//! Clash Circuit's server: the game's files, its rooms, matchbox signaling, STUN and TURN, on one port.

mod config;
mod ip_limits;
mod log;
mod reachability;
mod rooms;
mod server;
#[cfg(test)]
mod simulation;
mod sockets;
mod storage;
mod web;

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::Ordering},
};

use tokio::sync::watch;

use config::Limits;
pub use config::{Cli, Config, Task};
use ip_limits::IpLimiter;
use log::LogLimiter;
pub use log::start_logging;
pub use reachability::addresses::Addresses;
use reachability::udp::Logins;
use rooms::registry::Registry;
pub use rooms::{outbox, room};
pub use server::Server;
use sockets::matchbox::MatchboxRooms;
use sockets::quick_match::QuickMatch;
use sockets::socket::CloseReason;
use storage::Storage;
pub use storage::hand_over;
use web::metrics::Metrics;
use web::metrics_access::MetricsToken;
use web::proxies::TrustedProxies;
use web::site::Site;

/// The state that all connections share.
struct ServerState {
    addresses: Addresses,
    limits: Limits,
    proxies: TrustedProxies,
    metrics_token: Option<MetricsToken>,
    logins: Logins,
    ip_limiter: IpLimiter,
    registry: Arc<Registry>,
    matchbox_rooms: MatchboxRooms,
    storage: Storage,
    /// The game version whose rules the referee plays. A client must have the same.
    game_version: String,
    quick_match: QuickMatch,
    metrics: Metrics,
    log_limiter: Arc<LogLimiter>,
    site: Site,
    is_stopping: watch::Sender<bool>,
}

impl ServerState {
    /// How many rooms of either kind are open, and how many sockets are in them.
    fn room_and_socket_counts(&self) -> (usize, usize) {
        let game = self.registry.room_and_socket_counts();
        let matchbox = self.matchbox_rooms.room_and_socket_counts();
        (game.0 + matchbox.0, game.1 + matchbox.1)
    }

    fn record_close(&self, client: IpAddr, close_reason: CloseReason) {
        let (reason, is_refusal) =
            (close_reason.label(), matches!(close_reason, CloseReason::Refused(_)));
        if !matches!(close_reason, CloseReason::Stopping) {
            self.log_limiter.run_if_allowed(|| tracing::info!(%client, reason, "closed a socket"));
        }
        self.metrics.refusals.fetch_add(is_refusal.into(), Ordering::Relaxed);
        *lock(&self.metrics.closed_by_reason).entry(reason).or_default() += 1;
    }
}

/// Ignores poisoning, so that a panic in one room does not break all the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
