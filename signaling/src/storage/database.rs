//! Loads and saves one room's row.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use sqlx::Row as _;
use xxhash_rust::xxh64::xxh64;

use super::connection::{Location, Pool, on_pool};
use crate::{
    config::Config,
    lock, random_bits,
    rooms::{Row, Space, Stamp, room::SavedRoom},
};

/// The version of the JSON that a [`SavedRoom`] is stored as. Every earlier one is read too.
const FORMAT: i64 = 2;
pub const NO_RECORDS: &str = "there are no records here; give the server's --data or --database";
/// Servers' clocks may differ by this much.
const RECENT_CLAIM_SECONDS: i64 = 60;

/// A record as it is in the database. Any of it may be damaged.
pub struct Stored {
    format: Option<i64>,
    checksum: Option<i64>,
    /// Bytes, because damage need not leave it as UTF-8.
    record: Vec<u8>,
}

impl Stored {
    pub fn of(room: &SavedRoom) -> Self {
        let record = serde_json::to_vec(room).expect("a room is plain data");
        Self { format: Some(FORMAT), checksum: Some(xxh64(&record, 0) as i64), record }
    }

    pub fn read(&self) -> anyhow::Result<SavedRoom> {
        let room = self.read_unchecked()?;
        let is_intact = self.checksum.is_none_or(|sum| sum == xxh64(&self.record, 0) as i64);
        ensure!(is_intact, "it has been altered, and no longer matches its checksum");
        Ok(room)
    }

    pub fn read_unchecked(&self) -> anyhow::Result<SavedRoom> {
        ensure!(!self.is_from_later_version(), "a later version of the server wrote it");
        // The parser's own message may quote a player's name, which no log may hold.
        serde_json::from_slice(&self.record)
            .or_else(|error| anyhow::bail!("it is damaged near byte {}", error.column()))
    }

    pub fn is_from_later_version(&self) -> bool {
        self.format > Some(FORMAT)
    }
}

pub struct Database {
    location: Location,
    pool: tokio::sync::Mutex<Option<Pool>>,
    has_been_open: AtomicBool,
    /// Made afresh at each start.
    server_id: i64,
}

impl Database {
    pub fn new(location: Location) -> Self {
        let server_id = random_bits() as i64;
        Self { location, pool: None.into(), has_been_open: false.into(), server_id }
    }

    /// For the operator's commands, which must not make one.
    pub fn existing(config: &Config) -> anyhow::Result<Self> {
        let database = Self::new(Location::of(config));
        ensure!(!database.is_vacant(), NO_RECORDS);
        Ok(database)
    }

    /// Gives `None` only if the room is certain to have no record.
    pub async fn load(&self, row: &Row, seconds_since_1970: u64) -> anyhow::Result<Option<Stored>> {
        let pool = match self.pool().await {
            Err(_) if self.is_vacant() => return Ok(None),
            pool => pool?,
        };
        // Among several servers, the claim tells any other that has the room open to let go of it. A
        // lone server writes nothing, and so still opens rooms while its disk is full.
        if let Pool::Postgres(pool) = &pool {
            let claim = sqlx::query("UPDATE rooms SET owner = $1, claimed_at = $2 WHERE id = $3");
            let claim = claim.bind(self.server_id).bind(seconds_since_1970 as i64).bind(&row.id);
            claim.execute(pool).await?;
        }
        let (stamp, stored) = select(&pool, &row.id).await?.unzip();
        *lock(&row.loaded) = stamp.unwrap_or_default();
        Ok(stored)
    }

    /// `changes` counts the room's changes since it was loaded. Returns false, and saves nothing, if the row is
    /// now another writer's.
    pub async fn save(
        &self,
        row: &Row,
        room: &SavedRoom,
        changes: u64,
        seconds_since_1970: u64,
    ) -> anyhow::Result<bool> {
        let sql = "INSERT INTO rooms (id, owner, claimed_at, format, record, checksum, version,
                standing, undo_ends_at, saved_at, arrival)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, (SELECT today FROM calendar),
                (SELECT COALESCE(MAX(arrival), 0) + 1 FROM rooms))
            ON CONFLICT (id) DO UPDATE SET owner = $2, claimed_at = $3, format = $4, record = $5,
                checksum = $6, version = $7, standing = $8, undo_ends_at = $9,
                saved_at = excluded.saved_at
            WHERE rooms.owner IN ($2, $10) AND rooms.version <= $7";
        let (Stored { checksum, record, .. }, loaded) = (Stored::of(room), *lock(&row.loaded));
        let standing = if row.is_quick_match { 0 } else { 2 - i64::from(room.is_used_once) };
        Ok(on_pool!(self.pool().await?, |pool| {
            let query = sqlx::query(sql).bind(&row.id).bind(self.server_id);
            let query = query.bind(seconds_since_1970 as i64).bind(FORMAT);
            let query = query.bind(String::from_utf8(record)?).bind(checksum);
            let query = query.bind(loaded.version.saturating_add(changes as i64)).bind(standing);
            let query = query.bind(room.bin.next_expiry().map(|at| at as i64)).bind(loaded.owner);
            query.execute(pool).await?.rows_affected() > 0
        }))
    }

    /// Changes a record in place, unless it has been saved meanwhile. A room that has it open goes
    /// on, and replaces it at its next save.
    pub async fn edit(&self, id: &str, change: impl FnOnce(&mut SavedRoom)) -> anyhow::Result<()> {
        let pool = self.pool().await?;
        let Some((stamp, stored)) = select(&pool, id).await? else { return Ok(()) };
        // A damaged record is left as it is, for the operator.
        let Ok(mut room) = stored.read() else { return Ok(()) };
        change(&mut room);
        let sql = "UPDATE rooms SET format = $1, record = $2, checksum = $3, undo_ends_at = $4
            WHERE id = $5 AND version = $6";
        let Stored { checksum, record, .. } = Stored::of(&room);
        on_pool!(pool, |pool| {
            let query = sqlx::query(sql).bind(FORMAT).bind(String::from_utf8(record)?);
            let query = query.bind(checksum).bind(room.bin.next_expiry().map(|at| at as i64));
            query.bind(id).bind(stamp.version).execute(pool).await?;
        });
        Ok(())
    }

    /// Copies a record, as it is, to where no server will change or prune it.
    pub async fn set_aside(&self, row: &Row) -> anyhow::Result<()> {
        let sql = "INSERT INTO damaged_rooms SELECT id, format, record FROM rooms WHERE id = $1";
        on_pool!(self.pool().await?, |pool| {
            sqlx::query(sql).bind(&row.id).execute(pool).await?;
        });
        Ok(())
    }

    /// The rooms that others have lately claimed or written, each with that writer.
    pub async fn claimed_by_others(
        &self,
        seconds_since_1970: u64,
    ) -> anyhow::Result<Vec<(String, i64)>> {
        let sql = "SELECT id, owner FROM rooms WHERE claimed_at > $1 AND owner <> $2";
        let since = seconds_since_1970 as i64 - RECENT_CLAIM_SECONDS;
        Ok(on_pool!(self.pool().await?, |pool| {
            sqlx::query_as(sql).bind(since).bind(self.server_id).fetch_all(pool).await?
        }))
    }

    /// Has the next query open the database again. A file that was read-only, or has been replaced,
    /// never works through the connection that met it so.
    pub async fn disconnect(&self) {
        self.pool.lock().await.take();
    }

    /// Whether it is certain that no room has ever been stored.
    pub fn is_vacant(&self) -> bool {
        !self.has_been_open.load(Ordering::Relaxed) && self.location.is_vacant()
    }

    /// Opens and migrates the database at first use. After a failure, the next use tries again.
    pub(super) async fn pool(&self) -> anyhow::Result<Pool> {
        let mut pool = self.pool.lock().await;
        if pool.is_none() {
            let may_create = !self.has_been_open.load(Ordering::Relaxed);
            *pool = Some(Box::pin(self.location.open(may_create)).await?);
            self.has_been_open.store(true, Ordering::Relaxed);
        }
        pool.clone().context("it was just opened")
    }
}

async fn select(pool: &Pool, id: &str) -> anyhow::Result<Option<(Stamp, Stored)>> {
    let sql = "SELECT owner, version, format, checksum, record FROM rooms WHERE id = $1";
    Ok(on_pool!(pool, |pool| {
        sqlx::query(sql).bind(id).fetch_optional(pool).await?.map(|row| {
            let number = |column: usize| row.try_get::<Option<i64>, _>(column).ok().flatten();
            let [owner, version] = [0, 1].map(|column| number(column).unwrap_or(0));
            let stamp = Stamp { owner, version, space: Space::Granted };
            let record = row.try_get_unchecked(4).unwrap_or_default();
            (stamp, Stored { format: number(2), checksum: number(3), record })
        })
    }))
}
