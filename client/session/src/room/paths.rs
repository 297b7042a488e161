//! Keeps the wire's two paths in step with the room.

use std::time::Duration;

use clash_shared::room::{ClientMessage, PlayerId};
use clash_wire::{Path, SharedWire};

use super::{RoomClient, measurement::Measurement, retry::RetryTimer};

pub(super) struct Paths {
    wire: SharedWire,
    /// Whom the relay led to in the last frame.
    opponent: Option<PlayerId>,
    measurement: Measurement,
    retry_timer: RetryTimer,
}

impl Paths {
    pub fn new(wire: SharedWire) -> Self {
        let (opponent, measurement, retry_timer) = Default::default();
        Self { wire, opponent, measurement, retry_timer }
    }
}

impl RoomClient {
    pub fn wire(&self) -> &SharedWire {
        &self.paths.wire
    }

    /// Call it when an attempt at a direct path begins or ends.
    pub fn reset_direct_path(&mut self) {
        self.paths.measurement = Measurement::default();
        self.paths.retry_timer.begin_attempt();
        self.wire().lock().set_open(Path::Direct, false);
    }

    /// Returns whether to make a fresh attempt at a direct path.
    pub(super) fn tend_paths(&mut self, elapsed: Duration) -> bool {
        // The relay is closed for a frame between two opponents, so that the first one's ping is forgotten.
        let opponent = self.opponent_id();
        let is_same_opponent = std::mem::replace(&mut self.paths.opponent, opponent) == opponent;
        self.wire().lock().set_open(Path::Relay, is_same_opponent && self.is_opponent_here());

        let ping_ms = self.wire().ping_ms();
        let is_awaited = self.is_measuring() && self.own_seat().is_some();
        let has_direct_ping = ping_ms.is_some() && self.wire().lock().path() == Path::Direct;
        if self.paths.measurement.pass_time(elapsed, is_awaited, has_direct_ping) {
            self.send(ClientMessage::Measured { ping_ms });
        }

        let [direct_works, relay_works] =
            Path::BOTH.map(|path| self.wire().lock().is_working(path));
        self.paths.retry_timer.pass_time(elapsed, direct_works, relay_works)
    }
}
