//! When a socket is due a ping or a heartbeat, and when it has been silent or idle for too long.

use std::time::Duration;

use axum::extract::ws::Message;
use clash_shared::room::{HEARTBEAT_SECONDS, Refusal, ServerMessage};
use tokio::time::Instant;

use super::{CloseReason, socket::Dialect};
use crate::{config::Limits, rooms::outbox::json_message};

/// The server sends the pings, because a browser throttles a hidden tab's timers but still answers
/// its pings.
const PING_INTERVAL: Duration = Duration::from_secs(10);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(HEARTBEAT_SECONDS as u64);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);
/// A game that is sending through the relay hears from the server at least this often, so that it
/// can tell within seconds that its connection is dead, and reconnect before the match is given up.
const RELAYING_HEARTBEAT_INTERVAL: Duration = Duration::from_millis(500);

pub struct Timers {
    idle_timeout: Duration,
    silent_at: Instant,
    idle_at: Instant,
    ping_at: Instant,
    /// `None` for a plain matchbox client, which could not read one.
    heartbeat_at: Option<Instant>,
    last_sent_at: Instant,
}

impl Timers {
    pub fn new(dialect: Dialect, limits: &Limits, now: Instant) -> Self {
        let idle_timeout = Duration::from_secs(limits.max_idle_seconds.get().into());
        Self {
            idle_timeout,
            silent_at: now + SILENCE_TIMEOUT,
            idle_at: now + idle_timeout,
            ping_at: now + PING_INTERVAL,
            heartbeat_at: (dialect == Dialect::Room).then_some(now + HEARTBEAT_INTERVAL),
            last_sent_at: now,
        }
    }

    pub fn note_received(&mut self, message: &Message, now: Instant) {
        self.silent_at = now + SILENCE_TIMEOUT;
        self.note_activity(message, now);
        if matches!(message, Message::Binary(_))
            && self.last_sent_at + RELAYING_HEARTBEAT_INTERVAL <= now
        {
            self.heartbeat_at = self.heartbeat_at.and(Some(now));
        }
    }

    pub fn note_sent(&mut self, message: &Message, now: Instant) {
        self.last_sent_at = now;
        self.note_activity(message, now);
    }

    pub fn next_due(&self) -> Instant {
        let due = self.silent_at.min(self.idle_at).min(self.ping_at);
        self.heartbeat_at.map_or(due, |heartbeat_at| heartbeat_at.min(due))
    }

    /// Call it at [`Self::next_due`], for the message to send or the reason to close the socket.
    pub fn take_due(&mut self, now: Instant) -> Result<Message, CloseReason> {
        if self.silent_at <= now {
            Err(CloseReason::Silent)
        } else if self.idle_at <= now {
            Err(Refusal::Idle.into())
        } else if self.heartbeat_at.is_some_and(|at| at <= now) {
            self.heartbeat_at = Some(now + HEARTBEAT_INTERVAL);
            self.last_sent_at = now;
            Ok(json_message(&ServerMessage::Heartbeat))
        } else {
            self.ping_at = now + PING_INTERVAL;
            Ok(Message::Ping(Default::default()))
        }
    }

    /// Only text counts, because games send binary probes through the relay even in a lobby.
    fn note_activity(&mut self, message: &Message, now: Instant) {
        if let Message::Text(_) = message {
            self.idle_at = now + self.idle_timeout;
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::config::Config;

    fn timers(start: Instant) -> Timers {
        Timers::new(Dialect::Room, &Config::parse_from([""]).limits, start)
    }

    #[test]
    fn a_socket_is_closed_exactly_30_seconds_after_its_last_message() {
        let start = Instant::now();
        let (mut timers, last_message_at) = (timers(start), start + Duration::from_millis(7));
        timers.note_received(&Message::text(""), last_message_at);
        while timers.take_due(timers.next_due()).is_ok() {}
        assert_eq!(timers.next_due() - last_message_at, Duration::from_secs(30));
    }

    #[test]
    fn a_game_that_relays_to_a_silent_opponent_hears_a_heartbeat_twice_a_second() {
        let start = Instant::now();
        let mut timers = timers(start);
        let heartbeats =
            (1..=200).map(|frame| start + frame * Duration::from_millis(10)).filter(|&now| {
                timers.note_received(&Message::binary(vec![0]), now);
                timers.next_due() <= now && timers.take_due(now).is_ok()
            });
        assert_eq!(heartbeats.count(), 4);
    }
}
