//! The JSON line that is printed for each match.

use bevy::prelude::*;
use clash_shared::{
    fight::Outcome,
    report::{RoofReport, checksum_text},
    room::Ending,
    units::TICKS_PER_SECOND,
};
use clash_wire::{Dropped, Path};
use serde::Serialize;

use crate::{
    net::{OnlineMatch, Transport, Via},
    play::Bout,
};

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
pub struct MatchLine {
    ticks: u32,
    winner: Option<Outcome>,
    checksum: Option<String>,
    path: Path,
    via: Via,
    speed: f64,
    rollback_mean: f64,
    rollback_max: u32,
    pub desyncs: u32,
    /// `None` for a spectator.
    seat: Option<usize>,
    ping_ms: Option<u16>,
    delay_ticks: u8,
    dropped: Dropped,
    /// The match's, which is the same for everyone in it.
    number: u32,
    /// The seat that lost without the fight reaching a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rooftop: Option<RoofReport>,
}

pub fn describe(world: &World) -> MatchLine {
    let (online, transport) = (world.resource::<OnlineMatch>(), world.resource::<Transport>());
    let (stats, ping_ms, via) = (online.stats, transport.ping_ms(), transport.via());
    let wire = transport.wire();
    let due_ticks = stats.played_for.as_secs_f64() * f64::from(TICKS_PER_SECOND);
    let rounded = |ratio: f64| (ratio * 1e4).round() / 1e4;
    MatchLine {
        ticks: online.confirmed_ticks,
        winner: if let Some(Ending::Decided(outcome)) = online.ending() {
            Some(outcome)
        } else {
            None
        },
        checksum: online.phase().final_checksum().map(checksum_text),
        path: wire.path(),
        via,
        speed: if due_ticks > 0.0 { rounded(f64::from(stats.ticks) / due_ticks) } else { 1.0 },
        rollback_mean: rounded(f64::from(stats.resimulated_ticks) / f64::from(stats.ticks.max(1))),
        rollback_max: stats.deepest_rollback,
        desyncs: 0,
        seat: online.side,
        ping_ms,
        delay_ticks: online.terms.delay_ticks,
        dropped: wire.dropped(),
        number: online.terms.number,
        forfeit: online
            .upset()
            .filter(|ending| !matches!(ending, Ending::Decided(_)))
            .and_then(Ending::winner)
            .map(|winner| 1 - winner),
        rooftop: world
            .get_resource::<Bout>()
            .and_then(|bout| RoofReport::of(online.rules(), &bout.fight)),
    }
}
