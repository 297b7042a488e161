//! WebSockets: who is let in, and what becomes of their messages.

mod closes;
mod handlers;
mod join_query;
mod matchbox;
mod quick_match;
mod rate_limit;
mod requests;
mod socket;
mod timers;

use std::sync::{Arc, atomic::AtomicU64};

use axum::{Router, routing::get};
use tokio::sync::watch;

pub use closes::{CloseReason, Closes};
pub use socket::CLOSE_TIMEOUT;

use crate::{
    config::Limits,
    ip_limits::IpLimiter,
    posts::Posts,
    reachability::{Addresses, udp::Logins},
    rooms::registry::Registry,
    storage::Storage,
};
pub use matchbox::MatchboxRooms;
pub use quick_match::QuickMatch;

/// What it takes to let a socket in and serve it.
pub struct Sockets {
    pub limits: Limits,
    pub ip_limiter: Arc<IpLimiter>,
    /// The game version whose rules the referee plays. A client must have the same.
    pub game_version: String,
    /// These two give a player's welcome.
    pub addresses: Arc<Addresses>,
    pub logins: Arc<Logins>,
    pub registry: Arc<Registry>,
    /// Loads the room that a socket opens.
    pub storage: Arc<Storage>,
    pub posts: Arc<Posts>,
    pub matchbox_rooms: MatchboxRooms,
    pub quick_match: QuickMatch,
    pub closes: Arc<Closes>,
    pub relayed_bytes: AtomicU64,
    /// Each socket holds a receiver until it has closed.
    pub is_stopping: watch::Sender<bool>,
}

impl Sockets {
    pub fn routes(self: Arc<Self>) -> Router {
        Router::new()
            .route("/ws/{code}", get(handlers::join_room))
            .route("/quick", get(handlers::join_quick_match))
            .route("/stream/{secret}/{attempt}", get(handlers::join_stream))
            .route("/ask", get(requests::answer_one))
            .with_state(self)
    }

    /// How many rooms of either kind are open, and how many sockets are in them.
    pub fn room_and_socket_counts(&self) -> (usize, usize) {
        let game = self.registry.room_and_socket_counts();
        let matchbox = self.matchbox_rooms.room_and_socket_counts();
        (game.0 + matchbox.0, game.1 + matchbox.1)
    }
}
