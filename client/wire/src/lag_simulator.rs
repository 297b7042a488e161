//! Adds lag, jitter and loss to outgoing packets, to test the game on a bad network.

use std::{collections::VecDeque, time::Duration};

use clash_shared::rng::Rng;

/// While this many packets are being delayed, new ones are dropped.
const MAX_IN_FLIGHT: usize = 4096;

/// The conditions simulated for each packet that this side sends. The default adds no lag or loss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetConditions {
    pub lag: Duration,
    /// Each packet's lag varies by up to this much in either direction.
    pub jitter: Duration,
    pub loss_percent: f32,
}

pub(crate) struct LagSimulator<T> {
    conditions: NetConditions,
    rng: Rng,
    /// Sorted by the time that each is due. With jitter, that differs from the order of sending.
    in_flight: VecDeque<(Duration, T)>,
}

impl<T> LagSimulator<T> {
    pub fn new(conditions: NetConditions, seed: u64) -> Self {
        Self { conditions, rng: Rng::new(seed), in_flight: VecDeque::new() }
    }

    pub fn push(&mut self, packet: T, now: Duration) {
        let NetConditions { lag, jitter, loss_percent } = self.conditions;
        if self.random_fraction() * 100.0 < loss_percent || self.in_flight.len() == MAX_IN_FLIGHT {
            return;
        }
        let due = now + (lag + jitter.mul_f32(2.0 * self.random_fraction())).saturating_sub(jitter);
        let index = self.in_flight.partition_point(|&(other, _)| other <= due);
        self.in_flight.insert(index, (due, packet));
    }

    pub fn pop_due(&mut self, now: Duration) -> Option<T> {
        self.in_flight.pop_front_if(|(due, _)| *due <= now).map(|(_, packet)| packet)
    }

    fn random_fraction(&mut self) -> f32 {
        self.rng.below(1 << 20) as f32 / (1 << 20) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lag_jitter_and_loss_match_the_conditions() {
        let ms = Duration::from_millis;
        let mut simulator =
            LagSimulator::new(NetConditions { lag: ms(75), jitter: ms(15), loss_percent: 15.0 }, 1);
        (0..4000).for_each(|_| simulator.push((), ms(0)));
        let mut arrived_by =
            |time| std::iter::from_fn(|| simulator.pop_due(ms(time))).take(4000).count();
        let [early, first_half, second_half, late] = [59, 75, 90, 999].map(&mut arrived_by);
        assert_eq!((early, late), (0, 0));
        assert!([first_half, second_half].iter().all(|half| half.abs_diff(1700) < 80));
    }
}
