//! Steps an online fight under GGRS.

use std::{collections::BTreeMap, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ggrs::{
    ConfirmedFrameCount, MaxPredictionWindow, RollbackFrameCount, RunGgrsSystems, SaveWorld,
    prelude::*,
};
use clash_shared::{
    fight::Fight, input::Input, referee::CHECKSUM_EVERY_TICKS, room::MAX_DELAY_TICKS,
    units::TICKS_PER_SECOND,
};
use clash_wire::{MatchKeys, Progress, ROLLBACK_TICKS};
use ggrs::{DesyncDetection, GgrsError, P2PSession, SessionState};

use super::{Online, OnlineMatch, Transport, online_match::Ticked, transport::WireSocket};
use crate::{input::LocalInputs, play::Bout};

/// GGRS must never drop a peer itself: it can panic in doing so. The countdown is ours.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// After this long, the game starts without its opponent, and stalls a rollback window later. The
/// referee then has inputs from this side alone, and so can tell who is holding the match up.
const START_ALONE_AFTER: Duration = Duration::from_secs(10);
/// The HUD shows the deepest rollback of about the last second.
const RECENT_TICKS: u32 = TICKS_PER_SECOND as u32;

type Config = GgrsConfig<Input, ()>;

pub fn plugin(app: &mut App) {
    app.add_plugins(GgrsPlugin::<Config>::new(Update))
        .configure_sets(Update, RunGgrsSystems.in_set(Online::Step))
        .insert_resource(RollbackFrameRate(TICKS_PER_SECOND as usize))
        .rollback_resource_with_copy::<Predicted>()
        // The checksum is over the fight's bytes, because one made with `Hash` would differ between
        // 32-bit and 64-bit targets.
        .checksum_resource::<Predicted>(|fight| fight.checksum())
        .add_systems(SaveWorld, keep_snapshots_deep.before(SaveWorldSystems::Snapshot))
        .add_systems(ReadInputs, offer_input)
        .add_systems(GgrsSchedule, step_fight)
        .add_systems(
            Update,
            (
                tend_parked_session.run_if(resource_exists::<Parked>),
                review_session.run_if(resource_exists::<Session<Config>>),
            )
                .in_set(Online::Review),
        );
}

/// The fight as bevy_ggrs saves, loads and steps it. The bout is given a copy after each step.
#[derive(Resource, Clone, Copy, Deref, DerefMut)]
struct Predicted(Fight);

/// How much rolling back a match has taken.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    /// Ticks simulated, not counting those that were simulated again.
    pub ticks: u32,
    pub resimulated_ticks: u32,
    pub deepest_rollback: u32,
    pub recent_rollback: u32,
    recent_until_tick: u32,
    /// Real time since the first tick.
    pub played_for: Duration,
    /// The tick at which GGRS found the two games to differ.
    pub desync_tick: Option<i32>,
}

impl Stats {
    fn note_step(&mut self, tick: u32) {
        let depth = self.ticks - tick;
        self.ticks = self.ticks.max(tick + 1);
        self.resimulated_ticks += u32::from(depth > 0);
        self.deepest_rollback = self.deepest_rollback.max(depth);
        if depth >= self.recent_rollback || tick > self.recent_until_tick {
            (self.recent_rollback, self.recent_until_tick) = (depth, tick + RECENT_TICKS);
        }
    }
}

#[derive(Resource, Default)]
struct Unconfirmed {
    /// The latest tick that an input was offered for, and that input.
    offered: Option<(u32, Input)>,
    ticks: BTreeMap<u32, Ticked>,
}

/// A session that bevy_ggrs cannot see, and so does not step: before both sides are ready, and
/// after the result, when the opponent may still need our last inputs sent again.
#[derive(Resource)]
struct Parked {
    session: P2PSession<Config>,
    synchronised_for: Duration,
}

pub fn start(world: &mut World, keys: MatchKeys) {
    let transport = world.resource::<Transport>();
    let (side, delay_ticks) = (keys.seat, keys.delay_ticks.min(MAX_DELAY_TICKS));
    transport.wire().begin_match(keys);
    let session = open_session(side, delay_ticks, transport.socket())
        .expect("its settings are within bounds");
    world.insert_resource(Parked { session, synchronised_for: Duration::ZERO });
    world.insert_resource(Unconfirmed::default());
    world.insert_resource(Predicted(world.resource::<Bout>().fight));
}

/// Drops the session. Asking GGRS to disconnect a player can panic.
pub fn stop(world: &mut World) {
    world.remove_resource::<Session<Config>>();
    world.remove_resource::<Parked>();
    if let Some(transport) = world.get_resource::<Transport>() {
        transport.wire().end_match();
    }
}

fn open_session(
    side: usize,
    delay_ticks: u8,
    socket: WireSocket,
) -> Result<P2PSession<Config>, GgrsError> {
    SessionBuilder::new()
        .with_fps(TICKS_PER_SECOND as usize)?
        .with_max_prediction_window(ROLLBACK_TICKS)
        .with_input_delay(delay_ticks.into())
        .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_EVERY_TICKS })
        .with_disconnect_timeout(NEVER)
        .add_player(PlayerType::Local, side)?
        .add_player(PlayerType::Remote(()), 1 - side)?
        .start_p2p_session(socket)
}

/// Each side is ready at a different time, and whoever began first would
/// stall. So each side waits to hear that the other is ready, and for its own message to have had
/// time to arrive.
fn tend_parked_session(
    mut commands: Commands,
    (time, transport, online): (Res<Time>, Res<Transport>, Res<OnlineMatch>),
    bout: Option<Res<Bout>>,
    mut parked: ResMut<Parked>,
) {
    parked.session.poll_remote_clients();
    if parked.session.current_state() != SessionState::Running
        || online.ending.is_some()
        || bout.is_some_and(|bout| bout.versus_card.is_some())
    {
        return;
    }
    let mut wire = transport.wire();
    wire.announce(Progress::Synchronised);
    let has_arrived = parked.synchronised_for >= wire.ping().unwrap_or_default() / 2;
    parked.synchronised_for += time.delta();
    let is_opponent_ready = has_arrived && wire.opponents_progress() >= Progress::Synchronised;
    if is_opponent_ready || parked.synchronised_for > START_ALONE_AFTER {
        commands.queue(unpark);
    }
}

fn unpark(world: &mut World) {
    if let Some(Parked { session, .. }) = world.remove_resource() {
        world.insert_resource(Session::P2P(session));
        // bevy_ggrs resets these only if a tick passes with no session.
        world.insert_resource(RollbackFrameCount(0));
        world.insert_resource(ConfirmedFrameCount(-1));
    }
}

fn park(world: &mut World) {
    if let Some(Session::P2P(session)) = world.remove_resource::<Session<Config>>() {
        world.insert_resource(Parked { session, synchronised_for: Duration::ZERO });
    }
}

/// bevy_ggrs trims its snapshots to the prediction window, and GGRS may ask for one more than that.
/// When it is not told the window it keeps 60.
fn keep_snapshots_deep(world: &mut World) {
    world.remove_resource::<MaxPredictionWindow>();
}

/// During a stall, GGRS asks for the same tick's input again and drops the answer. So that no press
/// is lost, a new input is taken only for a new tick.
fn offer_input(
    mut commands: Commands,
    mut unconfirmed: ResMut<Unconfirmed>,
    mut bout: ResMut<Bout>,
    mut local_inputs: ResMut<LocalInputs>,
    fight: Res<Predicted>,
) {
    let side = bout.own_side();
    let Bout { setup, sources, .. } = &mut *bout;
    let input = match unconfirmed.offered {
        Some((tick, input)) if tick == fight.tick() => input,
        _ => sources[side].input(&setup.rules, &fight, side, &mut local_inputs),
    };
    unconfirmed.offered = Some((fight.tick(), input));
    commands.insert_resource(bevy_ggrs::LocalInputs::<Config>(HashMap::from([(side, input)])));
}

fn step_fight(
    inputs: Res<PlayerInputs<Config>>,
    mut fight: ResMut<Predicted>,
    mut unconfirmed: ResMut<Unconfirmed>,
    mut online: ResMut<OnlineMatch>,
    mut bout: ResMut<Bout>,
) {
    // Unknown bits are masked off. They would enter our state but not a spectator's, and the two
    // would differ.
    let (tick, inputs) = (fight.tick(), [0, 1].map(|side| inputs[side].0 & Input::all()));
    online.stats.note_step(tick);
    unconfirmed.ticks.insert(tick, Ticked::by_stepping(online.rules(), &mut fight, inputs));
    bout.history.record(&fight);
    bout.fight = **fight;
}

fn review_session(
    mut commands: Commands,
    (time, transport): (Res<Time<Real>>, Res<Transport>),
    (confirmed, mut rate): (Res<ConfirmedFrameCount>, ResMut<RollbackFrameRate>),
    mut session: ResMut<Session<Config>>,
    mut unconfirmed: ResMut<Unconfirmed>,
    mut online: ResMut<OnlineMatch>,
    mut bout: ResMut<Bout>,
) {
    let Session::P2P(session) = &mut *session else { return };
    rate.0 = pace(session.frames_ahead());
    if online.stats.ticks > 0 {
        online.stats.played_for += time.delta();
    }
    // The session's own count can include inputs whose rollback has not run yet. This one cannot.
    while online.ending.is_none()
        && let Some(next) =
            unconfirmed.ticks.first_entry().filter(|next| *next.key() as i32 <= confirmed.0)
    {
        online.inputs.push(next.get().inputs, 1);
        online.confirm(next.remove());
    }
    bout.confirmed_ticks = online.confirmed_ticks;
    for event in session.events() {
        if let GgrsEvent::DesyncDetected { frame, .. } = event {
            online.stats.desync_tick.get_or_insert(frame);
            online.note_desync();
        }
    }
    if let Some(checksum) = online.final_checksum {
        transport.wire().announce(Progress::Decided(checksum));
        commands.queue(park);
    }
}

/// The rate to give bevy_ggrs, which runs a tenth slower than that rate whenever this side is even
/// slightly ahead. Jitter alone would then cost both sides speed. So a small lead is barely slowed,
/// and the side that is behind makes up the difference.
fn pace(ticks_ahead: i32) -> usize {
    match ticks_ahead {
        ..=-4 => 128,
        -3..=-1 => 123,
        0 | 4.. => 120,
        1..=3 => 131,
    }
}
