//! `--headless`: the CPU plays online matches through the same code as a person, with no window.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use bevy::prelude::*;
use clash_shared::{
    fight::Outcome,
    report::{RoofReport, checksum_text},
    room::{Ending, MatchOptions},
    units::TICKS_PER_SECOND,
};
use clash_wire::{Dropped, Path, Progress};
use serde::Serialize;

use crate::{
    net::{OnlineMatch, Room, Transport},
    play::CurrentFight,
};

/// Twice a tick, so that packets wait less for a frame than they do for the network.
const FRAME: Duration = Duration::from_micros(4167);
/// How long to wait for a ping before being ready without one.
const PING_LIMIT: Duration = Duration::from_secs(2);
/// After this much silence, nobody is waiting for our last inputs.
const LINGER_LIMIT: Duration = Duration::from_secs(2);

pub struct Plan {
    pub matches: u32,
    pub rules: Option<u16>,
    pub rounds: Option<u8>,
    pub hp: Option<u8>,
    pub rooftop: bool,
    pub waves: Option<u16>,
    pub replay_folder: Option<PathBuf>,
}

/// The line printed for each match. Scripts are written against it: only ever add to it.
#[derive(Serialize)]
struct MatchLine {
    ticks: u32,
    winner: Option<Outcome>,
    checksum: Option<String>,
    path: Path,
    speed: f64,
    rollback_mean: f64,
    rollback_max: u32,
    desyncs: u32,
    /// `None` for a spectator.
    seat: Option<usize>,
    ping_ms: Option<u16>,
    delay_ticks: u8,
    dropped: Dropped,
    #[serde(skip_serializing_if = "Option::is_none")]
    rooftop: Option<RoofReport>,
}

/// `app` has begun to join a room.
pub fn play(app: &mut App, plan: &Plan) -> anyhow::Result<()> {
    if let Some(folder) = &plan.replay_folder {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    app.finish();
    app.cleanup();
    run_until(app, |world| world.resource::<Room>().is_connected())?;
    let mut room = app.world_mut().resource_mut::<Room>();
    eprintln!("In the room at {}", room.invite.as_deref().unwrap_or_default());
    let options = room.lobby.options;
    let wanted = MatchOptions {
        rules: plan.rules.unwrap_or(options.rules),
        rounds_to_win: plan.rounds.unwrap_or(options.rounds_to_win),
        hp: plan.hp.unwrap_or(options.hp),
        rooftop: plan.rooftop || options.rooftop,
        waves: plan.waves.unwrap_or(options.waves),
        ..options
    };
    if wanted != options && !room.is_spectator() {
        room.set_options(wanted);
    }
    let mut last_number = None;
    for _ in 0..plan.matches {
        last_number = Some(await_match(app, last_number)?);
        finish_match(app)?;
        if let Some(folder) = &plan.replay_folder {
            let online = app.world().resource::<OnlineMatch>();
            let path = folder.join(format!("{:08x}.clash", online.terms.number));
            fs::write(&path, online.replay().to_bytes())
                .with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

/// Agrees to whatever the lobby offers, until a match begins. Returns its number.
fn await_match(app: &mut App, last_number: Option<u32>) -> anyhow::Result<u32> {
    let (mut met_at, mut agreed_to) = (None, None);
    run_until(app, |world| {
        world.resource_scope(|world, mut room: Mut<Room>| {
            let transport = world.resource::<Transport>();
            let has_opponent = room.is_connected() && room.opponent().is_some();
            met_at = met_at.or(Some(Instant::now())).filter(|_| has_opponent);
            agreed_to = agreed_to.filter(|_| has_opponent);
            let is_measured =
                met_at.is_some_and(|at| transport.ping_ms().is_some() || at.elapsed() > PING_LIMIT);
            if is_measured && agreed_to.replace(room.lobby.revision) != agreed_to {
                room.set_ready(true, transport.ping_ms());
            }
        });
        world.get_resource::<OnlineMatch>().map(|online| online.terms.number) != last_number
    })?;
    Ok(app.world().resource::<OnlineMatch>().terms.number)
}

fn finish_match(app: &mut App) -> anyhow::Result<()> {
    run_until(app, |world| world.resource::<OnlineMatch>().ending.is_some())?;
    let mut line = describe(app.world());
    // The opponent may still need our inputs, and their last checksum has yet to be compared.
    run_until(app, |world| {
        let (online, wire) =
            (world.resource::<OnlineMatch>(), world.resource::<Transport>().wire());
        online.side.is_none()
            || online.upset().is_some()
            || matches!(wire.opponents_progress(), Progress::Decided(_))
            || wire.silence() > LINGER_LIMIT
            || world.resource::<Room>().opponent().is_some_and(|seat| seat.ready)
    })?;
    let online = app.world().resource::<OnlineMatch>();
    let failure = match online.upset() {
        None => None,
        Some(Ending::Desync) => Some("the two games no longer agree on the fight"),
        Some(Ending::Forfeit(seat)) if Some(seat) != online.side => {
            bail!("a player left in mid-match")
        }
        Some(_) => bail!("the connection was lost in mid-match"),
    };
    line.desyncs = failure.is_some().into();
    writeln!(io::stdout(), "{}", serde_json::to_string(&line)?)?;
    failure.map_or(Ok(()), |failure| bail!(failure))
}

fn describe(world: &World) -> MatchLine {
    let (online, transport) = (world.resource::<OnlineMatch>(), world.resource::<Transport>());
    let (stats, ping_ms, wire) = (online.stats, transport.ping_ms(), transport.wire());
    let due_ticks = stats.played_for.as_secs_f64() * f64::from(TICKS_PER_SECOND);
    let rounded = |ratio: f64| (ratio * 1e4).round() / 1e4;
    MatchLine {
        ticks: online.confirmed_ticks,
        winner: if let Some(Ending::Decided(outcome)) = online.ending {
            Some(outcome)
        } else {
            None
        },
        checksum: online.final_checksum.map(checksum_text),
        path: wire.path(),
        speed: if due_ticks > 0.0 { rounded(f64::from(stats.ticks) / due_ticks) } else { 1.0 },
        rollback_mean: rounded(f64::from(stats.resimulated_ticks) / f64::from(stats.ticks.max(1))),
        rollback_max: stats.deepest_rollback,
        desyncs: 0,
        seat: online.side,
        ping_ms,
        delay_ticks: online.terms.delay_ticks,
        dropped: wire.dropped(),
        rooftop: world
            .get_resource::<CurrentFight>()
            .and_then(|fight| RoofReport::of(online.rules(), fight)),
    }
}

fn run_until(app: &mut App, mut done: impl FnMut(&mut World) -> bool) -> anyhow::Result<()> {
    while !done(app.world_mut()) {
        let began = Instant::now();
        app.update();
        if let Some(trouble) = app.world().resource::<Room>().trouble {
            let server = app.world().resource::<crate::net::Address>().server().unwrap_or_default();
            return Err(trouble).context(server.to_owned());
        }
        thread::sleep(FRAME.saturating_sub(began.elapsed()));
    }
    Ok(())
}
