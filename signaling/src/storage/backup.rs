//! `clash-signaling backup`: a copy of the records as they were at one moment, as an SQLite file. It changes nothing in
//! the database, not even by migrating it.

use std::{fs, io::Read, path::Path};

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use tempfile::NamedTempFile;
use url::Url;

use super::{
    Location,
    connection::{Pool, on_pool, open_sqlite, postgres_options},
    database::NO_RECORDS,
};
use crate::config::Config;

const SQLITE_MARK: &[u8] = b"SQLite format 3";
const TABLES: [&str; 5] = ["calendar", "rooms", "damaged_rooms", "runs", "links"];

/// `file` is replaced only once the copy is whole. Returns what to tell the operator.
pub async fn backup(file: &Path, config: &Config) -> anyhow::Result<String> {
    let (location, name) = (Location::of(config), file.display());
    ensure!(!location.is_vacant(), NO_RECORDS);
    if let Ok(old) = fs::File::open(file) {
        let mut start = Vec::new();
        old.take(SQLITE_MARK.len() as u64)
            .read_to_end(&mut start)
            .with_context(|| name.to_string())?;
        ensure!(SQLITE_MARK.starts_with(&start), "{name} is not a backup, and is left as it is");
    }
    let folder = std::path::absolute(file)?.parent().context("that names no file")?.to_owned();
    let draft = NamedTempFile::new_in(&folder).with_context(|| folder.display().to_string())?;
    match location {
        Location::File(live) => {
            let live = live?;
            ensure!(
                fs::canonicalize(file).ok() != Some(fs::canonicalize(&live)?),
                "{name} is the database itself"
            );
            let mut source =
                SqliteConnectOptions::new().filename(live).read_only(true).connect().await?;
            let path = draft.path().to_str().context("the folder's name is not UTF-8")?;
            sqlx::query("VACUUM INTO $1").bind(path).execute(&mut source).await?;
        }
        Location::Postgres(url) => copy_from_postgres(&url, draft.path()).await?,
        #[cfg(test)]
        Location::Open(_) => unreachable!("no flag gives one"),
    }
    draft.as_file().sync_all()?;
    let bytes = draft.persist(file).with_context(|| name.to_string())?.metadata()?.len();
    Ok(format!("Wrote {name}, of {} KiB", bytes.div_ceil(1024)))
}

/// Every value crosses as text, which SQLite turns back into a number where its column holds numbers.
async fn copy_from_postgres(url: &Url, file: &Path) -> anyhow::Result<()> {
    let mut source = postgres_options(url)?.connect().await.context("PostgreSQL")?;
    let mut reading = source.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
    let pool = open_sqlite(SqliteConnectOptions::new().filename(file)).await?;
    let Pool::Sqlite(copy) = &pool else { unreachable!("it was opened as SQLite") };
    let mut writing = copy.begin().await?;
    for table in TABLES {
        let sql = "SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0";
        let columns: Vec<String> =
            sqlx::query_scalar(sql).bind(table).fetch_all(&mut *reading).await?;
        // An earlier version's database lacks some tables.
        if columns.is_empty() {
            ensure!(table != "rooms", NO_RECORDS);
            continue;
        }
        sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *writing).await?;
        let (names, blanks) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
        let insert = format!("INSERT INTO {table} ({names}) VALUES ({blanks})");
        let select = format!("SELECT ARRAY[{}::text] FROM {table}", columns.join("::text, "));
        let mut rows = sqlx::query_scalar::<_, Vec<Option<String>>>(AssertSqlSafe(select))
            .fetch(&mut *reading);
        while let Some(row) = rows.try_next().await? {
            let query = sqlx::query(AssertSqlSafe(&*insert));
            row.into_iter()
                .fold(query, |query, value| query.bind(value))
                .execute(&mut *writing)
                .await?;
        }
    }
    writing.commit().await?;
    on_pool!(pool, |pool| pool.close().await);
    Ok(())
}
