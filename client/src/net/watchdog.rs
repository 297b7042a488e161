//! Notices a socket that has gone silent without closing, as one does when a phone changes network.

use clash_shared::room::HEARTBEAT_SECONDS;

/// Three heartbeats have been missed.
const SILENCE_LIMIT_SECONDS: u32 = 3 * HEARTBEAT_SECONDS;

/// It counts seconds as they are reported and reads no clock, so a page that was suspended does not take
/// its own absence for the server's.
#[derive(Default)]
pub struct Watchdog {
    silent_seconds: u32,
    /// A server of the first release sends none, and its silence means nothing.
    has_heartbeat: bool,
}

impl Watchdog {
    pub fn hear(&mut self, is_heartbeat: bool) {
        self.has_heartbeat |= is_heartbeat;
        self.silent_seconds = 0;
    }

    /// Says whether the socket is dead.
    pub fn count_second(&mut self) -> bool {
        self.silent_seconds += 1;
        self.has_heartbeat && self.silent_seconds > SILENCE_LIMIT_SECONDS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_until_dead(watchdog: &mut Watchdog) -> Option<u32> {
        (1..600).find(|_| watchdog.count_second())
    }

    #[test]
    fn silence_is_noticed_within_15_seconds_of_the_last_message() {
        let mut watchdog = Watchdog::default();
        watchdog.hear(true);
        assert!((0..10).all(|_| !watchdog.count_second()));
        watchdog.hear(false);
        assert_eq!(seconds_until_dead(&mut watchdog), Some(13));
    }

    #[test]
    fn a_server_that_sends_no_heartbeat_is_not_held_to_one() {
        let mut watchdog = Watchdog::default();
        watchdog.hear(false);
        assert_eq!(seconds_until_dead(&mut watchdog), None);
    }
}
