//! What each address may hold, and how often it may knock.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{Arc, Mutex},
};

use clash_shared::room::Refusal;
use governor::{DefaultKeyedRateLimiter, RateLimiter};

use crate::{config::Limits, lock};

/// A browser opens six to load a page.
const CONNECTIONS_FOR_EACH_PLACE: usize = 8;
/// This many minutes' knocks may come at once, as when a whole LAN party reconnects.
const BURST_MINUTES: NonZeroU32 = NonZeroU32::new(2).unwrap();

type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

pub struct Quota {
    /// Zero for no limits.
    max_places: usize,
    /// WebSockets and held seats.
    places: Counts,
    /// HTTP connections.
    connections: Counts,
    knocks: DefaultKeyedRateLimiter<IpAddr>,
}

/// One of an address's places or connections, for as long as this lives.
pub struct Permit(Counts, IpAddr);

impl Quota {
    pub fn new(limits: &Limits) -> Self {
        let rate = limits.max_joins_per_minute;
        let rate =
            governor::Quota::per_minute(rate).allow_burst(rate.saturating_mul(BURST_MINUTES));
        let (places, connections) = Default::default();
        Self {
            max_places: limits.max_per_ip,
            places,
            connections,
            knocks: RateLimiter::keyed(rate),
        }
    }

    pub fn take_place(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        if self.max_places > 0 && self.knocks.check_key(&household(ip)).is_err() {
            return Err(Refusal::TooManyAttempts);
        }
        Permit::take(&self.places, ip, self.max_places)
    }

    pub fn take_connection(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        Permit::take(
            &self.connections,
            ip,
            self.max_places.saturating_mul(CONNECTIONS_FOR_EACH_PLACE),
        )
    }

    /// Forgets the addresses that have been quiet for long enough to start afresh.
    pub fn sweep(&self) {
        self.knocks.retain_recent();
    }
}

/// One IPv6 subscriber has a whole /64.
fn household(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

impl Permit {
    fn take(counts: &Counts, ip: IpAddr, most: usize) -> Result<Self, Refusal> {
        let (ip, mut held) = (household(ip), lock(counts));
        let count = held.entry(ip).or_default();
        if most > 0 && *count >= most {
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
