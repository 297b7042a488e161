//! What `/metrics` reports, in Prometheus's text format.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::{Shared, lock};

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4";

#[derive(Default)]
pub struct Metrics {
    pub matches: AtomicU64,
    pub refusals: AtomicU64,
    pub relayed_bytes: AtomicU64,
    /// By the name of the reason.
    pub partings: Mutex<BTreeMap<String, u64>>,
}

pub fn render(shared: &Shared) -> String {
    let ((rooms, sockets), waiting) = (shared.registry.census(), shared.quick_match.waiting());
    let Metrics { matches, refusals, relayed_bytes, partings } = &shared.metrics;
    let gauges = [
        ("rooms", "Rooms open now.", rooms),
        ("sockets", "Sockets in rooms now.", sockets),
        ("quick_match_waiting", "Players waiting for a quick match now.", waiting),
    ];
    let counters = [
        ("matches_total", "Matches started.", matches),
        ("refusals_total", "Sockets turned away or broken off.", refusals),
        ("relayed_bytes_total", "Game packets taken for relaying.", relayed_bytes),
    ];
    let gauges = gauges.map(|(name, help, value)| sample(name, "gauge", help, value as u64));
    let counters = counters
        .map(|(name, help, value)| sample(name, "counter", help, value.load(Ordering::Relaxed)));
    let mut closed =
        heading("closed_total", "counter", "Sockets that the server ended, by reason.");
    for (reason, count) in &*lock(partings) {
        closed += &format!("clash_closed_total{{reason=\"{reason}\"}} {count}\n");
    }
    gauges.concat() + &counters.concat() + &closed
}

fn sample(name: &str, kind: &str, help: &str, value: u64) -> String {
    format!("{}clash_{name} {value}\n", heading(name, kind, help))
}

fn heading(name: &str, kind: &str, help: &str) -> String {
    format!("# HELP clash_{name} {help}\n# TYPE clash_{name} {kind}\n")
}
