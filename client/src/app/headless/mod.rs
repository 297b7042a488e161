//! `--headless`: the CPU or a bot plays online matches through the same code as a person, with no window.

mod line;
mod plan;

use std::{
    fs,
    io::{self, Write},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use bevy::prelude::*;
use clash_players::Entrant;
use clash_shared::{
    fight::Outcome,
    room::{Ending, PlayerId},
};
use clash_wire::Progress;

pub use plan::{Goal, Plan};

use crate::net::{OnlineMatch, Room, Transport};

/// Twice a tick, so that packets wait less for a frame than they do for the network.
const FRAME: Duration = Duration::from_micros(4167);
/// With no opponent, so that a room full of these clients costs little.
const IDLE_FRAME: Duration = Duration::from_millis(25);
/// How long to wait for a ping before being ready without one.
const PING_LIMIT: Duration = Duration::from_secs(2);
/// An opponent who keeps changing the terms must not make us pass the server's limit on messages.
const REQUEST_INTERVAL: Duration = Duration::from_millis(50);
/// After this much silence, nobody is waiting for our last inputs.
const LINGER_LIMIT: Duration = Duration::from_secs(2);

/// `app` has begun to join a room.
pub fn play(app: &mut App, plan: &Plan, entrant: &Entrant) -> anyhow::Result<()> {
    if let Some(folder) = &plan.replay_folder {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    app.finish();
    app.cleanup();
    app.world_mut()
        .resource_mut::<Room>()
        .watch_new_matches(matches!(plan.goal, Goal::PlayOrWatch { .. }));
    let mut told = None;
    run_until(app, |world| {
        let room = world.resource::<Room>();
        if let Some(cause) =
            room.record_trouble().filter(|&cause| told.replace(cause) != Some(cause))
        {
            eprintln!("{cause}");
        }
        room.night.roster.host.is_some()
    })?;
    let mut room = app.world_mut().resource_mut::<Room>();
    eprintln!("In the room at {}", room.invite.as_deref().unwrap_or_default());
    plan.propose(&mut room);

    let matches = match plan.goal {
        Goal::PlayOrWatch { matches } | Goal::Queue { matches } => matches,
        Goal::Tournament { .. } => u32::MAX,
    };
    let mut waiter = Waiter::default();
    for _ in 0..matches {
        run_until(app, |world| entrant.check().is_err() || waiter.is_done(world, plan))?;
        entrant.check()?;
        if let Some(champion) = waiter.champion {
            eprintln!("{} won the tournament", app.world().resource::<Room>().name_of(champion));
            break;
        }
        finish_match(app, plan, entrant)?;
        entrant.check()?;
    }
    Ok(())
}

/// Agrees to whatever the lobby offers, until a match begins or the tournament ends.
#[derive(Default)]
struct Waiter {
    last_match: Option<u32>,
    /// The opponent, and when they sat down.
    met: Option<(PlayerId, Instant)>,
    last_request_at: Option<Instant>,
    has_seen_tournament: bool,
    champion: Option<PlayerId>,
}

impl Waiter {
    fn is_done(&mut self, world: &mut World, plan: &Plan) -> bool {
        let number = world.get_resource::<OnlineMatch>().map(|online| online.terms.number);
        if std::mem::replace(&mut self.last_match, number) != number {
            return true;
        }
        let ping_ms = world.resource::<Transport>().ping_ms();
        let room = &mut *world.resource_mut::<Room>();
        let opponent = room.opponent_id().filter(|_| room.is_connected());
        self.met = opponent
            .map(|id| self.met.filter(|&(met, _)| met == id).unwrap_or((id, Instant::now())));
        if self.last_request_at.is_some_and(|at| at.elapsed() < REQUEST_INTERVAL) {
            return false;
        }
        self.last_request_at = Some(Instant::now());

        let wants_tournament = matches!(plan.goal, Goal::Tournament { .. });
        if let Some(champion) = room.night.champion.filter(|_| wants_tournament) {
            // One that was over before this client came was an earlier evening's.
            self.has_seen_tournament |= champion.is_none();
            self.champion = champion.filter(|_| self.has_seen_tournament);
        }
        plan.keep_going(room, self.has_seen_tournament);
        let table = room.night.roster.tables.get(room.place().table);
        let is_wanted = !wants_tournament || table.is_some_and(|table| table.pairing.is_some());
        let is_measured =
            self.met.is_some_and(|(_, at)| ping_ms.is_some() || at.elapsed() > PING_LIMIT);
        if is_wanted && is_measured && !room.is_ready() {
            room.set_ready(true);
        }
        self.champion.is_some()
    }
}

/// A bot that fails stands still until the match is over, so that its opponent's game goes on.
fn finish_match(app: &mut App, plan: &Plan, entrant: &Entrant) -> anyhow::Result<()> {
    let mut is_told = false;
    run_until(app, |world| {
        if !is_told && let Err(failure) = entrant.check() {
            eprintln!("Standing still for the rest of this match, as {failure}");
            is_told = true;
        }
        world.resource::<OnlineMatch>().ending().is_some()
    })?;
    let mut line = line::describe(app.world());
    let online = app.world().resource::<OnlineMatch>();
    if let (Entrant::Bot(bot), Some(side)) = (entrant, online.side) {
        let winner = online.ending().and_then(Ending::winner);
        let lateness = bot.finish_live(side, winner.map_or(Outcome::Draw, Outcome::win_for));
        lateness.iter().for_each(|lateness| eprintln!("{lateness}"));
    }
    run_until(app, |world| is_settled(world))?;
    let online = app.world().resource::<OnlineMatch>();
    line.desyncs = online.has_desync().into();
    // In a queue or a tournament, others count on this client to go on.
    let is_strict = matches!(plan.goal, Goal::PlayOrWatch { .. });
    match online.upset().filter(|_| is_strict && !online.has_desync()) {
        None => writeln!(io::stdout(), "{}", serde_json::to_string(&line)?)?,
        Some(Ending::Forfeit(seat)) if Some(seat) != online.side => {
            bail!("a player left in mid-match")
        }
        Some(Ending::Foul(_)) => {
            bail!("a player gave the referee other inputs than their opponent got")
        }
        Some(_) => bail!("the connection was lost in mid-match"),
    }
    if is_strict && online.has_desync() {
        bail!("the two games no longer agree on the fight");
    }
    if let Some(folder) = &plan.replay_folder {
        let path = folder.join(format!("{:08x}.clash", online.terms.number));
        fs::write(&path, online.replay().to_bytes()).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// The opponent and the referee may still need our inputs, and the last checksums have yet to be compared.
fn is_settled(world: &World) -> bool {
    let (online, room) = (world.resource::<OnlineMatch>(), world.resource::<Room>());
    let wire = world.resource::<Transport>().wire();
    let is_opponent_done = matches!(wire.opponents_progress(), Progress::Decided(_))
        || wire.silence() > LINGER_LIMIT
        || room.opponent().is_some_and(|seat| seat.ready)
        || !room.faces_last_opponent();
    online.side.is_none()
        || online.upset().is_some()
        || is_opponent_done && !room.is_refereeing(&online.terms)
}

fn run_until(app: &mut App, mut done: impl FnMut(&mut World) -> bool) -> anyhow::Result<()> {
    while !done(app.world_mut()) {
        let began = Instant::now();
        app.update();
        let room = app.world().resource::<Room>();
        if let Some(trouble) = room.trouble {
            let server = app.world().resource::<crate::net::Address>().server().unwrap_or_default();
            return Err(trouble).context(server.to_owned());
        }
        let is_playing = app
            .world()
            .get_resource::<OnlineMatch>()
            .is_some_and(|online| online.ending().is_none());
        let frame = if is_playing || room.opponent().is_some() { FRAME } else { IDLE_FRAME };
        thread::sleep(frame.saturating_sub(began.elapsed()));
    }
    Ok(())
}
