//! The rows of the daily board, and of short links.

use clash_shared::{
    requests::{BOARD_PLACES, SHORT_LINK_DAYS},
    room::PlayerId,
};

use super::{connection::on_pool, database::Database, pruning::DAY_SECONDS};

const BOARD_DAYS: i64 = 8;

pub struct RunRow {
    pub player: String,
    pub name: String,
    pub score: i64,
    pub inputs: i64,
}

pub struct LinkRow {
    pub title: String,
    pub fragment: String,
}

impl Database {
    /// Best first.
    pub async fn runs(&self, day: u32) -> anyhow::Result<Vec<RunRow>> {
        let sql = "SELECT player, name, score, inputs FROM runs WHERE day = $1
            ORDER BY score DESC, posted_at, player";
        let rows: Vec<_> = on_pool!(self.pool().await?, |pool| {
            sqlx::query_as(sql).bind(i64::from(day)).fetch_all(pool).await?
        });
        Ok(rows
            .into_iter()
            .map(|(player, name, score, inputs)| RunRow { player, name, score, inputs })
            .collect())
    }

    pub async fn run_link(&self, day: u32, player: PlayerId) -> anyhow::Result<Option<String>> {
        let sql = "SELECT fragment FROM runs WHERE day = $1 AND player = $2";
        Ok(on_pool!(self.pool().await?, |pool| {
            sqlx::query_scalar(sql)
                .bind(i64::from(day))
                .bind(player.to_string())
                .fetch_optional(pool)
                .await?
        }))
    }

    /// It takes the place of the same player's, unless that is better. Whichever then has no place on the board goes.
    pub async fn add_run(&self, day: u32, row: &RunRow, fragment: &str) -> anyhow::Result<()> {
        let sql = "INSERT INTO runs VALUES ($1, $2, $3, $4, $5, (SELECT today FROM calendar), $6)
            ON CONFLICT (day, player) DO UPDATE SET name = $3, score = $4, inputs = $5,
                posted_at = excluded.posted_at, fragment = $6
            WHERE runs.score <= $4";
        on_pool!(self.pool().await?, |pool| {
            let query = sqlx::query(sql).bind(i64::from(day)).bind(&row.player).bind(&row.name);
            query.bind(row.score).bind(row.inputs).bind(fragment).execute(pool).await?;
        });
        let sql = "DELETE FROM runs WHERE day = $1 AND player NOT IN
            (SELECT player FROM runs WHERE day = $1 ORDER BY score DESC, posted_at, player LIMIT $2)";
        self.execute(sql, &[day.into(), BOARD_PLACES as i64]).await.map(drop)
    }

    /// Returns how many runs went. Case does not count, as the board shows capitals.
    pub async fn delete_runs_by(&self, name: &str) -> anyhow::Result<u64> {
        let mut deleted = 0;
        on_pool!(self.pool().await?, |pool| {
            let names: Vec<String> =
                sqlx::query_scalar("SELECT DISTINCT name FROM runs").fetch_all(pool).await?;
            for posted in names.iter().filter(|posted| posted.to_uppercase() == name.to_uppercase())
            {
                let query = sqlx::query("DELETE FROM runs WHERE name = $1").bind(posted);
                deleted += query.execute(pool).await?.rows_affected();
            }
        });
        Ok(deleted)
    }

    pub async fn link(&self, id: &str) -> anyhow::Result<Option<LinkRow>> {
        let row = on_pool!(self.pool().await?, |pool| {
            sqlx::query_as("SELECT title, fragment FROM links WHERE id = $1")
                .bind(id)
                .fetch_optional(pool)
                .await?
        });
        Ok(row.map(|(title, fragment)| LinkRow { title, fragment }))
    }

    /// Returns false if it is new, and there are `max_links` already. None ever makes way for another.
    pub async fn add_link(&self, id: &str, row: &LinkRow, max_links: u32) -> anyhow::Result<bool> {
        let sql = "INSERT INTO links SELECT $1, today, $2, $3 FROM calendar
            WHERE (SELECT COUNT(*) FROM links WHERE id <> $1) < $4
            ON CONFLICT (id) DO UPDATE SET posted_at = excluded.posted_at";
        Ok(on_pool!(self.pool().await?, |pool| {
            let query = sqlx::query(sql).bind(id).bind(&row.title).bind(&row.fragment);
            query.bind(i64::from(max_links)).execute(pool).await?.rows_affected() > 0
        }))
    }

    /// Returns whether there was one.
    pub async fn delete_link(&self, id: &str) -> anyhow::Result<bool> {
        Ok(on_pool!(self.pool().await?, |pool| {
            sqlx::query("DELETE FROM links WHERE id = $1")
                .bind(id)
                .execute(pool)
                .await?
                .rows_affected()
                > 0
        }))
    }

    pub async fn delete_old_posts(&self) -> anyhow::Result<()> {
        let sql = "DELETE FROM links WHERE posted_at < (SELECT today FROM calendar) - $1";
        self.execute(sql, &[i64::from(SHORT_LINK_DAYS) * DAY_SECONDS]).await?;
        let sql = "DELETE FROM runs WHERE posted_at < (SELECT today FROM calendar) - $1";
        self.execute(sql, &[BOARD_DAYS * DAY_SECONDS]).await.map(drop)
    }
}
