//! Keeps rooms across restarts. No packet waits for it, and when it fails, matches go on.

mod database;

use std::{
    collections::HashSet,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::Context;
use tokio::time::{sleep, timeout};

pub use database::{Loaded, Location, RecordId};

use crate::{
    ServerState,
    config::StorageConfig,
    registry::{OpenRoom, Registry},
    room::{Room, StorageJob},
};
use database::Database;

const JOB_INTERVAL: Duration = Duration::from_millis(20);
/// How often to look for rooms that have moved, and for a database that has come back.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
const PRUNE_INTERVAL: Duration = Duration::from_secs(3600);
const QUERY_TIMEOUT: Duration = Duration::from_secs(5);
/// A player waits this long for a room's record. If it comes later, it is merged in.
const JOIN_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Storage {
    database: Database,
    keep_days: u32,
    max_kept_rooms: u32,
    is_down: AtomicBool,
}

impl Loaded {
    pub fn give_to(self, room: &mut Room, now: Instant) {
        match self {
            Self::Nothing => room.load(None, now),
            Self::Room(saved) => room.load(Some(*saved), now),
            Self::Unreadable if room.is_loaded() => {}
            Self::Unreadable => {
                tracing::warn!(
                    "a room's record is damaged or from a later version, and is left as it is"
                );
                room.disable_saving();
            }
        }
    }
}

impl Storage {
    pub fn new(location: Location, config: &StorageConfig) -> Self {
        let StorageConfig { keep_days, max_kept_rooms, .. } = *config;
        Self { database: Database::new(location), keep_days, max_kept_rooms, is_down: false.into() }
    }

    pub fn is_down(&self) -> bool {
        self.is_down.load(Ordering::Relaxed)
    }

    /// Gives `None` if the database cannot say in time.
    pub async fn load_for_join(&self, id: RecordId) -> Option<Loaded> {
        if self.is_down() {
            return None;
        }
        timeout(JOIN_TIMEOUT, self.attempt(self.database.load(id))).await.ok()?
    }

    /// Does what every room is waiting for, and stops at the first failure.
    pub async fn run_jobs(&self, registry: &Registry) -> Option<()> {
        for open in registry.busy_rooms() {
            if let Some(job) = registry.with_room(&open, |room, now| room.storage_job(now)) {
                self.run_job(registry, &open, job).await?;
            }
        }
        Some(())
    }

    async fn run_job(
        &self,
        registry: &Registry,
        open: &Arc<OpenRoom>,
        job: StorageJob,
    ) -> Option<()> {
        match job {
            StorageJob::Load => {
                let loaded = self.attempt(self.database.load(open.record_id)).await?;
                registry.with_room(open, |room, now| loaded.give_to(room, now));
            }
            StorageJob::Save(saved, changes) => {
                if self.attempt(self.database.save(open.record_id, &saved)).await? {
                    registry.with_room(open, |room, now| room.note_saved(changes, now));
                } else {
                    registry.with_room(open, |room, _| hand_over(room));
                }
            }
            StorageJob::Erase => {
                self.attempt(self.database.erase(open.record_id)).await?;
                registry.with_room(open, |room, _| room.note_erased());
            }
        }
        Some(())
    }

    async fn hand_over_moved_rooms(&self, registry: &Registry) -> Option<()> {
        // A room that is loaded while the query runs belongs to this server, whatever the answer says.
        let mut kept = registry.all_rooms();
        kept.retain(|open| registry.with_room(open, |room, _| room.is_kept()));
        let moved = self.attempt(self.database.claimed_by_others()).await?;
        let moved: HashSet<_> = moved.into_iter().collect();
        for open in kept.iter().filter(|open| moved.contains(&open.record_id.to_text())) {
            registry.with_room(open, |room, _| hand_over(room));
        }
        Some(())
    }

    /// Logs only when the database goes down or comes back.
    async fn attempt<T>(&self, query: impl Future<Output = anyhow::Result<T>>) -> Option<T> {
        let result = timeout(QUERY_TIMEOUT, query).await.context("it did not answer").flatten();
        match (&result, self.is_down.swap(result.is_err(), Ordering::Relaxed)) {
            (Err(error), false) => {
                let cause = match error.downcast_ref() {
                    Some(sqlx::Error::PoolTimedOut) => "the database cannot be reached".into(),
                    _ => format!("{error:#}"),
                };
                tracing::warn!(
                    cause,
                    "rooms cannot be saved; matches go on, and are saved once that works"
                );
            }
            (Ok(_), true) => tracing::warn!("rooms are being saved again"),
            _ => {}
        }
        result.ok()
    }
}

/// Closes the room here. Its players connect again, and the proxy sends them to the server that has
/// it now.
fn hand_over(room: &mut Room) {
    tracing::info!("a room has moved to another server");
    room.forget_everything();
}

pub async fn keep_rooms_forever(state: Arc<ServerState>) {
    let (storage, registry) = (&state.storage, &state.registry);
    let [mut prune_at, mut check_at] = [Instant::now(); 2];
    loop {
        if prune_at <= Instant::now() {
            let prune = storage.database.prune(storage.keep_days, storage.max_kept_rooms);
            prune_at += storage.attempt(prune).await.map_or(Duration::ZERO, |()| PRUNE_INTERVAL);
        }
        if check_at <= Instant::now() && storage.database.is_shared() {
            check_at = Instant::now() + CHECK_INTERVAL;
            storage.hand_over_moved_rooms(registry).await;
        }
        storage.run_jobs(registry).await;
        if storage.is_down() {
            // Pruning doubles as the check that the database is back.
            prune_at = Instant::now();
        }
        sleep(if storage.is_down() { CHECK_INTERVAL } else { JOB_INTERVAL }).await;
    }
}
