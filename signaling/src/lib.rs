//! Clash Circuit's server: the game's files, its rooms, matchbox signaling, STUN and TURN, on one port.
//!
//! `server.rs` makes each part and hands it those that it needs. `tests/server/layers.rs` gives their order.

mod config;
mod ip_limits;
mod log;
mod posts;
mod reachability;
mod rooms;
mod server;
#[cfg(test)]
mod simulation;
mod sockets;
mod storage;
mod web;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use config::{Cli, Config, Task};
pub use log::start_logging;
pub use reachability::Addresses;
pub use rooms::{outbox, room};
pub use server::Server;
pub use storage::{backup, hand_over, remove_link, remove_name};

/// Ignores poisoning, so that a panic in one room does not break all the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From the system's source of randomness, so nobody can predict them.
fn random_bits() -> u64 {
    uuid::Uuid::new_v4().as_u64_pair().1
}
