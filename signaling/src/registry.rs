//! Every open room, and the limits on who may enter one.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
};

use clash_shared::room::{Refusal, RoomCode, ServerMessage};

use crate::room::{Member, Room};

pub struct Registry {
    max_rooms: usize,
    /// Zero for no limit.
    max_per_ip: usize,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    rooms: HashMap<RoomCode, Room>,
    sockets_by_ip: HashMap<IpAddr, usize>,
}

/// A seat in a room, held for as long as this lives.
pub struct Ticket<'a> {
    registry: &'a Registry,
    code: RoomCode,
    ip: IpAddr,
    seat: usize,
}

impl Registry {
    pub fn new(max_rooms: usize, max_per_ip: usize) -> Self {
        Self { max_rooms, max_per_ip, open: Mutex::default() }
    }

    pub fn join(
        &self,
        code: RoomCode,
        ip: IpAddr,
        member: Member,
        welcome: impl FnOnce(usize) -> ServerMessage,
    ) -> Result<Ticket<'_>, Refusal> {
        let mut open = self.lock();
        if self.max_per_ip > 0 && open.sockets_by_ip.get(&ip) >= Some(&self.max_per_ip) {
            return Err(Refusal::TooManyConnections);
        }
        if open.rooms.len() >= self.max_rooms && !open.rooms.contains_key(&code) {
            return Err(Refusal::ServerFull);
        }
        let seat = open.rooms.entry(code.clone()).or_default().join(member, welcome)?;
        *open.sockets_by_ip.entry(ip).or_default() += 1;
        Ok(Ticket { registry: self, code, ip, seat })
    }

    /// How many rooms are open, and how many sockets are in them.
    pub fn census(&self) -> (usize, usize) {
        let open = self.lock();
        (open.rooms.len(), open.sockets_by_ip.values().sum())
    }

    /// A panic in one room must not take the others down with it.
    fn lock(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket<'_> {
    pub fn in_room<T>(&self, act: impl FnOnce(&mut Room, usize) -> T) -> T {
        let mut open = self.registry.lock();
        act(open.rooms.get_mut(&self.code).expect("a ticket keeps its room open"), self.seat)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut open = self.registry.lock();
        if let Entry::Occupied(mut room) = open.rooms.entry(self.code.clone()) {
            room.get_mut().leave(self.seat);
            if room.get().is_empty() {
                room.remove();
            }
        }
        if let Entry::Occupied(mut sockets) = open.sockets_by_ip.entry(self.ip) {
            *sockets.get_mut() -= 1;
            if *sockets.get() == 0 {
                sockets.remove();
            }
        }
    }
}
