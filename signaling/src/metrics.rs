//! What `/metrics` reports, in Prometheus's text format.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::registry::Registry;

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4";

#[derive(Default)]
pub struct Metrics {
    pub matches: AtomicU64,
    pub refusals: AtomicU64,
}

impl Metrics {
    pub fn render(&self, registry: &Registry) -> String {
        let (rooms, sockets) = registry.census();
        let read = |counter: &AtomicU64| counter.load(Ordering::Relaxed);
        [
            ("clash_rooms", "gauge", "Rooms open now.", rooms as u64),
            ("clash_sockets", "gauge", "Sockets in rooms now.", sockets as u64),
            ("clash_matches_total", "counter", "Matches started.", read(&self.matches)),
            (
                "clash_refusals_total",
                "counter",
                "Sockets turned away or broken off.",
                read(&self.refusals),
            ),
        ]
        .map(|(name, kind, help, value)| {
            format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{name} {value}\n")
        })
        .concat()
    }
}
