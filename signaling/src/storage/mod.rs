//! Keeps rooms across restarts. No packet waits for it. When it fails, open rooms go on and are saved
//! later, and the others wait to be opened.

mod backup;
mod connection;
mod database;
mod hand_over;
mod posts;
mod pruning;
mod removal;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, hash_map::Entry},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clash_shared::room::RecordTrouble;
use tokio::time::{sleep, timeout};

pub use backup::backup;
pub use connection::Location;
#[cfg(test)]
pub use connection::{Pool, open_sqlite};
pub use database::Database;
pub use hand_over::hand_over;
pub use posts::{LinkRow, RunRow};
pub use removal::{remove_link, remove_name};

use crate::{
    config::StorageConfig,
    lock,
    log::LogLimiter,
    rooms::{
        Row, Space,
        registry::{OpenRoom, Registry},
        room::{StorageJob, StorageOutcome},
    },
};

const JOB_INTERVAL: Duration = Duration::from_millis(20);
/// How often to look for rooms that have moved, and for a database that has come back.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
const PRUNE_INTERVAL: Duration = Duration::from_secs(60);
const QUERY_TIMEOUT: Duration = Duration::from_secs(10);
/// A clock that has jumped is taken as right once the server has run by it for this long.
const DOUBT_LIMIT: Duration = Duration::from_secs(3600);
/// A failure that goes on is logged again this often.
const REMINDER_INTERVAL: Duration = Duration::from_secs(600);

pub struct Storage {
    pub database: Database,
    registry: Arc<Registry>,
    keep_days: u32,
    max_kept_rooms: u32,
    /// The last pruning failed. It always writes, so it also shows whether the database works.
    is_down: AtomicBool,
    pruned_at: Mutex<Option<Instant>>,
    doubted_since: Mutex<Option<Instant>>,
    /// The causes of failure that have been logged, and when.
    logged: Mutex<HashMap<String, Instant>>,
    log_limiter: Arc<LogLimiter>,
    pub failures: AtomicU64,
    /// How many records have gone for want of space.
    pub dropped: AtomicU64,
}

impl Storage {
    pub fn new(
        database: Database,
        config: &StorageConfig,
        registry: Arc<Registry>,
        log_limiter: Arc<LogLimiter>,
    ) -> Self {
        let StorageConfig { keep_days, max_kept_rooms, .. } = *config;
        let (is_down, pruned_at, doubted_since, logged, failures, dropped) = Default::default();
        Self {
            database,
            registry,
            keep_days,
            max_kept_rooms,
            is_down,
            pruned_at,
            doubted_since,
            logged,
            log_limiter,
            failures,
            dropped,
        }
    }

    pub async fn keep_rooms_forever(self: Arc<Self>) {
        let run_jobs = async {
            loop {
                self.run_due_jobs().await;
                sleep(JOB_INTERVAL).await;
            }
        };
        tokio::join!(run_jobs, self.tend_database_forever());
    }

    /// One room's failure holds up no other: it tries again later, by itself.
    async fn run_due_jobs(&self) {
        for open in self.registry.busy_rooms() {
            let job = self.registry.with_room(&open, |room, now| room.begin_storage_job(now));
            if let Some(job) = job {
                self.run_job(&open, job).await;
            }
        }
    }

    async fn tend_database_forever(&self) {
        // This may take long, and is tried again at the next start if it fails.
        self.database.scrub_once().await.ok();
        let mut was_failing = false;
        loop {
            self.prune_if_due().await;
            self.close_moved_rooms().await;
            let is_failing = self.is_failing();
            if std::mem::replace(&mut was_failing, is_failing) && !is_failing {
                tracing::warn!("every open room is being saved again");
                lock(&self.logged).clear();
            }
            sleep(CHECK_INTERVAL).await;
        }
    }

    /// Whether the database is down, or any one room cannot be loaded or saved.
    pub fn is_failing(&self) -> bool {
        self.troubles().next().is_some()
    }

    /// What is wrong with the database, and with each room that cannot be loaded or saved.
    fn troubles(&self) -> impl Iterator<Item = RecordTrouble> {
        let of_room = |open| self.registry.with_room(&open, |room, _| room.saving().trouble);
        let own = self.is_down.load(Ordering::Relaxed).then_some(RecordTrouble::Unreachable);
        own.into_iter().chain(self.registry.busy_rooms().into_iter().filter_map(of_room))
    }

    pub async fn run_job(&self, open: &Arc<OpenRoom>, job: StorageJob) {
        self.finish(open, self.perform(&open.row, job).await);
    }

    /// The half of a job that uses the database, and holds no room's lock.
    pub async fn perform(&self, row: &Row, job: StorageJob) -> StorageOutcome {
        let today = self.registry.clock.read().seconds_since_1970;
        let outcome = self.attempt(async {
            match job {
                StorageJob::Load => {
                    let room = self.database.load(row, today).await?.map(|stored| stored.read());
                    Ok(room.transpose().map_or_else(
                        |cause| self.report_unreadable(row, &cause.to_string()),
                        |room| StorageOutcome::Loaded(room.map(Box::new)),
                    ))
                }
                StorageJob::Save(room, changes) => {
                    Ok(if !self.database.save(row, &room, changes, today).await? {
                        StorageOutcome::Moved
                    } else if self.finds_space_for(row).await? {
                        StorageOutcome::Saved(changes)
                    } else {
                        StorageOutcome::NoSpace
                    })
                }
            }
        });
        outcome.await.unwrap_or(StorageOutcome::Failed(RecordTrouble::Unreachable))
    }

    pub fn finish(&self, open: &Arc<OpenRoom>, outcome: StorageOutcome) {
        if let StorageOutcome::Moved = outcome {
            let room = &open.row.id;
            tracing::warn!(room, "a room's record was changed elsewhere; it is reloaded");
        }
        self.registry.with_room(open, |room, now| {
            // A record can be good JSON and still make no sense. That must harm only its own room.
            if catch_unwind(AssertUnwindSafe(|| room.finish_storage_job(outcome, now))).is_err() {
                room.close();
                let failure = self.report_unreadable(&open.row, "it makes no sense");
                room.finish_storage_job(failure, now);
            }
        });
    }

    /// Deletes what has had its time, unless the clock has jumped. That is due once a minute, and at every call
    /// while the database is in doubt. One unreadable record casts no doubt on it.
    pub async fn prune_if_due(&self) {
        let time = self.registry.clock.read();
        let is_early = lock(&self.pruned_at).is_some_and(|at| time.now < at + PRUNE_INTERVAL);
        if is_early && self.troubles().all(|trouble| trouble == RecordTrouble::Unreadable) {
            return;
        }
        *lock(&self.pruned_at) = Some(time.now);
        let (database, today) = (&self.database, time.seconds_since_1970);
        let pruned = self.attempt(async {
            if database.advance_calendar(today).await? {
                *lock(&self.doubted_since) = None;
                database.end_undos(today).await?;
                database.delete_old_posts().await?;
                let rooms = database.delete_old_rooms(self.keep_days).await?;
                if rooms > 0 {
                    tracing::info!(rooms, "forgot rooms that nobody has been in for --keep-days");
                }
            } else if self.doubt_clock(time.now) {
                database.accept_clock(today).await?;
            }
            self.make_space(None).await
        });
        self.is_down.store(pruned.await.is_none(), Ordering::Relaxed);
    }

    /// Fails if any room is left with changes that are not saved.
    pub async fn save_before_stopping(&self, limit: Duration) -> anyhow::Result<()> {
        let job_of = |open: Arc<OpenRoom>| {
            Some((self.registry.with_room(&open, |room, _| room.last_storage_job())?, open))
        };
        let jobs: Vec<_> = self.registry.busy_rooms().into_iter().filter_map(job_of).collect();
        let mut unsaved = jobs.len();
        let save_all = async {
            for (job, open) in jobs {
                let outcome = self.perform(&open.row, job).await;
                unsaved -= usize::from(!matches!(outcome, StorageOutcome::Failed(_)));
            }
        };
        timeout(limit, save_all).await.ok();
        ensure!(unsaved == 0, "the latest changes could not be saved in {unsaved} of the rooms");
        Ok(())
    }

    /// Returns whether the doubt has lasted long enough.
    fn doubt_clock(&self, now: Instant) -> bool {
        let since = *lock(&self.doubted_since).get_or_insert_with(|| {
            tracing::warn!(
                "the date is over 30 days from when this database was last used; check the clock. The gap ages no room"
            );
            now
        });
        since + DOUBT_LIMIT <= now
    }

    /// Whether a row that has just been written can stay. One that is new has to have space made for it.
    async fn finds_space_for(&self, row: &Row) -> anyhow::Result<bool> {
        let space = lock(&row.loaded).space;
        let counted = Some(&row.id).filter(|_| space == Space::Refused);
        let stays = space == Space::Granted || !self.make_space(counted).await?.contains(&row.id);
        lock(&row.loaded).space = if stays { Space::Granted } else { Space::Refused };
        Ok(stays)
    }

    /// Returns the ids of the records that had to go. One that is `counted` has been reported before.
    async fn make_space(&self, counted: Option<&String>) -> anyhow::Result<Vec<String>> {
        let gone = self.database.delete_excess_rooms(self.max_kept_rooms).await?;
        let rooms = gone.iter().filter(|&id| Some(id) != counted).count();
        if rooms > 0 {
            self.dropped.fetch_add(rooms as u64, Ordering::Relaxed);
            self.log_limiter.run_if_allowed(|| {
                tracing::warn!(rooms, "records were dropped to stay within --max-kept-rooms");
            });
        }
        Ok(gone)
    }

    /// Closes the rooms that another server or the operator has taken. Their players connect again.
    async fn close_moved_rooms(&self) {
        // A room that is loaded while the query runs belongs to this server, whatever the answer says.
        let mut kept = self.registry.all_rooms();
        kept.retain(|open| self.registry.with_room(open, |room, _| room.saving().is_kept()));
        if kept.is_empty() || self.is_down.load(Ordering::Relaxed) {
            return;
        }
        let claims = self.database.claimed_by_others(self.registry.clock.read().seconds_since_1970);
        let claims: HashMap<_, _> = self.attempt(claims).await.into_iter().flatten().collect();
        for open in kept {
            if claims.get(&open.row.id).is_some_and(|&owner| lock(&open.row.loaded).owner != owner)
            {
                tracing::info!("a room has moved to another server, or been handed over");
                self.registry.with_room(&open, |room, _| room.close());
            }
        }
    }

    /// Tells the operator if the query fails.
    pub async fn attempt<T>(&self, query: impl Future<Output = anyhow::Result<T>>) -> Option<T> {
        let query = timeout(QUERY_TIMEOUT, query);
        let error = match query.await.context("the database did not answer").flatten() {
            Ok(answer) => return Some(answer),
            Err(error) => error,
        };
        self.database.disconnect().await;
        // An error of sqlx's repeats its own sources.
        let depth = error.chain().take_while(|cause| !cause.is::<sqlx::Error>()).count() + 1;
        let cause =
            error.chain().take(depth).map(ToString::to_string).collect::<Vec<_>>().join(": ");
        self.report(cause.clone(), || {
            tracing::error!(
                cause,
                "rooms cannot be saved or loaded; open rooms go on, and the others wait until that works"
            );
        });
        None
    }

    fn report_unreadable(&self, row: &Row, cause: &str) -> StorageOutcome {
        self.report(row.id.clone(), || {
            tracing::error!(
                room = row.id,
                cause,
                "a room's record cannot be read, and is left as it is; restore it, or see hand-over in --help"
            );
        });
        StorageOutcome::Failed(RecordTrouble::Unreadable)
    }

    /// Counts a failure, and logs it unless the same one was logged lately.
    fn report(&self, what: String, log: impl FnOnce()) {
        self.failures.fetch_add(1, Ordering::Relaxed);
        let mut logged = lock(&self.logged);
        logged.retain(|_, at| at.elapsed() < REMINDER_INTERVAL);
        if let Entry::Vacant(entry) = logged.entry(what) {
            self.log_limiter.run_if_allowed(|| {
                entry.insert(Instant::now());
                log();
            });
        }
    }
}
