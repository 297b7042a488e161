//! What `/metrics` reports, in Prometheus's text format.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU64, AtomicUsize, Ordering},
    },
};

use crate::{ServerState, lock};

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4";

#[derive(Default)]
pub struct Metrics {
    pub refusals: AtomicU64,
    pub relayed_bytes: AtomicU64,
    pub turn_bytes: AtomicU64,
    pub turn_allocations: AtomicUsize,
    /// How many sockets the server has closed, keyed by `CloseReason::label`.
    pub closed_by_reason: Mutex<BTreeMap<String, u64>>,
}

pub fn render(state: &ServerState) -> String {
    let ((rooms, sockets), waiting) =
        (state.room_and_socket_counts(), state.quick_match.waiting_count());
    let Metrics { refusals, relayed_bytes, turn_bytes, turn_allocations, closed_by_reason } =
        &state.metrics;
    let is_storage_down = state.storage.is_failing(&state.registry);
    let gauges = [
        ("rooms", "Rooms open now.", rooms),
        ("sockets", "Sockets in rooms now.", sockets),
        ("quick_match_waiting", "Players waiting for a quick match now.", waiting),
        ("storage_down", "1 while any room cannot be loaded or saved.", is_storage_down.into()),
        ("turn_allocations", "TURN allocations now.", turn_allocations.load(Ordering::Relaxed)),
    ];
    let counters = [
        ("matches_total", "Matches started.", &state.registry.matches),
        ("storage_failures_total", "Loads and saves that failed.", &state.storage.failures),
        ("rooms_not_kept_total", "Records dropped for --max-kept-rooms.", &state.storage.dropped),
        ("refusals_total", "Sockets turned away or broken off.", refusals),
        ("relayed_bytes_total", "Game packets taken for relaying.", relayed_bytes),
        ("turn_bytes_total", "Packets relayed by TURN.", turn_bytes),
    ];
    let gauges = gauges.map(|(name, help, value)| sample(name, "gauge", help, value as u64));
    let counters = counters
        .map(|(name, help, value)| sample(name, "counter", help, value.load(Ordering::Relaxed)));
    let mut closed =
        heading("closed_total", "counter", "Sockets that the server ended, by reason.");
    for (reason, count) in &*lock(closed_by_reason) {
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
