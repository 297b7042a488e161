//! Structured logs, on standard error. None holds a room's code, a token or a player's name.

use std::{
    io::{self, IsTerminal},
    num::NonZeroU32,
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::config::{LogConfig, LogFormat};

/// Lines past this many are dropped, so that a stuck reader never holds up a match.
const QUEUE_LINES: usize = 1024;
const MAX_LINES_PER_SECOND: NonZeroU32 = NonZeroU32::new(20).unwrap();

/// What is queued is written out when the guard is dropped.
pub fn start_logging(logging: LogConfig) -> WorkerGuard {
    let queue = NonBlockingBuilder::default().buffered_lines_limit(QUEUE_LINES);
    let (writer, guard) = queue.finish(io::stderr());
    let logs = tracing_subscriber::fmt().with_writer(writer).with_target(false);
    let logs = logs.with_max_level(logging.log_level);
    if logging.log_format.map_or(io::stderr().is_terminal(), |format| format == LogFormat::Text) {
        logs.init();
    } else {
        logs.json().flatten_event(true).init();
    }
    guard
}

/// For lines that a stranger can provoke, who must not be able to fill the disk.
pub struct LogLimiter(DefaultDirectRateLimiter);

impl LogLimiter {
    pub fn new() -> Self {
        Self(RateLimiter::direct(Quota::per_second(MAX_LINES_PER_SECOND)))
    }

    pub fn run_if_allowed(&self, write: impl FnOnce()) {
        if self.0.check().is_ok() {
            write();
        }
    }
}
