//! When storage tries again, on a database in memory and a clock that the test moves.

use std::{net::Ipv4Addr, time::SystemTime};

use clap::Parser;
use clash_shared::room::{ClientMessage, HostCommand};
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};

use super::*;
use crate::{
    config::Config,
    ip_limits::IpLimiter,
    rooms::{
        clock::Clock,
        registry::{Membership, RoomKey},
        room::{ClientInfo, LeaveReason, Member},
    },
};

/// A server that keeps at most one room.
struct Bench {
    storage: Storage,
    pool: SqlitePool,
    ip_limiter: IpLimiter,
    time: Arc<Mutex<(Instant, SystemTime)>>,
}

impl Bench {
    async fn new() -> Self {
        let opened = open_sqlite(SqliteConnectOptions::new().in_memory(true)).await;
        let Ok(Pool::Sqlite(pool)) = opened else { panic!("SQLite did not open") };
        let Config { limits, storage, .. } = Config::parse_from(["", "--max-kept-rooms=1"]);
        let time = Arc::new(Mutex::new((Instant::now(), SystemTime::now())));
        let (source, log) = (time.clone(), Arc::new(LogLimiter::new()));
        let clock = Clock::new(Box::new(move || *lock(&source)));
        let registry = Arc::new(Registry::new(&limits, clock, 0, log.clone()));
        let database = Database::new(Location::Open(Pool::Sqlite(pool.clone())));
        let storage = Storage::new(database, &storage, registry, log);
        Self { storage, pool, ip_limiter: IpLimiter::new(&limits), time }
    }

    fn knock(&self, code: &str) -> Membership {
        let row = Row::of(&code.parse().unwrap());
        let key = RoomKey(u128::from_str_radix(&row.id, 16).unwrap());
        let permit = self.ip_limiter.acquire_slot(Ipv4Addr::LOCALHOST.into());
        self.storage
            .registry
            .join((key, row), Member::new(ClientInfo::default()).0, permit)
            .unwrap()
    }

    /// Opens a room, and gives it something to keep.
    async fn set_up(&self, code: &str) -> Membership {
        let (owner, lock) = (self.knock(code), ClientMessage::Host(HostCommand::Lock(true)));
        owner.with_room(|room, socket, now| room.handle_message(socket, lock, now)).unwrap();
        self.pass(2).await;
        owner
    }

    async fn pass(&self, seconds: u32) {
        for _ in 0..seconds {
            let (steady, date) = *lock(&self.time);
            *lock(&self.time) = (steady + Duration::from_secs(1), date + Duration::from_secs(1));
            self.storage.registry.clock.tick();
            self.storage.registry.sweep();
            self.storage.run_due_jobs().await;
        }
    }

    async fn run(&self, sql: &'static str) {
        sqlx::raw_sql(sql).execute(&self.pool).await.unwrap();
    }

    async fn number(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&self.pool).await.unwrap()
    }

    async fn kept_rooms(&self) -> i64 {
        self.number("SELECT COUNT(*) FROM rooms").await
    }

    fn dropped(&self) -> u64 {
        self.storage.dropped.load(Ordering::Relaxed)
    }
}

#[tokio::test]
async fn a_room_that_found_no_space_is_counted_once_and_saved_when_there_is_some() {
    for leaves_at_once in [false, true] {
        let bench = Bench::new().await;
        drop(bench.set_up("FIRST").await);
        let mut owner = Some(bench.set_up("SECOND").await);
        bench.pass(70).await;
        assert_eq!((bench.kept_rooms().await, bench.dropped()), (1, 1));

        bench.run("DELETE FROM rooms").await;
        if let Some(mut owner) = owner.take_if(|_| leaves_at_once) {
            owner.leave_reason = LeaveReason::Permanent;
        }
        bench.pass(if leaves_at_once { 1 } else { 30 }).await;
        assert_eq!((bench.kept_rooms().await, bench.dropped()), (1, 1));
    }
}

#[tokio::test]
async fn space_is_still_made_for_a_new_room_if_that_fails_at_first() {
    let bench = Bench::new().await;
    drop(bench.set_up("FIRST").await);
    bench
        .run("CREATE TRIGGER jam BEFORE DELETE ON rooms BEGIN SELECT RAISE(FAIL, 'jam'); END")
        .await;
    let _owner = bench.set_up("SECOND").await;
    assert_eq!((bench.kept_rooms().await, bench.storage.is_failing()), (2, true));

    bench.run("DROP TRIGGER jam").await;
    bench.pass(3).await;
    assert_eq!((bench.kept_rooms().await, bench.dropped()), (1, 1));
}

#[tokio::test]
async fn pruning_is_hurried_by_a_database_that_fails_and_not_by_one_unreadable_record() {
    let bench = Bench::new().await;
    drop(bench.set_up("FIRST").await);
    bench.pass(1).await;
    bench.run("UPDATE rooms SET record = 'rubble'").await;
    let _waiting = bench.knock("FIRST");
    let prunes_after = async |seconds| {
        let before = bench.number("SELECT clock FROM calendar").await;
        bench.pass(seconds).await;
        bench.storage.prune_if_due().await;
        bench.number("SELECT clock FROM calendar").await != before
    };
    assert!(prunes_after(2).await && bench.storage.is_failing());
    assert_eq!([prunes_after(2).await, prunes_after(60).await], [false, true]);

    bench.run("ALTER TABLE rooms RENAME TO hidden").await;
    assert!(prunes_after(3).await);
}
