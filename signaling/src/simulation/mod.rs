//! Seeded evenings at a club, on the real registry, rooms, referee and storage, with a simulated clock.
//!
//! The server stalls, is killed and loses its network, its clock jumps, and its database is slow or
//! fails. Players cheat, and a stranger visits after everyone has gone. `judge.rs` says what must hold.
//!
//! `CLASH_EVENINGS` sets how many evenings are played, and `CLASH_FIRST_EVENING` the first one's seed.

mod evening;
mod game;
mod judge;
mod script;
mod server;

use std::{
    env,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::Duration,
};

use judge::Tally;

/// A game submits this often.
const STEP: Duration = Duration::from_millis(250);
const STEPS_PER_SECOND: u32 = 4;

const FAILED: &str = "failed";

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect("it is a number"))
}

#[test]
fn no_evening_loses_or_falsifies_anything() {
    let first = setting("CLASH_FIRST_EVENING", 0);
    let (next, end) = (AtomicU64::new(first), first + setting("CLASH_EVENINGS", 300));
    let play = || {
        let (disk, mut tally) = (server::Disk::new(), Tally::new());
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for seed in seeds.take_while(|&seed| seed < end) {
            if let Err(fault) = evening::play(seed, &disk, &mut tally) {
                println!("evening {seed}: {fault}");
                *tally.entry(FAILED.into()).or_default() += 1;
            }
        }
        tally
    };
    let mut total = Tally::new();
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(play)).collect();
        for (event, count) in threads.into_iter().flat_map(|thread| thread.join().unwrap()) {
            *total.entry(event).or_default() += count;
        }
    });
    println!("{} evenings: {total:#?}", end - first);
    assert_eq!(total.get(FAILED), None);
    // A simulation in which nothing happened would pass every check.
    let outcomes = ["decided", "decided after an outage", "forfeit", "no result", "past night"];
    for event in outcomes.into_iter().chain(["Kill", "Stall", "latecomer", "knock"]) {
        assert!(end - first < 100 || total.contains_key(event), "no evening had: {event}");
    }
}
