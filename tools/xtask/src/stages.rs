//! How long each stage of a task took.

use std::{fmt, time::Instant};

/// Each stage's name, and its seconds by the clock and on the processor.
#[derive(Default)]
pub struct Stages(Vec<(&'static str, f64, f64)>);

impl Stages {
    pub fn time<T>(&mut self, name: &'static str, stage: impl FnOnce() -> T) -> T {
        let (began, used) = (Instant::now(), processor_seconds());
        let outcome = stage();
        self.0.push((name, began.elapsed().as_secs_f64(), processor_seconds() - used));
        outcome
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:<34}{:>6}{:>11}", "seconds", "wall", "processor")?;
        self.0.iter().try_for_each(|(name, wall, processor)| {
            writeln!(out, "{name:<34}{wall:>6.0}{processor:>11.0}")
        })
    }
}

/// What xtask has used so far, with the programs that it has waited for.
#[cfg(unix)]
fn processor_seconds() -> f64 {
    use nix::sys::{
        resource::{UsageWho, getrusage},
        time::TimeValLike,
    };
    let usages = [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN].into_iter().flat_map(getrusage);
    usages.map(|used| (used.user_time() + used.system_time()).num_milliseconds() as f64 / 1e3).sum()
}

/// Windows keeps no such total.
#[cfg(not(unix))]
fn processor_seconds() -> f64 {
    f64::NAN
}
