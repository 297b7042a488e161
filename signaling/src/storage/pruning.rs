//! What the database lets go of: old rooms, rooms past the limit, and what owners destroyed a week ago.

use super::{
    connection::{Pool, on_pool},
    database::Database,
};

pub const DAY_SECONDS: i64 = 24 * 3600;
/// The most that the date may move between two looks, and be believed.
const MAX_STEP_SECONDS: i64 = 30 * DAY_SECONDS;
/// A room that was open on one evening is safe from newer ones for this long.
const TRIAL_SECONDS: i64 = 30 * DAY_SECONDS;

impl Database {
    /// Moves the calendar on with the clock. Returns false, and leaves it, if the clock has jumped.
    pub async fn advance_calendar(&self, seconds_since_1970: u64) -> anyhow::Result<bool> {
        let sql = "UPDATE calendar
            SET today = CASE WHEN clock = 0 THEN today ELSE today + $1 - clock END, clock = $1
            WHERE clock = 0 OR ABS($1 - clock) <= $2";
        Ok(self.execute(sql, &[seconds_since_1970 as i64, MAX_STEP_SECONDS]).await? > 0)
    }

    /// Takes the clock as right from here on. The time that it jumped over ages no room.
    pub async fn accept_clock(&self, seconds_since_1970: u64) -> anyhow::Result<()> {
        self.execute("UPDATE calendar SET clock = $1", &[seconds_since_1970 as i64]).await.map(drop)
    }

    /// Returns how many rooms went.
    pub async fn delete_old_rooms(&self, keep_days: u32) -> anyhow::Result<u64> {
        let sql = "DELETE FROM rooms WHERE saved_at < (SELECT today FROM calendar) - $1";
        self.execute(sql, &[i64::from(keep_days) * DAY_SECONDS]).await
    }

    /// Returns how many rows it changed.
    pub(super) async fn execute(&self, sql: &'static str, numbers: &[i64]) -> anyhow::Result<u64> {
        Ok(on_pool!(self.pool().await?, |pool| {
            let query = numbers.iter().fold(sqlx::query(sql), |query, &number| query.bind(number));
            query.execute(pool).await?.rows_affected()
        }))
    }

    /// Deletes the rooms that are too many, and returns their ids.
    ///
    /// Quick matches go first, and then rooms that were used once and long ago. After those it is
    /// the newest that goes, so no number of new rooms can displace one that was there before them.
    pub async fn delete_excess_rooms(&self, max_rooms: u32) -> anyhow::Result<Vec<String>> {
        let sql = "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms, calendar ORDER BY
                CASE WHEN standing = 0 THEN 0 WHEN standing = 1 AND saved_at < today - $1 THEN 1
                    ELSE 1 + standing END,
                CASE WHEN standing = 0 OR standing = 1 AND saved_at < today - $1 THEN arrival
                    ELSE -arrival END,
                saved_at
            LIMIT $2) RETURNING id";
        Ok(on_pool!(self.pool().await?, |pool| {
            let count: i64 =
                sqlx::query_scalar("SELECT COUNT(*) FROM rooms").fetch_one(pool).await?;
            match count - i64::from(max_rooms) {
                ..=0 => Vec::new(),
                excess => {
                    sqlx::query_scalar(sql).bind(TRIAL_SECONDS).bind(excess).fetch_all(pool).await?
                }
            }
        }))
    }

    /// Deletes what can no longer be undone, from rooms that nobody has opened since.
    pub async fn end_undos(&self, seconds_since_1970: u64) -> anyhow::Result<()> {
        let ids: Vec<String> = on_pool!(self.pool().await?, |pool| {
            let query = sqlx::query_scalar("SELECT id FROM rooms WHERE undo_ends_at <= $1");
            query.bind(seconds_since_1970 as i64).fetch_all(pool).await?
        });
        for id in ids {
            self.edit(&id, |room| _ = room.bin.expire(seconds_since_1970)).await?;
        }
        Ok(())
    }

    /// Rebuilds an SQLite file once, as one from before `secure_delete` has erased names in its free pages.
    pub async fn scrub_once(&self) -> anyhow::Result<()> {
        if let Pool::Sqlite(pool) = &self.pool().await?
            && sqlx::query_scalar::<_, i64>("PRAGMA user_version").fetch_one(pool).await? == 0
        {
            sqlx::raw_sql("VACUUM; PRAGMA user_version = 1").execute(pool).await?;
        }
        Ok(())
    }
}
