//! This player's place in a room.

pub mod consent;
pub mod measurement;
pub mod retry;
