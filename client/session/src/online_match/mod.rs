//! One match in a room.

pub mod submitter;
