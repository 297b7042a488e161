//! A player's side of a room and its matches, with no engine, socket or clock.
//!
//! The game, the headless client and the soak each drive it. In every frame, a driver:
//!
//! 1. gives [`RoomClient::handle`] the server's messages, and the wire the opponent's packets;
//! 2. has GGRS play the ticks that are due, through [`OnlineMatch::offer_input`] and
//!    [`OnlineMatch::step`], and then calls [`OnlineMatch::review`];
//! 3. tells the room and the match how much time has passed;
//! 4. sends what is in the room's outbox, and what the wire flushes.

#[cfg(test)]
mod fixtures;
mod online_match;
mod room;

pub use online_match::{
    GgrsConfig, GgrsSession, MatchNews, OnlineMatch, Phase, Stats, Wait, WatchingPace,
    ticks_per_second,
};
pub use room::{Choices, Consent, Event, Identity, Night, RoomClient, Trouble};
