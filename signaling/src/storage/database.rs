//! The one table of rooms, in SQLite or PostgreSQL.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use clash_shared::room::RoomCode;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sha2::{Digest, Sha512_256};
use sqlx::{
    AnyPool, SqlSafeStr,
    any::AnyPoolOptions,
    migrate::{Migration, MigrationType, Migrator},
};
use tokio::sync::OnceCell;
use url::Url;
use uuid::Uuid;

use crate::{room::SavedRoom, seconds_since_1970};

const FILE_NAME: &str = "rooms.sqlite";
const MIGRATIONS: [(&str, &str); 1] = [("rooms", include_str!("migrations/1_rooms.sql"))];
/// The version of the JSON that a [`SavedRoom`] is stored as.
const FORMAT: i64 = 1;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// Servers' clocks may differ by this much.
const RECENT_CLAIM_SECONDS: i64 = 60;

/// Names a room in the database without giving its code away.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordId([u8; 16]);

impl RecordId {
    pub fn of(code: &RoomCode) -> Self {
        Self(*Sha512_256::digest(code.to_string()).first_chunk().expect("the hash has 32 bytes"))
    }

    pub fn to_text(self) -> String {
        hex::encode(self.0)
    }
}

pub enum Location {
    /// The folder for the SQLite file, or the reason that there is none.
    Folder(anyhow::Result<PathBuf>),
    Postgres(Url),
}

pub enum Loaded {
    Nothing,
    Room(Box<SavedRoom>),
    /// It is damaged, or from a later version.
    Unreadable,
}

pub struct Database {
    location: Location,
    pool: OnceCell<AnyPool>,
    /// Made afresh at each start.
    server_id: i64,
}

impl Database {
    pub fn new(location: Location) -> Self {
        Self { location, pool: OnceCell::new(), server_id: Uuid::new_v4().as_u64_pair().1 as i64 }
    }

    /// Whether other servers may be using it too.
    pub fn is_shared(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }

    /// Makes this server the room's owner, so that any other which has it open can no longer save it.
    pub async fn load(&self, id: RecordId) -> anyhow::Result<Loaded> {
        let sql =
            "UPDATE rooms SET owner = $1, claimed_at = $2 WHERE id = $3 RETURNING format, record";
        let query = sqlx::query_as(sql).bind(self.server_id).bind(now()).bind(id.to_text());
        let rows: Vec<(i64, String)> = query.fetch_all(self.pool().await?).await?;
        Ok(match rows.first() {
            None => Loaded::Nothing,
            Some((FORMAT, record)) => {
                serde_json::from_str(record).map_or(Loaded::Unreadable, Loaded::Room)
            }
            Some(_) => Loaded::Unreadable,
        })
    }

    /// Returns false, and saves nothing, if the room has moved to another server.
    pub async fn save(&self, id: RecordId, room: &SavedRoom) -> anyhow::Result<bool> {
        let sql = "INSERT INTO rooms (id, owner, claimed_at, saved_at, format, record) VALUES ($1, $2, $3, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE SET saved_at = $3, format = $4, record = $5 WHERE rooms.owner = $2";
        let query = sqlx::query(sql).bind(id.to_text()).bind(self.server_id).bind(now());
        let query = query.bind(FORMAT).bind(serde_json::to_string(room)?);
        Ok(query.execute(self.pool().await?).await?.rows_affected() > 0)
    }

    pub async fn erase(&self, id: RecordId) -> anyhow::Result<()> {
        sqlx::query("DELETE FROM rooms WHERE id = $1")
            .bind(id.to_text())
            .execute(self.pool().await?)
            .await?;
        Ok(())
    }

    /// The rooms that other servers have lately loaded, as [`RecordId::to_text`] names them.
    pub async fn claimed_by_others(&self) -> anyhow::Result<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT id FROM rooms WHERE claimed_at > $1 AND owner <> $2");
        Ok(query
            .bind(now() - RECENT_CLAIM_SECONDS)
            .bind(self.server_id)
            .fetch_all(self.pool().await?)
            .await?)
    }

    /// Deletes the rooms that nobody has been in for too long, and then the oldest of those that are too many.
    pub async fn prune(&self, keep_days: u32, max_rooms: u32) -> anyhow::Result<()> {
        let sql = "DELETE FROM rooms WHERE saved_at < $1
            OR id NOT IN (SELECT id FROM rooms ORDER BY saved_at DESC LIMIT $2)";
        let query = sqlx::query(sql)
            .bind(now() - i64::from(keep_days) * 24 * 3600)
            .bind(i64::from(max_rooms));
        query.execute(self.pool().await?).await?;
        Ok(())
    }

    /// Opens and migrates the database at first use. After a failure, the next use tries again.
    async fn pool(&self) -> anyhow::Result<&AnyPool> {
        self.pool.get_or_try_init(|| Box::pin(self.open())).await
    }

    async fn open(&self) -> anyhow::Result<AnyPool> {
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().acquire_timeout(CONNECT_TIMEOUT);
        let pool = match &self.location {
            Location::Postgres(url) => options.max_connections(4).connect(url.as_str()).await?,
            Location::Folder(Err(cause)) => anyhow::bail!("{cause}"),
            Location::Folder(Ok(folder)) => {
                let file = folder.join(FILE_NAME);
                let opened = async {
                    fs::create_dir_all(folder)?;
                    let options = options.max_connections(1).test_before_acquire(false);
                    anyhow::Ok(options.connect(&sqlite_url(&file)).await?)
                };
                opened.await.with_context(|| file.display().to_string())?
            }
        };
        let migration = |(&(name, sql), version): (&(&'static str, &'static str), i64)| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        };
        Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect())
            .run(&pool)
            .await?;
        Ok(pool)
    }
}

/// sqlx's own way to make this panics on a Windows path, and misreads a percent sign.
fn sqlite_url(file: &Path) -> String {
    let path = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    format!("sqlite:{path}?mode=rwc")
}

fn now() -> i64 {
    seconds_since_1970() as i64
}

#[cfg(test)]
mod tests {
    use sqlx::{ConnectOptions, sqlite::SqliteConnectOptions};

    use super::*;

    #[test]
    fn any_path_survives_being_a_url() {
        for path in
            [r"C:\Users\Zoë B\rooms", r"data\rooms", "my data/rooms", "/a/../100%41?#/rooms"]
        {
            let url = sqlite_url(Path::new(path)).parse().unwrap();
            assert_eq!(
                SqliteConnectOptions::from_url(&url).unwrap().get_filename(),
                Path::new(path)
            );
        }
    }
}
