//! When to give the server the ping that it holds a match's start for.

use std::time::Duration;

use clash_shared::room::MEASURING_LIMIT;

#[derive(Default)]
pub struct Measurement {
    waited: Duration,
    is_reported: bool,
}

impl Measurement {
    /// True once in each wait: when the direct path has a ping, or when there is taken to be none.
    pub fn pass_time(&mut self, delta: Duration, is_awaited: bool, has_direct_ping: bool) -> bool {
        if !is_awaited {
            *self = Self::default();
            return false;
        }
        self.waited += delta;
        let is_over = has_direct_ping || self.waited >= MEASURING_LIMIT;
        is_over && !std::mem::replace(&mut self.is_reported, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ping_is_reported_once_when_the_path_is_found_or_else_after_3_seconds() {
        let (mut measurement, step) = (Measurement::default(), Duration::from_millis(100));
        for (found_at, expected) in [(4, 4), (50, 30)] {
            assert!(!measurement.pass_time(step, false, true));
            let reports: Vec<_> =
                (1..100).filter(|&at| measurement.pass_time(step, true, at >= found_at)).collect();
            assert_eq!(reports, [expected]);
        }
    }
}
