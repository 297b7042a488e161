//! Steps an online fight under GGRS.

use std::{collections::BTreeMap, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ggrs::{
    ConfirmedFrameCount, LocalInputs, MaxPredictionWindow, RollbackFrameCount, RunGgrsSystems,
    SaveWorld, prelude::*,
};
use clash_shared::{fight::Setup, input::Input, room::MatchTerms, units::TICKS_PER_SECOND};
use ggrs::{DesyncDetection, GgrsError, P2PSession, SessionState};

use super::{Room, Trouble, room::Stats, wire::MatchSocket};
use crate::{
    Frame,
    play::{Bout, CurrentFight, Mode, People, Source},
};

/// How far the fight may run ahead of the opponent's inputs.
const ROLLBACK_TICKS: usize = 32;
/// The same for both players: unequal delays bias GGRS's time sync.
const INPUT_DELAY_TICKS: usize = 3;
// GGRS's input queues hold 128 frames, and nothing checks.
const _: () = assert!(2 * ROLLBACK_TICKS + 2 * INPUT_DELAY_TICKS < 120);

const CHECKSUM_EVERY_TICKS: u32 = 60;
const CHECKSUMS_KEPT: usize = 32;
const SILENCE_LIMIT: Duration = Duration::from_secs(10);
/// GGRS itself never gives up synchronising.
const SYNC_LIMIT: Duration = Duration::from_secs(20);

/// There is one opponent, so an address says nothing.
type Config = GgrsConfig<Input, ()>;

pub fn plugin(app: &mut App) {
    app.add_plugins(GgrsPlugin::<Config>::new(Update))
        .configure_sets(Update, RunGgrsSystems.in_set(Frame::Simulate))
        .insert_resource(RollbackFrameRate(TICKS_PER_SECOND as usize))
        .rollback_resource_with_copy::<CurrentFight>()
        // Over the bytes: the hashing variant would differ between 32 and 64 bits.
        .checksum_resource::<CurrentFight>(|fight| fight.checksum())
        .add_systems(SaveWorld, keep_snapshots_deep.before(SaveWorldSystems::Snapshot))
        .add_systems(ReadInputs, offer_input)
        .add_systems(GgrsSchedule, step_fight)
        .add_systems(
            Update,
            review_session
                .run_if(resource_exists::<Netplay>)
                .after(RunGgrsSystems)
                .in_set(Frame::Simulate),
        );
}

#[derive(Resource, Default)]
struct Netplay {
    /// The latest tick that an input was offered for, and that input.
    offered: Option<(u32, Input)>,
    /// Checksums that a rollback may yet rewrite.
    unconfirmed: BTreeMap<u32, u64>,
    synchronising_for: Duration,
}

pub fn start(world: &mut World, terms: MatchTerms) {
    let mut room = world.resource_mut::<Room>();
    room.stats = Stats { confirmed_tick: -1, ..default() };
    let side = room.side;
    let session = open_session(side, room.wire.for_match(terms.number))
        .expect("the session's settings are constants");
    let sources =
        [0, 1].map(|place| if place == side { Source::Person(0) } else { Source::Remote });

    Bout::begin(world, Mode::Online, Setup::online(terms.fighters, terms.seed), sources);
    world.insert_resource(Session::P2P(session));
    world.insert_resource(Netplay::default());
    // bevy_ggrs resets these only after a tick with no session, and a rematch leaves none.
    world.insert_resource(RollbackFrameCount(0));
    world.insert_resource(ConfirmedFrameCount(-1));
}

/// Drops the session. Asking GGRS to disconnect a player can panic.
pub fn stop(world: &mut World) {
    world.remove_resource::<Session<Config>>();
    world.remove_resource::<Netplay>();
}

fn open_session(side: usize, socket: MatchSocket) -> Result<P2PSession<Config>, GgrsError> {
    SessionBuilder::new()
        .with_fps(TICKS_PER_SECOND as usize)?
        .with_max_prediction_window(ROLLBACK_TICKS)
        .with_input_delay(INPUT_DELAY_TICKS)
        .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_EVERY_TICKS })
        .with_disconnect_timeout(SILENCE_LIMIT)
        .add_player(PlayerType::Local, side)?
        .add_player(PlayerType::Remote(()), 1 - side)?
        .start_p2p_session(socket)
}

/// bevy_ggrs trims its snapshots to the prediction window, and GGRS may ask for one more than that.
/// When it is not told the window it keeps 60.
fn keep_snapshots_deep(world: &mut World) {
    world.remove_resource::<MaxPredictionWindow>();
}

/// A stalled tick asks again and drops the answer, so a new input is taken only for a new tick.
fn offer_input(
    mut commands: Commands,
    mut netplay: ResMut<Netplay>,
    mut bout: ResMut<Bout>,
    mut people: ResMut<People>,
    fight: Res<CurrentFight>,
) {
    let side = bout.own_side();
    let input = match netplay.offered {
        Some((tick, input)) if tick == fight.tick() => input,
        _ => bout.sources[side].input(&fight, &mut people),
    };
    netplay.offered = Some((fight.tick(), input));
    commands.insert_resource(LocalInputs::<Config>(HashMap::from([(side, input)])));
}

fn step_fight(
    inputs: Res<PlayerInputs<Config>>,
    mut fight: ResMut<CurrentFight>,
    mut netplay: ResMut<Netplay>,
) {
    let tick = fight.tick();
    fight.step([inputs[0].0, inputs[1].0]);
    if tick.is_multiple_of(CHECKSUM_EVERY_TICKS) {
        netplay.unconfirmed.insert(tick, fight.checksum());
    }
}

fn review_session(
    time: Res<Time>,
    confirmed: Res<ConfirmedFrameCount>,
    fight: Res<CurrentFight>,
    mut session: ResMut<Session<Config>>,
    mut netplay: ResMut<Netplay>,
    mut bout: ResMut<Bout>,
    mut room: ResMut<Room>,
) {
    let Session::P2P(session) = &mut *session else { return };
    for event in session.events() {
        match event {
            GgrsEvent::Disconnected { .. } => room.fail(Trouble::OpponentSilent),
            GgrsEvent::DesyncDetected { .. } => {
                room.stats.desyncs += 1;
                room.fail(Trouble::Desync);
            }
            _ => {}
        }
    }
    if session.current_state() == SessionState::Synchronizing {
        netplay.synchronising_for += time.delta();
        if netplay.synchronising_for > SYNC_LIMIT {
            room.fail(Trouble::NoPath);
        }
    }

    // The session's own count can include inputs whose rollback has not run yet, and this one can
    // be ahead of the simulation.
    bout.confirmed_ticks = (confirmed.0.saturating_add(1) as u32).min(fight.tick());
    let stats = &mut room.stats;
    stats.confirmed_tick = i64::from(bout.confirmed_ticks) - 1;
    stats.ping_ms =
        session.network_stats(1 - bout.own_side()).ok().map(|network| network.ping as u32);
    stats.checksums.extend(netplay.unconfirmed.extract_if(..bout.confirmed_ticks, |_, _| true));
    while stats.checksums.len() > CHECKSUMS_KEPT {
        stats.checksums.pop_first();
    }
}
