//! The time by which rooms live. It stands still while the server is not running, so that no timer
//! runs out on a player whom nobody was listening to.

use std::{
    sync::Mutex,
    time::{Duration, Instant, SystemTime},
};

use crate::lock;

pub const TICK_INTERVAL: Duration = Duration::from_millis(250);
/// A longer gap between two ticks is a stall: the process was stopped or starved, or the machine slept.
pub const STALL_AFTER: Duration = Duration::from_secs(2);

/// Reads the steady clock and the date.
pub type Source = Box<dyn Fn() -> (Instant, SystemTime) + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The steady clock, less every stall.
    pub now: Instant,
    pub seconds_since_1970: u64,
    /// The length of every stall so far.
    pub missed: Duration,
}

pub struct Clock {
    source: Source,
    last_tick: Mutex<((Instant, SystemTime), Reading)>,
}

impl Clock {
    pub fn new(source: Source) -> Self {
        let (now, date) = source();
        let reading = Reading { now, seconds_since_1970: 0, missed: Duration::ZERO };
        Self { source, last_tick: Mutex::new(((now, date), reading)) }
    }

    pub fn system() -> Self {
        Self::new(Box::new(|| (Instant::now(), SystemTime::now())))
    }

    /// Call it every [`TICK_INTERVAL`], from where the sockets are read.
    pub fn tick(&self) {
        let mut last_tick = lock(&self.last_tick);
        let real = (self.source)();
        *last_tick = (real, reading_at(real, *last_tick));
    }

    pub fn read(&self) -> Reading {
        let last_tick = lock(&self.last_tick);
        reading_at((self.source)(), *last_tick)
    }
}

fn reading_at(
    (steady, date): (Instant, SystemTime),
    ((ticked_at, ticked_on), last): ((Instant, SystemTime), Reading),
) -> Reading {
    let elapsed = steady - ticked_at;
    // The steady clock stops while a machine sleeps, so only the date shows that stall.
    let gap = elapsed.max(date.duration_since(ticked_on).unwrap_or_default());
    let since_1970 = date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Reading {
        now: last.now + elapsed.min(STALL_AFTER),
        seconds_since_1970: since_1970.as_secs(),
        missed: last.missed + gap.saturating_sub(STALL_AFTER),
    }
}
