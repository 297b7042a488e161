//! How long to wait before asking the authority again.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// The wait doubles from this, which makes five tries in the first hour. Let's Encrypt allows five
/// failures an hour.
const FIRST_WAIT: Duration = Duration::from_secs(120);
const HOUR: Duration = Duration::from_secs(3600);
/// Let's Encrypt pauses a name after 1,152 failures in a row, until its owner asks for it back, and
/// forgives one failure a day. So after this many, about three weeks' worth, the tries are a day apart.
const HOURLY_FAILURES: u32 = 500;
const DAY: Duration = Duration::from_secs(24 * 3600);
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
        let own_wait = if earlier_failures < HOURLY_FAILURES {
            FIRST_WAIT.saturating_mul(2_u32.saturating_pow(earlier_failures)).min(HOUR)
        } else {
            DAY
        };
        let wait = own_wait.max(asked_wait.unwrap_or_default().min(LONGEST_ASKED_WAIT));
        Self { failures: earlier_failures.saturating_add(1), retry_at: now + wait, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each try is made, counted from the first, if all of them fail.
    fn failing_tries() -> impl Iterator<Item = Duration> {
        let fail = |earlier: Option<&Backoff>, now| {
            Some(Backoff::after_failure(earlier, String::new(), None, now))
        };
        let first = fail(None, SystemTime::UNIX_EPOCH);
        let retries = std::iter::successors(first, move |last| fail(Some(last), last.retry_at))
            .map(|backoff| backoff.retry_at.duration_since(SystemTime::UNIX_EPOCH).unwrap());
        std::iter::once(Duration::ZERO).chain(retries)
    }

    #[test]
    fn in_the_first_weeks_no_hour_has_more_than_five_tries_and_none_has_none() {
        let tries: Vec<_> = failing_tries().take_while(|&at| at < DAY * 20).collect();
        assert!(tries.windows(6).all(|six| six[5] > six[0] + HOUR));
        assert!(tries.windows(2).all(|two| two[1] <= two[0] + HOUR));
    }

    #[test]
    fn twenty_years_of_failures_get_no_name_paused_and_every_day_has_a_try() {
        let tries: Vec<_> = failing_tries().take_while(|&at| at < DAY * 365 * 20).collect();
        for (earlier_failures, at) in (0..).zip(&tries) {
            let forgiven = at.as_secs() / DAY.as_secs();
            assert!(earlier_failures + 1 - forgiven < 1152, "paused on day {forgiven}");
        }
        assert!(tries.windows(2).all(|two| two[1] <= two[0] + DAY));
    }

    #[test]
    fn a_stored_count_of_failures_is_carried_on() {
        let stored = r#"{"failures":1100,"retry_at":{"secs_since_epoch":1800000000,"nanos_since_epoch":5},"cause":"no DNS"}"#;
        let stored: Backoff = serde_json::from_str(stored).unwrap();
        let next = Backoff::after_failure(Some(&stored), String::new(), None, stored.retry_at);
        assert_eq!((next.failures, next.retry_at), (1101, stored.retry_at + DAY));
    }

    #[test]
    fn a_longer_wait_that_the_authority_asks_for_is_kept() {
        let now = SystemTime::UNIX_EPOCH;
        assert_eq!(Backoff::after_failure(None, String::new(), Some(DAY), now).retry_at, now + DAY);
    }
}
