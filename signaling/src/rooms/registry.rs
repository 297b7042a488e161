//! Every open room. Each has a lock of its own, so that nothing in one room holds up another's packets.
//! Whoever needs both takes the registry's lock first.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use clash_shared::{
    rng::Rng,
    room::{MAX_PEOPLE, Refusal},
};

use super::{
    Row,
    clock::Clock,
    room::{LeaveReason, Member, Review, Room, SocketId},
};
use crate::{config::Limits, ip_limits::Permit, lock, log::LogLimiter};

/// While the database is down, an empty room waits for its results to be saved. Once the server is
/// over half full it waits only this long, so that such rooms cannot keep players out.
const UNSAVED_LIMIT_WHEN_CROWDED: Duration = Duration::from_secs(60);

/// Stands for a room's code. It is a keyed hash, so it can appear in a TURN login, which travels
/// unencrypted, without giving the code away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomKey(pub u128);

pub struct Registry {
    max_rooms: usize,
    max_people: usize,
    pub clock: Clock,
    /// Gives each room its seed.
    seeds: Mutex<Rng>,
    rooms: Mutex<HashMap<RoomKey, Arc<OpenRoom>>>,
    /// The rooms for which [`Room::is_busy`] holds, so that the referee and the store need not
    /// visit the others.
    busy_rooms: Mutex<BTreeMap<RoomKey, Arc<OpenRoom>>>,
    /// By the secrets of their stream links, as of the last sweep.
    streamed_rooms: Mutex<HashMap<String, Arc<OpenRoom>>>,
    sockets: AtomicUsize,
    pub matches: AtomicU64,
    log_limiter: Arc<LogLimiter>,
}

pub struct OpenRoom {
    key: RoomKey,
    pub row: Row,
    room: Mutex<Room>,
    is_listed_as_busy: AtomicBool,
    last_occupied_at: Mutex<Instant>,
}

/// A socket's membership of a room. Dropping it makes the socket leave, with `leave_reason`.
pub struct Membership {
    registry: Arc<Registry>,
    pub open: Arc<OpenRoom>,
    socket: SocketId,
    pub leave_reason: LeaveReason,
}

impl Registry {
    pub fn new(limits: &Limits, clock: Clock, seed: u64, log_limiter: Arc<LogLimiter>) -> Self {
        let (rooms, busy_rooms, streamed_rooms, sockets, matches) = Default::default();
        Self {
            max_rooms: limits.max_rooms,
            max_people: limits.max_spectators.saturating_add(2).min(MAX_PEOPLE),
            clock,
            seeds: Rng::new(seed).into(),
            rooms,
            busy_rooms,
            streamed_rooms,
            sockets,
            matches,
            log_limiter,
        }
    }

    /// `permit` is the result of checking the limits on the member's address.
    pub fn join(
        self: &Arc<Self>,
        (key, row): (RoomKey, Row),
        mut member: Member,
        permit: Result<Permit, Refusal>,
    ) -> Result<Membership, Refusal> {
        let (mut rooms, socket) = (lock(&self.rooms), member.socket());
        let earlier_permit =
            || lock(&rooms.get(&key)?.room).client_replaced_by(&member)?.permit.clone();
        member.client.permit = Some(match permit {
            // A returning player's old place is what fills their address's last slot, so they take
            // that slot over with the place.
            Err(refusal @ Refusal::TooManyConnections) => earlier_permit().ok_or(refusal)?,
            permit => Arc::new(permit?),
        });
        if rooms.len() >= self.max_rooms && !rooms.contains_key(&key) {
            return Err(Refusal::ServerFull);
        }
        let new = || {
            let room = Mutex::new(Room::new(self.max_people, lock(&self.seeds).next_u64()));
            let last_occupied_at = self.clock.read().now.into();
            Arc::new(OpenRoom { key, row, room, is_listed_as_busy: false.into(), last_occupied_at })
        };
        let open = rooms.entry(key).or_insert_with(new).clone();
        let joined = {
            let mut room = lock(&open.room);
            let now = self.tell_time(&mut room);
            room.join(member, now)
        };
        drop(rooms);
        self.with_room(&open, |_, _| ());
        joined?;
        Ok(self.membership(open, socket))
    }

    /// Gives `None` unless the room is in use on this server. A stream never opens one, since that would take it from any
    /// other server that has it.
    pub fn join_stream(
        self: &Arc<Self>,
        secret: &str,
        mut member: Member,
        permit: Permit,
    ) -> Result<Option<Membership>, Refusal> {
        let Some(open) = lock(&self.streamed_rooms).get(secret).cloned() else { return Ok(None) };
        let socket = member.socket();
        member.client.permit = Some(permit.into());
        let joined = self.with_room(&open, |room, now| {
            (room.live_stream_secret() == Some(secret)).then(|| room.join_stream(member, now))
        });
        Ok(joined.transpose()?.map(|()| self.membership(open, socket)))
    }

    fn membership(self: &Arc<Self>, open: Arc<OpenRoom>, socket: SocketId) -> Membership {
        self.sockets.fetch_add(1, Ordering::Relaxed);
        Membership {
            registry: self.clone(),
            open,
            socket,
            leave_reason: LeaveReason::ConnectionLost,
        }
    }

    /// Acts on a room, and then lists it as busy, or removes it, as it now needs.
    pub fn with_room<T>(
        &self,
        open: &Arc<OpenRoom>,
        act: impl FnOnce(&mut Room, Instant) -> T,
    ) -> T {
        let mut room = lock(&open.room);
        let now = self.tell_time(&mut room);
        let result = act(&mut room, now);
        for _ in 0..room.take_started_matches() {
            self.matches.fetch_add(1, Ordering::Relaxed);
            self.log_limiter.run_if_allowed(|| tracing::info!("a match started"));
        }
        let is_finished = room.is_finished();
        let is_busy = room.is_busy() && !is_finished;
        if open.is_listed_as_busy.swap(is_busy, Ordering::Relaxed) != is_busy {
            let mut busy_rooms = lock(&self.busy_rooms);
            busy_rooms.remove(&open.key);
            busy_rooms.extend(is_busy.then(|| (open.key, open.clone())));
        }
        drop(room);
        if is_finished {
            let mut rooms = lock(&self.rooms);
            // Somebody may have joined in the meantime.
            if rooms.get(&open.key).is_some_and(|listed| lock(&listed.room).is_finished()) {
                rooms.remove(&open.key);
            }
        }
        result
    }

    /// Call it with the room locked, so that the times which a room sees never go back.
    fn tell_time(&self, room: &mut Room) -> Instant {
        let reading = self.clock.read();
        room.set_clock(reading.seconds_since_1970, reading.missed);
        reading.now
    }

    /// Plays what has been submitted of a room's matches, and publishes what has changed in it.
    pub fn referee(&self, open: &Arc<OpenRoom>) {
        let mut reviews = self.with_room(open, |room, now| room.begin_reviews(now));
        reviews.iter_mut().for_each(Review::run);
        self.with_room(open, |room, now| {
            reviews.into_iter().for_each(|review| room.finish_review(review, now));
            room.publish();
        });
    }

    /// Gives `None` if the room is not open.
    pub fn inspect<T>(&self, key: RoomKey, read: impl FnOnce(&Room) -> T) -> Option<T> {
        let open = lock(&self.rooms).get(&key)?.clone();
        Some(read(&lock(&open.room)))
    }

    pub fn all_rooms(&self) -> Vec<Arc<OpenRoom>> {
        lock(&self.rooms).values().cloned().collect()
    }

    pub fn busy_rooms(&self) -> Vec<Arc<OpenRoom>> {
        lock(&self.busy_rooms).values().cloned().collect()
    }

    /// Runs every room's timers.
    pub fn sweep(&self) {
        let rooms = self.all_rooms();
        let is_crowded = rooms.len() > self.max_rooms / 2;
        let mut streamed = HashMap::new();
        for open in &rooms {
            self.with_room(open, |room, now| {
                room.pass_time(now);
                streamed
                    .extend(room.live_stream_secret().map(|secret| (secret.into(), open.clone())));
                let mut last_occupied_at = lock(&open.last_occupied_at);
                if !room.is_empty() {
                    *last_occupied_at = now;
                } else if is_crowded
                    && *last_occupied_at + UNSAVED_LIMIT_WHEN_CROWDED < now
                    && room.saving().has_unsaved_changes()
                {
                    self.log_limiter.run_if_allowed(|| {
                        tracing::error!("a room was closed with results that could not be saved")
                    });
                    room.close();
                }
            });
        }
        *lock(&self.streamed_rooms) = streamed;
    }

    /// How many rooms are open, and how many sockets are in them.
    pub fn room_and_socket_counts(&self) -> (usize, usize) {
        (lock(&self.rooms).len(), self.sockets.load(Ordering::Relaxed))
    }
}

impl Membership {
    pub fn with_room<T>(&self, act: impl FnOnce(&mut Room, SocketId, Instant) -> T) -> T {
        self.registry.with_room(&self.open, |room, now| act(room, self.socket, now))
    }

    /// Takes only this room's lock, and does nothing else.
    pub fn relay(&self, frame: &[u8]) {
        lock(&self.open.room).relay(self.socket, frame);
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.with_room(|room, socket, now| room.leave(socket, self.leave_reason, now));
        self.registry.sockets.fetch_sub(1, Ordering::Relaxed);
    }
}
