//! Online play as outsiders see it.

use std::{collections::BTreeMap, sync::Arc};

use clash_shared::{
    report::checksum_text,
    room::{PlayerId, Record, Roster, game_version},
};
use clash_wire::{Dropped, Path};
use serde::{Serialize, Serializer};

use super::{OnlineMatch, Room, Transport, Via};

/// `net` in `window.clash()`. Scripts are written against these fields: only ever add to them.
#[derive(Serialize)]
pub struct NetReport {
    invite: Option<String>,
    /// `None` with no opponent.
    path: Option<Path>,
    via: Option<Via>,
    ping_ms: Option<u16>,
    /// -1 before there is one.
    confirmed_tick: i64,
    desyncs: u32,
    #[serde(serialize_with = "checksums_as_text")]
    checksums: BTreeMap<u32, u64>,
    /// `None` for a spectator.
    seat: Option<usize>,
    score: [u16; 2],
    spectators: usize,
    delay_ticks: Option<u8>,
    rollback_max: u32,
    dropped: Dropped,
    /// `None` until the server has said.
    id: Option<PlayerId>,
    table: usize,
    roster: Arc<Roster>,
    record: Arc<Record>,
}

impl NetReport {
    pub fn new(room: &Room, transport: &Transport, online: Option<&OnlineMatch>) -> Self {
        let (ping_ms, via, wire) = (transport.ping_ms(), transport.via(), transport.wire());
        let has_opponent = room.opponent().is_some() || ping_ms.is_some();
        Self {
            invite: room.invite.clone(),
            path: has_opponent.then(|| wire.path()),
            via: has_opponent.then_some(via),
            ping_ms,
            confirmed_tick: online.map_or(0, |online| i64::from(online.confirmed_ticks)) - 1,
            desyncs: online.is_some_and(|online| online.has_desync()).into(),
            checksums: online.map(|online| online.checksums.clone()).unwrap_or_default(),
            seat: room.own_side(),
            score: [0, 1].map(|side| room.seat(side).map_or(0, |seat| seat.wins)),
            spectators: room.spectators(),
            delay_ticks: online.map(|online| online.terms.delay_ticks),
            rollback_max: online.map_or(0, |online| online.stats.deepest_rollback),
            dropped: wire.dropped(),
            id: Some(room.place().id).filter(|&id| id != PlayerId::default()),
            table: room.place().table,
            roster: room.night.roster.clone(),
            record: room.night.record.clone(),
        }
    }
}

fn checksums_as_text<S: Serializer>(
    checksums: &BTreeMap<u32, u64>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(checksums.iter().map(|(tick, &checksum)| (tick, checksum_text(checksum))))
}

/// All that is needed to play this side's match again. Both sides' reports together show the first
/// tick that differs. It holds no names, and not the room's code.
pub fn desync_report(room: &Room, transport: &Transport, online: &OnlineMatch) -> String {
    let report = serde_json::json!({
        "game_version": game_version(),
        "architecture": std::env::consts::ARCH,
        "terms": online.terms,
        "side": online.side,
        "desync_tick": online.disputed_tick,
        "final_checksum": online.phase().final_checksum().map(checksum_text),
        "net": NetReport { invite: None, roster: Arc::default(), record: Arc::default(), ..NetReport::new(room, transport, Some(online)) },
        "inputs": online.inputs.chunks_from(0).collect::<Vec<_>>(),
    });
    format!("{report}\n")
}
