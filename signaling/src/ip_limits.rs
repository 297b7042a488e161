//! Limits for each IP address: how many sockets and connections it may hold, and how often it may
//! join.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{Arc, Mutex},
};

use clash_shared::room::Refusal;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::{config::Limits, lock};

/// A browser opens six HTTP connections to load a page.
const CONNECTIONS_PER_SLOT: usize = 8;
/// This many minutes' worth of joins may come at once, as when a whole LAN party reconnects.
const BURST_MINUTES: NonZeroU32 = NonZeroU32::new(2).unwrap();
/// A game on its menu asks four times a minute, and a stream that waits for its room twenty times.
const REQUESTS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(600).unwrap();
const POSTS_PER_HOUR: NonZeroU32 = NonZeroU32::new(30).unwrap();

type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

/// The client's address: the TCP peer's, or the one that a trusted proxy forwarded.
#[derive(Clone, Copy)]
pub struct ClientIp(pub IpAddr);

pub struct IpLimiter {
    /// Zero turns off every limit for an address.
    max_slots: usize,
    /// A slot is an open WebSocket, or a seat held for a disconnected player.
    slots: Counts,
    /// HTTP connections.
    connections: Counts,
    join_limiter: DefaultKeyedRateLimiter<IpAddr>,
    request_limiter: DefaultKeyedRateLimiter<IpAddr>,
    post_limiter: DefaultKeyedRateLimiter<IpAddr>,
}

/// Counts as one of an address's slots or connections until it is dropped.
pub struct Permit(Counts, IpAddr);

impl IpLimiter {
    pub fn new(limits: &Limits) -> Self {
        let rate = limits.max_joins_per_minute;
        let rate = Quota::per_minute(rate).allow_burst(rate.saturating_mul(BURST_MINUTES));
        let (slots, connections) = Default::default();
        Self {
            max_slots: limits.max_per_ip,
            slots,
            connections,
            join_limiter: RateLimiter::keyed(rate),
            request_limiter: RateLimiter::keyed(Quota::per_minute(REQUESTS_PER_MINUTE)),
            post_limiter: RateLimiter::keyed(Quota::per_hour(POSTS_PER_HOUR)),
        }
    }

    pub fn acquire_slot(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        self.acquire_within(&self.join_limiter, ip)
    }

    /// A slot for something that cannot be a guess at a room's code, and so does not count as a join.
    pub fn acquire_request(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        self.acquire_within(&self.request_limiter, ip)
    }

    /// Counts a run or a link that the server is asked to keep.
    pub fn may_post(&self, ip: IpAddr) -> bool {
        self.allows(&self.post_limiter, ip)
    }

    fn acquire_within(
        &self,
        rate: &DefaultKeyedRateLimiter<IpAddr>,
        ip: IpAddr,
    ) -> Result<Permit, Refusal> {
        if !self.allows(rate, ip) {
            return Err(Refusal::TooManyAttempts);
        }
        Permit::acquire(&self.slots, ip, self.max_slots)
    }

    fn allows(&self, rate: &DefaultKeyedRateLimiter<IpAddr>, ip: IpAddr) -> bool {
        self.max_slots == 0 || rate.check_key(&subscriber_address(ip)).is_ok()
    }

    pub fn acquire_connection(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        Permit::acquire(&self.connections, ip, self.max_slots.saturating_mul(CONNECTIONS_PER_SLOT))
    }

    /// Frees the memory for addresses that have been idle long enough to have their full burst
    /// back.
    pub fn sweep(&self) {
        for limiter in [&self.join_limiter, &self.request_limiter, &self.post_limiter] {
            limiter.retain_recent();
        }
    }
}

/// The address that limits are counted under. An IPv6 subscriber has a whole /64, so that counts as
/// one.
fn subscriber_address(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

impl Permit {
    fn acquire(counts: &Counts, ip: IpAddr, max: usize) -> Result<Self, Refusal> {
        let (ip, mut held) = (subscriber_address(ip), lock(counts));
        let count = held.entry(ip).or_default();
        if max > 0 && *count >= max {
            return Err(Refusal::TooManyConnections);
        }
        *count += 1;
        Ok(Self(counts.clone(), ip))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = lock(&self.0).entry(self.1) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
