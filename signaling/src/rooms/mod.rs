//! The open rooms, each with its lock, and the clock and the referee that they share.

pub mod clock;
pub mod outbox;
pub mod referee_thread;
pub mod registry;
pub mod room;
mod row;

pub use row::{Row, Space, Stamp};
