//! What `/metrics` reports, in Prometheus's text format.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::Shared;

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4";

#[derive(Default)]
pub struct Metrics {
    pub matches: AtomicU64,
    pub refusals: AtomicU64,
    pub relayed_bytes: AtomicU64,
}

pub fn render(shared: &Shared) -> String {
    let ((rooms, sockets), waiting) = (shared.registry.census(), shared.quick_match.waiting());
    let Metrics { matches, refusals, relayed_bytes } = &shared.metrics;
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
    gauges.concat() + &counters.concat()
}

fn sample(name: &str, kind: &str, help: &str, value: u64) -> String {
    format!("# HELP clash_{name} {help}\n# TYPE clash_{name} {kind}\nclash_{name} {value}\n")
}
