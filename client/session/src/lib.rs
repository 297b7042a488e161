//! A player's side of a room and its matches, with no engine, socket or clock.

pub mod online_match;
pub mod room;
