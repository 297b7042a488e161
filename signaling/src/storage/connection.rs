//! Opens the database, in SQLite or PostgreSQL, and brings its tables up to date.

use std::{
    fs,
    io::ErrorKind,
    net::IpAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use sqlx::{
    ConnectOptions, PgPool, SqlSafeStr, SqlitePool,
    migrate::{Migration, MigrationType, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions, PgSslMode},
    sqlite::{SqliteConnectOptions, SqlitePoolOptions},
};
use tempfile::NamedTempFile;
use url::Url;

use crate::config::Config;

const FILE_NAME: &str = "rooms.sqlite";
/// Once released, a migration never changes.
const MIGRATIONS: [(&str, &str); 3] = [
    ("rooms", include_str!("migrations/1_rooms.sql")),
    ("safekeeping", include_str!("migrations/2_safekeeping.sql")),
    ("posts", include_str!("migrations/3_posts.sql")),
];
/// Long enough for TCP, TLS and a password's hashing, across an ocean.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How long to wait for another program that has the SQLite file locked.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);
/// An SQLite file is made of whole pages, which are this size or a multiple of it.
const SMALLEST_PAGE_BYTES: u64 = 512;

pub enum Location {
    /// The SQLite file, or the reason that there is no place for one.
    File(anyhow::Result<PathBuf>),
    Postgres(Url),
    #[cfg(test)]
    Open(Pool),
}

#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Compiles one piece of query code for each kind of pool.
macro_rules! on_pool {
    ($pool:expr, |$name:ident| $queries:expr) => {
        match &$pool {
            $crate::storage::connection::Pool::Sqlite($name) => $queries,
            $crate::storage::connection::Pool::Postgres($name) => $queries,
        }
    };
}
pub(super) use on_pool;

impl Location {
    pub fn of(config: &Config) -> Self {
        match config.storage.database.clone() {
            Some(url) => Self::Postgres(url),
            None => Self::File(config.data_folder().map(|folder| folder.join(FILE_NAME))),
        }
    }

    /// Whether it is certain that nothing has been stored here.
    pub fn is_vacant(&self) -> bool {
        match self {
            Self::File(Ok(file)) => {
                fs::metadata(file).is_err_and(|error| error.kind() == ErrorKind::NotFound)
            }
            Self::File(Err(_)) => true,
            _ => false,
        }
    }

    /// `may_create` is false once the database has been seen, as it must then not be replaced by an
    /// empty one.
    pub async fn open(&self, may_create: bool) -> anyhow::Result<Pool> {
        match self {
            #[cfg(test)]
            Self::Open(pool) => Ok(pool.clone()),
            Self::File(Err(cause)) => anyhow::bail!("{cause}"),
            Self::File(Ok(file)) => {
                let opened = async {
                    if self.is_vacant() {
                        ensure!(may_create, "it has gone; put it back, or restart to begin afresh");
                        create_file(file).await?;
                    }
                    open_file(file).await
                };
                opened.await.with_context(|| file.display().to_string())
            }
            Self::Postgres(url) => {
                let (options, pool) = (postgres_options(url)?, PgPoolOptions::new());
                // A pool would hide why it cannot connect, behind a timeout.
                drop(options.connect().await.context("PostgreSQL")?);
                let pool = pool.max_connections(4).acquire_timeout(CONNECT_TIMEOUT);
                migrated(Pool::Postgres(pool.connect_lazy_with(options))).await
            }
        }
    }
}

/// The file appears only once it is whole, so an empty one is always one that was cut short.
async fn create_file(file: &Path) -> anyhow::Result<()> {
    let folder = file.parent().expect("it was joined to a folder");
    fs::create_dir_all(folder)?;
    let draft = NamedTempFile::new_in(folder)?.into_temp_path();
    let pool = open_sqlite(SqliteConnectOptions::new().filename(&draft)).await?;
    on_pool!(pool, |pool| pool.close().await);
    // Another server may have made it in the meantime.
    let moved = draft.persist_noclobber(file);
    Ok(moved.or_else(|error| if file.exists() { Ok(()) } else { Err(error) })?)
}

async fn open_file(file: &Path) -> anyhow::Result<Pool> {
    let metadata = fs::metadata(file)?;
    ensure!(
        metadata.len() > 0 && metadata.len().is_multiple_of(SMALLEST_PAGE_BYTES),
        "it has been cut short; restore a backup, or move it away and restart to begin afresh"
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // This fails on a file that is another user's, who may have shared it on purpose.
        let own_only = fs::Permissions::from_mode(metadata.permissions().mode() & 0o700);
        fs::set_permissions(file, own_only).ok();
    }
    open_sqlite(SqliteConnectOptions::new().filename(file)).await
}

pub async fn open_sqlite(options: SqliteConnectOptions) -> anyhow::Result<Pool> {
    // With `secure_delete`, what is erased is overwritten in the file too.
    let options = options.busy_timeout(BUSY_TIMEOUT).pragma("secure_delete", "ON");
    let pool = SqlitePoolOptions::new().max_connections(1).test_before_acquire(false);
    let pool = pool.idle_timeout(None).max_lifetime(None).connect_with(options).await?;
    migrated(Pool::Sqlite(pool)).await
}

pub fn postgres_options(url: &Url) -> anyhow::Result<PgConnectOptions> {
    // PgBouncer refuses a connection that sets this, and no column here is a float.
    let options = PgConnectOptions::from_url(url)?.extra_float_digits(None);
    let names = |keys: &[&str]| url.query_pairs().any(|(key, _)| keys.contains(&&*key));
    let host = options.get_host().trim_matches(['[', ']']);
    let is_this_machine = !names(&["hostaddr"])
        && (options.get_socket().is_some()
            || host.starts_with('/')
            || host == "localhost"
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()));
    let keeps_its_mode = is_this_machine || names(&["sslmode", "ssl-mode"]);
    Ok(if keeps_its_mode { options } else { options.ssl_mode(PgSslMode::VerifyFull) })
}

async fn migrated(pool: Pool) -> anyhow::Result<Pool> {
    let migration = |(&(name, sql), version): (&(&'static str, &'static str), i64)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    let migrator = Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect());
    on_pool!(pool, |pool| migrator.run(pool).await?);
    Ok(pool)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_machine_is_verified_unless_the_address_says_otherwise() {
        for (address, is_verified) in [
            ("db.example.org/clash", true),
            ("10.0.0.5/clash", true),
            ("localhost/clash?host=db.example.org", true),
            ("localhost/clash?hostaddr=10.0.0.5", true),
            ("db.example.org/clash?sslmode=disable", false),
            ("localhost/clash", false),
            ("127.0.0.1/clash", false),
            ("[::1]/clash", false),
            ("%2Frun%2Fpostgresql/clash", false),
        ] {
            let options = postgres_options(&format!("postgres://me@{address}").parse().unwrap());
            let mode = options.unwrap().get_ssl_mode();
            assert_eq!(matches!(mode, PgSslMode::VerifyFull), is_verified, "{address}");
        }
    }
}
