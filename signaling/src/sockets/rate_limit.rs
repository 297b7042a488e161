//! Limits the messages and bytes that one socket may send in a second.

use std::num::NonZeroU32;

use clash_shared::room::Refusal;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use crate::config::Limits;

/// This many seconds' worth may come at once, as when a stalled connection clears.
const BURST_SECONDS: u32 = 15;
const PACKS_PER_SECOND: u32 = 3;

pub struct SocketRateLimiter {
    messages: DefaultDirectRateLimiter,
    bytes: DefaultDirectRateLimiter,
}

impl SocketRateLimiter {
    pub fn new(limits: &Limits) -> Self {
        Self {
            messages: limiter(limits.max_messages_per_second),
            bytes: limiter(limits.max_kib_per_second * 1024),
        }
    }

    pub fn check(&self, message_bytes: usize) -> Result<(), Refusal> {
        self.messages.check().map_err(|_| Refusal::TooManyMessages)?;
        let fits = matches!(self.bytes.check_n(at_least_one(message_bytes as u32)), Ok(Ok(())));
        fits.then_some(()).ok_or(Refusal::TooMuchData)
    }
}

/// A pack takes far longer to check than any other message, and is then sent on to everyone at its table.
pub struct PackRateLimiter(DefaultDirectRateLimiter);

impl Default for PackRateLimiter {
    fn default() -> Self {
        Self(limiter(PACKS_PER_SECOND))
    }
}

impl PackRateLimiter {
    pub fn check(&self) -> Result<(), Refusal> {
        self.0.check().map_err(|_| Refusal::TooManyMessages)
    }
}

fn limiter(per_second: u32) -> DefaultDirectRateLimiter {
    let [rate, burst] = [per_second, per_second * BURST_SECONDS].map(at_least_one);
    RateLimiter::direct(Quota::per_second(rate).allow_burst(burst))
}

fn at_least_one(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN)
}
