//! Every open room.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::Instant,
};

use clash_shared::room::{Refusal, RoomCode};

use crate::{
    lock,
    room::{LeaveReason, Member, Room, SocketId},
};

pub struct Registry {
    max_rooms: usize,
    max_spectators: usize,
    rooms: Mutex<HashMap<RoomCode, Room>>,
    sockets: AtomicUsize,
}

/// A socket's membership of a room. Dropping it makes the socket leave, with `leave_reason`.
pub struct Membership<'a> {
    registry: &'a Registry,
    code: RoomCode,
    socket: SocketId,
    pub leave_reason: LeaveReason,
}

impl Registry {
    pub fn new(max_rooms: usize, max_spectators: usize) -> Self {
        Self { max_rooms, max_spectators, rooms: Mutex::default(), sockets: AtomicUsize::new(0) }
    }

    pub fn join(&self, code: RoomCode, member: Member) -> Result<Membership<'_>, Refusal> {
        let (mut rooms, socket) = (lock(&self.rooms), member.socket());
        if rooms.len() >= self.max_rooms && !rooms.contains_key(&code) {
            return Err(Refusal::ServerFull);
        }
        rooms.entry(code.clone()).or_default().join(member, self.max_spectators, Instant::now())?;
        self.sockets.fetch_add(1, Ordering::Relaxed);
        Ok(Membership { registry: self, code, socket, leave_reason: LeaveReason::ConnectionLost })
    }

    /// Frees the held seats whose time has run out, and removes the rooms that are then empty.
    pub fn sweep(&self) {
        let now = Instant::now();
        lock(&self.rooms).retain(|_, room| {
            room.expire_held_seats(now);
            !room.is_empty()
        });
    }

    /// How many rooms are open, and how many sockets are in them.
    pub fn room_and_socket_counts(&self) -> (usize, usize) {
        (lock(&self.rooms).len(), self.sockets.load(Ordering::Relaxed))
    }
}

impl Membership<'_> {
    /// Returns `None` if the room is gone, which can happen once this socket has left or been
    /// replaced.
    pub fn with_room<T>(&self, act: impl FnOnce(&mut Room, SocketId, Instant) -> T) -> Option<T> {
        let mut rooms = lock(&self.registry.rooms);
        let room = rooms.get_mut(&self.code)?;
        let result = act(room, self.socket, Instant::now());
        if room.is_empty() {
            rooms.remove(&self.code);
        }
        Some(result)
    }
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.with_room(|room, socket, now| room.leave(socket, self.leave_reason, now));
        self.registry.sockets.fetch_sub(1, Ordering::Relaxed);
    }
}
