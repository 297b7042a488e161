//! Who has a TURN allocation, and how much each may send.
//!
//! An allocation's relayed port is only a name. No socket is opened for it, so the relay has no
//! means of sending to, or hearing from, anyone who is not one of its own clients.

use std::{
    collections::HashMap,
    num::NonZeroU32,
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use super::{Flow, TurnUser};

pub const LIFETIME: Duration = Duration::from_secs(600);
/// A game makes an allocation for each network interface, each time that it tries for a direct
/// path. Past this limit, a new one replaces the oldest.
const MAX_ALLOCATIONS_PER_USER: usize = 16;
/// There is no use for more channels than the opponent can have allocations.
const MAX_CHANNELS: usize = MAX_ALLOCATIONS_PER_USER;
const RELAYED_PORTS: RangeInclusive<u16> = 49152..=65535;
/// A shorter packet counts as this long, so that the limit on bytes bounds packets too.
const LEAST_PACKET_BYTES: u32 = 128;

pub struct Allocation {
    pub flow: Flow,
    pub relayed_port: u16,
    pub expires_at: Instant,
    channels: Vec<Channel>,
}

struct Channel {
    number: u16,
    peer_port: u16,
}

impl Allocation {
    pub fn bind_channel(&mut self, number: u16, peer_port: u16) {
        self.channels.retain(|channel| channel.number != number && channel.peer_port != peer_port);
        if self.channels.len() == MAX_CHANNELS {
            self.channels.remove(0);
        }
        self.channels.push(Channel { number, peer_port });
    }

    pub fn peer_port_of(&self, number: u16) -> Option<u16> {
        Some(self.channels.iter().find(|channel| channel.number == number)?.peer_port)
    }

    pub fn channel_to(&self, peer_port: u16) -> Option<u16> {
        Some(self.channels.iter().find(|channel| channel.peer_port == peer_port)?.number)
    }
}

struct Account {
    /// Oldest first.
    allocations: Vec<Allocation>,
    bytes: DefaultDirectRateLimiter,
}

pub struct Allocations {
    accounts: HashMap<TurnUser, Account>,
    users_by_flow: HashMap<Flow, TurnUser>,
    relayed_ports: std::iter::Cycle<RangeInclusive<u16>>,
    quota: Quota,
}

impl Allocations {
    pub fn new(bytes_per_second: NonZeroU32) -> Self {
        Self {
            accounts: HashMap::new(),
            users_by_flow: HashMap::new(),
            relayed_ports: RELAYED_PORTS.cycle(),
            quota: Quota::per_second(bytes_per_second),
        }
    }

    pub fn count(&self) -> usize {
        self.users_by_flow.len()
    }

    /// Returns the relayed port. A request that is sent again, as when its answer was lost, gets the
    /// same one.
    pub fn allocate(
        &mut self,
        user: TurnUser,
        opponent: Option<TurnUser>,
        flow: Flow,
        now: Instant,
    ) -> u16 {
        if let Some((_, allocation)) = self.at(flow).filter(|&(owner, _)| owner == user) {
            return allocation.relayed_port;
        }
        self.release(flow);
        let held = self.of(user).rev().nth(MAX_ALLOCATIONS_PER_USER - 1);
        if let Some(&Allocation { flow: oldest, .. }) = held {
            self.release(oldest);
        }
        // A port is looked up only within its room, so other rooms may be using the same one.
        let in_room =
            || [Some(user), opponent].into_iter().flatten().flat_map(|user| self.of(user));
        let taken: Vec<_> = in_room().map(|allocation| allocation.relayed_port).collect();
        let relayed_port =
            self.relayed_ports.find(|port| !taken.contains(port)).expect("the ports go round");

        let new_account =
            || Account { allocations: Vec::new(), bytes: RateLimiter::direct(self.quota) };
        let allocation =
            Allocation { flow, relayed_port, expires_at: now + LIFETIME, channels: Vec::new() };
        self.accounts.entry(user).or_insert_with(new_account).allocations.push(allocation);
        self.users_by_flow.insert(flow, user);
        relayed_port
    }

    pub fn release(&mut self, flow: Flow) {
        let user = self.users_by_flow.remove(&flow);
        if let Some(account) = user.and_then(|user| self.accounts.get_mut(&user)) {
            account.allocations.retain(|allocation| allocation.flow != flow);
        }
    }

    /// This flow's allocation, and whose it is.
    pub fn at(&mut self, flow: Flow) -> Option<(TurnUser, &mut Allocation)> {
        let user = *self.users_by_flow.get(&flow)?;
        let mut allocations = self.accounts.get_mut(&user)?.allocations.iter_mut();
        Some((user, allocations.find(|allocation| allocation.flow == flow)?))
    }

    pub fn with_port(&self, user: TurnUser, relayed_port: u16) -> Option<&Allocation> {
        self.of(user).find(|allocation| allocation.relayed_port == relayed_port)
    }

    /// Counts a packet against its sender's limit, and returns whether it is within it.
    pub fn may_send(&self, user: TurnUser, packet_bytes: usize) -> bool {
        let cost = NonZeroU32::new(LEAST_PACKET_BYTES.max(packet_bytes as u32));
        let account_and_cost = self.accounts.get(&user).zip(cost);
        account_and_cost
            .is_some_and(|(account, cost)| matches!(account.bytes.check_n(cost), Ok(Ok(()))))
    }

    /// Drops the allocations that have expired, and those of users who have lost their seat.
    pub fn sweep(&mut self, now: Instant, is_seated: impl Fn(TurnUser) -> bool) {
        self.accounts.retain(|&user, account| {
            let is_seated = is_seated(user);
            let is_over = |allocation: &mut Allocation| !is_seated || allocation.expires_at <= now;
            for allocation in account.allocations.extract_if(.., is_over) {
                self.users_by_flow.remove(&allocation.flow);
            }
            !account.allocations.is_empty()
        });
    }

    fn of(&self, user: TurnUser) -> impl DoubleEndedIterator<Item = &Allocation> {
        self.accounts.get(&user).into_iter().flat_map(|account| &account.allocations)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rooms::registry::RoomKey;

    #[test]
    fn a_user_keeps_the_newest_sixteen_allocations_until_they_expire() {
        let (mut allocations, now) = (Allocations::new(NonZeroU32::MAX), Instant::now());
        let user = TurnUser { room: RoomKey(1), id: 2 };
        let client = |port| Flow { client: ([127, 0, 0, 1], port).into(), server_ip: None };
        for port in 0..100 {
            allocations.allocate(user, None, client(port), now);
        }
        assert_eq!((allocations.count(), allocations.at(client(83)).is_none()), (16, true));

        allocations.at(client(84)).unwrap().1.expires_at += LIFETIME;
        allocations.sweep(now + LIFETIME, |_| true);
        assert_eq!(allocations.count(), 1);
        allocations.sweep(now, |_| false);
        assert!(allocations.accounts.is_empty() && allocations.count() == 0);
    }
}
