//! How long to wait before asking the authority again.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// The wait doubles from this, which makes five tries in the first hour. Let's Encrypt allows five
/// failures an hour.
const FIRST_WAIT: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// No authority's limit lasts longer than a week, so a longer `Retry-After` is a mistake.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Backoff {
    failures: u32,
    pub retry_at: SystemTime,
    /// Kept so that a server that is restarted in the meantime can still say what is wrong.
    pub cause: String,
}

impl Backoff {
    /// `asked_wait` is what the authority said in `Retry-After`.
    pub fn after_failure(
        earlier: Option<&Self>,
        cause: String,
        asked_wait: Option<Duration>,
        now: SystemTime,
    ) -> Self {
        let earlier_failures = earlier.map_or(0, |earlier| earlier.failures);
        let own_wait =
            FIRST_WAIT.saturating_mul(2_u32.saturating_pow(earlier_failures)).min(LONGEST_WAIT);
        let wait = own_wait.max(asked_wait.unwrap_or_default().min(LONGEST_ASKED_WAIT));
        Self { failures: earlier_failures.saturating_add(1), retry_at: now + wait, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_hour_has_more_than_five_tries_and_none_has_none() {
        let mut tries = vec![SystemTime::UNIX_EPOCH];
        let mut backoff = None;
        for last in 0..100 {
            backoff =
                Some(Backoff::after_failure(backoff.as_ref(), String::new(), None, tries[last]));
            tries.extend(backoff.as_ref().map(|backoff| backoff.retry_at));
        }
        assert!(tries.windows(6).all(|six| six[5] > six[0] + LONGEST_WAIT));
        assert!(tries.windows(2).all(|two| two[1] <= two[0] + LONGEST_WAIT));
    }

    #[test]
    fn a_longer_wait_that_the_authority_asks_for_is_kept() {
        let (now, day) = (SystemTime::UNIX_EPOCH, Duration::from_secs(24 * 3600));
        assert_eq!(Backoff::after_failure(None, String::new(), Some(day), now).retry_at, now + day);
    }
}
