//! WebSockets: who is let in, and what becomes of their messages.

pub mod handlers;
pub mod join_query;
pub mod matchbox;
pub mod quick_match;
pub mod rate_limit;
pub mod socket;
pub mod timers;
