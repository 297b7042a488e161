//! When to give up on a direct path, and try for another.

use std::time::Duration;

/// A path that has worked is given this long to come back by itself.
const WAIT_AFTER_WORKING: Duration = Duration::from_secs(3);
/// A handshake on a poor network can take several seconds. Each failed one doubles the wait.
const FIRST_HANDSHAKE_WAIT: Duration = Duration::from_secs(12);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct RetryTimer {
    waited: Duration,
    wait: Duration,
}

impl Default for RetryTimer {
    fn default() -> Self {
        Self { waited: Duration::ZERO, wait: FIRST_HANDSHAKE_WAIT }
    }
}

impl RetryTimer {
    /// Returns whether to try again now. Time counts only while the opponent answers through the
    /// server, since otherwise it is they who are away, and no handshake could help.
    pub fn pass_time(&mut self, delta: Duration, direct_works: bool, relay_works: bool) -> bool {
        if direct_works {
            *self = Self { waited: Duration::ZERO, wait: WAIT_AFTER_WORKING };
        } else if relay_works {
            self.waited += delta;
        }
        let is_due = self.waited >= self.wait;
        if is_due {
            *self = Self {
                waited: Duration::ZERO,
                wait: (self.wait * 2).clamp(FIRST_HANDSHAKE_WAIT, LONGEST_WAIT),
            };
        }
        is_due
    }

    /// Gives a new attempt the time to finish its handshake.
    pub fn begin_attempt(&mut self) {
        *self = Self { waited: Duration::ZERO, wait: self.wait.max(FIRST_HANDSHAKE_WAIT) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_dead_path_is_tried_again_soon_and_then_every_minute() {
        let mut timer = RetryTimer::default();
        timer.pass_time(SECOND, true, false);
        let tries: Vec<_> = (1..240).filter(|_| timer.pass_time(SECOND, false, true)).collect();
        assert_eq!(tries, [3, 15, 39, 87, 147, 207]);
    }

    #[test]
    fn an_opponent_who_is_away_is_not_tried() {
        let mut timer = RetryTimer::default();
        timer.pass_time(SECOND, true, false);
        assert!((0..600).all(|_| !timer.pass_time(SECOND, false, false)));
    }
}
