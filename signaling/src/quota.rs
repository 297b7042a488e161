//! How many places each address may hold.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::IpAddr,
    sync::{Arc, Mutex},
};

use clash_shared::room::Refusal;

use crate::lock;

type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

pub struct Quota {
    /// Zero for no limit.
    max_per_ip: usize,
    counts: Counts,
}

/// One of an address's places, for as long as this lives.
pub struct Permit(Counts, IpAddr);

impl Quota {
    pub fn new(max_per_ip: usize) -> Self {
        Self { max_per_ip, counts: Counts::default() }
    }

    pub fn take(&self, ip: IpAddr) -> Result<Permit, Refusal> {
        let mut counts = lock(&self.counts);
        let count = counts.entry(ip).or_default();
        if self.max_per_ip > 0 && *count >= self.max_per_ip {
            return Err(Refusal::TooManyConnections);
        }
        *count += 1;
        Ok(Permit(self.counts.clone(), ip))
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
