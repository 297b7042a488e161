//! The real server's rooms and storage, with a clock, a disk and a process that the simulation controls.

use std::{
    net::Ipv4Addr,
    sync::{Arc, Mutex},
    time::{Duration, Instant, SystemTime},
};

use clap::Parser;
use clash_shared::{
    rng::Rng,
    room::{Refusal, RoomCode},
};
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};
use tokio::runtime::{Builder, Runtime};
use xxhash_rust::xxh64::xxh64;

use super::{STEP, STEPS_PER_SECOND, judge::Judge};
use crate::{
    config::Config,
    ip_limits::IpLimiter,
    lock,
    log::LogLimiter,
    rooms::{
        Row,
        clock::Clock,
        outbox::OutboxReceiver,
        registry::{Membership, OpenRoom, Registry, RoomKey},
        room::{ClientInfo, Member, StorageJob, StorageOutcome},
    },
    storage::{Database, Location, Pool, Storage, open_sqlite},
};

pub const CLUB: &str = "CLUB";

/// A real SQLite database, in memory, which outlasts each server.
pub struct Disk {
    runtime: Runtime,
    pool: SqlitePool,
    config: Config,
}

impl Disk {
    pub fn new() -> Self {
        let runtime = Builder::new_current_thread().enable_time().build().unwrap();
        let opened = runtime.block_on(open_sqlite(SqliteConnectOptions::new().in_memory(true)));
        let Ok(Pool::Sqlite(pool)) = opened else { panic!("SQLite did not open") };
        let config = Config::parse_from(["", "--max-per-ip=0", "--max-kept-rooms=3"]);
        Self { runtime, pool, config }
    }

    pub fn run(&self, sql: &'static str) {
        self.runtime.block_on(sqlx::raw_sql(sql).execute(&self.pool)).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.runtime.block_on(self.pool.close());
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DiskState {
    #[default]
    Working,
    /// Each job takes up to six seconds.
    Slow,
    /// Reads work, and writes fail.
    Full,
    Unreadable,
    /// Each save is written, and then reported as failed.
    LosesAnswers,
}

pub struct Server<'a> {
    disk: &'a Disk,
    disk_state: DiskState,
    time: Arc<Mutex<(Instant, SystemTime)>>,
    /// `None` while the server is not running.
    process: Option<Process>,
    /// Counts the starts, so that a game can tell that its socket went with the last one.
    pub starts: u32,
    pub is_stalled: bool,
    pub has_network: bool,
    steps: u32,
}

struct Process {
    registry: Arc<Registry>,
    storage: Storage,
    ip_limiter: IpLimiter,
    jobs: Vec<Job>,
}

struct Job {
    open: Arc<OpenRoom>,
    job: StorageJob,
    due_at_step: u32,
    /// How many of the club's results a save has in it.
    results: usize,
}

impl<'a> Server<'a> {
    pub fn new(disk: &'a Disk, rng: &mut Rng) -> Self {
        disk.run("DELETE FROM rooms; UPDATE calendar SET clock = 0");
        let date = SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000);
        let mut server = Self {
            disk,
            disk_state: DiskState::Working,
            time: Arc::new(Mutex::new((Instant::now(), date))),
            process: None,
            starts: 0,
            is_stalled: false,
            has_network: true,
            steps: 0,
        };
        server.start(rng);
        server
    }

    pub fn start(&mut self, rng: &mut Rng) {
        let (Config { limits, storage, .. }, time) = (&self.disk.config, self.time.clone());
        let (clock, log) =
            (Clock::new(Box::new(move || *lock(&time))), Arc::new(LogLimiter::new()));
        let database = Database::new(Location::Open(Pool::Sqlite(self.disk.pool.clone())));
        let registry = Arc::new(Registry::new(limits, clock, rng.next_u64(), log.clone()));
        let process = Process {
            storage: Storage::new(database, storage, registry.clone(), log),
            registry,
            ip_limiter: IpLimiter::new(limits),
            jobs: Vec::new(),
        };
        self.disk.runtime.block_on(process.storage.prune_if_due());
        (self.process, self.starts) = (Some(process), self.starts + 1);
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Whether what a game sends now is read now.
    pub fn is_listening(&self) -> bool {
        self.is_running() && !self.is_stalled && self.has_network
    }

    pub fn has_open_rooms(&self) -> bool {
        self.process.as_ref().is_some_and(|process| !process.registry.all_rooms().is_empty())
    }

    pub fn move_date(&mut self, hours: i64) {
        let (date, by) =
            (&mut lock(&self.time).1, Duration::from_secs(3600 * hours.unsigned_abs()));
        *date = if hours < 0 { *date - by } else { *date + by };
    }

    pub fn set_disk_state(&mut self, state: DiskState) {
        match std::mem::replace(&mut self.disk_state, state) {
            DiskState::Full => self.disk.run("PRAGMA query_only = OFF"),
            DiskState::Unreadable => self.disk.run("ALTER TABLE hidden RENAME TO rooms"),
            _ => {}
        }
        match state {
            DiskState::Full => self.disk.run("PRAGMA query_only = ON"),
            DiskState::Unreadable => self.disk.run("ALTER TABLE rooms RENAME TO hidden"),
            _ => {}
        }
    }

    pub fn back_up(&self) {
        self.disk.run("DROP TABLE IF EXISTS backup; CREATE TABLE backup AS SELECT * FROM rooms");
    }

    pub fn restore_backup(&self) {
        self.disk.run("DELETE FROM rooms; INSERT INTO rooms SELECT * FROM backup");
    }

    pub fn join(
        &self,
        code: &RoomCode,
        client: ClientInfo,
    ) -> Result<(Membership, OutboxReceiver), Refusal> {
        let Process { registry, ip_limiter, .. } = self.process.as_ref().unwrap();
        let (member, outbox) = Member::new(client);
        let permit = ip_limiter.acquire_slot(Ipv4Addr::LOCALHOST.into());
        Ok((registry.join((key_of(&code.to_string()), Row::of(code)), member, permit)?, outbox))
    }

    /// Time passes, and the server does what its tasks and threads would.
    pub fn step(&mut self, rng: &mut Rng, judge: &mut Judge) {
        let mut time = lock(&self.time);
        *time = (time.0 + STEP, time.1 + STEP);
        drop(time);
        self.steps += 1;
        let Some(process) = self.process.as_mut().filter(|_| !self.is_stalled) else { return };
        let Process { registry, storage, jobs, .. } = process;
        registry.clock.tick();
        if self.steps.is_multiple_of(STEPS_PER_SECOND) {
            registry.sweep();
        }
        if self.steps.is_multiple_of(2 * STEPS_PER_SECOND) {
            self.disk.runtime.block_on(storage.prune_if_due());
        }
        let busy_rooms = registry.busy_rooms();
        busy_rooms.iter().for_each(|open| registry.referee(open));
        registry.inspect(key_of(CLUB), |room| judge.watch(room, self.disk_state));
        for open in busy_rooms {
            if let Some(job) = registry.with_room(&open, |room, now| room.begin_storage_job(now)) {
                let delay = if self.disk_state == DiskState::Slow { rng.below(24) } else { 0 };
                let results = judge.result_count();
                jobs.push(Job { open, job, due_at_step: self.steps + delay, results });
            }
        }
        let club = Row::of(&CLUB.parse().unwrap()).id;
        for Job { open, job, results, .. } in
            jobs.extract_if(.., |job| job.due_at_step <= self.steps)
        {
            let performed = storage.perform(&open.row, job);
            let mut outcome = self.disk.runtime.block_on(performed);
            if let StorageOutcome::Saved(_) = outcome {
                if open.row.id == club {
                    judge.note_saved(results);
                }
                if self.disk_state == DiskState::LosesAnswers {
                    outcome =
                        StorageOutcome::Failed(clash_shared::room::RecordTrouble::Unreachable);
                }
            }
            storage.finish(&open, outcome);
        }
    }
}

fn key_of(code: &str) -> RoomKey {
    RoomKey(xxh64(code.as_bytes(), 0).into())
}
