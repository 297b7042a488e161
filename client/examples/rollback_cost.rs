//! A full rollback under `bevy_ggrs`, our way and the usual way. `cargo xtask bench browser` builds
//! it as the game is shipped, and runs it in Chromium.
//!
//! A sync test rolls back the whole window in every tick, with a save and a checksum at each step.

use std::time::Duration;

use bevy::{
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_ggrs::{LocalInputs, prelude::*};
use bytemuck::{Pod, bytes_of, bytes_of_mut};
use clash_shared::{
    cpu::{self, Level},
    fight::{Body, Fight, MAX_BODIES, Run, Setup},
    input::Input,
    input_log::InputLog,
    room::ROLLBACK_TICKS,
    ruleset::Ruleset,
};

type Config = GgrsConfig<Input, ()>;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 120);
/// A browser's clock is coarse, so this many rollbacks are timed together.
const STRETCH_TICKS: u32 = 30;
const TIMINGS: usize = 5;
const BODIES_BYTES: usize = size_of::<[Body; MAX_BODIES]>();

#[derive(Resource)]
struct Script(InputLog, u32);

/// Our way: the whole fight.
#[derive(Resource, Clone, Copy)]
struct Whole(Fight);

/// The usual way: each body is an entity, with its place. A game would split it into several
/// components, and pay more.
#[derive(Component, Clone, Copy)]
struct Part(usize, Body);

/// The usual way: what is left of the fight without its bodies.
#[derive(Resource, Clone, Copy)]
struct Rest([u8; size_of::<Fight>() - BODIES_BYTES]);

fn hash(value: &impl Pod) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes_of(value), 0)
}

fn bodies_offset(fight: &Fight) -> usize {
    fight.bodies().as_ptr().addr() - std::ptr::from_ref(fight).addr()
}

impl Rest {
    fn keep(&mut self, fight: &Fight) {
        let (bytes, offset) = (bytes_of(fight), bodies_offset(fight));
        self.0[..offset].copy_from_slice(&bytes[..offset]);
        self.0[offset..].copy_from_slice(&bytes[offset + BODIES_BYTES..]);
    }
}

fn our_way(app: &mut App, fight: Fight) {
    let rules = Ruleset::newest();
    app.insert_resource(Whole(fight))
        .rollback_resource_with_copy::<Whole>()
        .checksum_resource::<Whole>(|whole| whole.0.checksum())
        .add_systems(
            GgrsSchedule,
            move |inputs: Res<PlayerInputs<Config>>, mut whole: ResMut<Whole>| {
                whole.0.step(rules, [inputs[0].0, inputs[1].0]);
            },
        );
}

fn usual_way(app: &mut App, mut fight: Fight) {
    let rules = Ruleset::newest();
    let (mut rest, offset) = (Rest([0; _]), bodies_offset(&fight));
    rest.keep(&fight);
    for (place, &body) in fight.bodies().iter().enumerate() {
        app.world_mut().spawn((Part(place, body), Rollback));
    }
    let step = move |inputs: Res<PlayerInputs<Config>>,
                     mut rest: ResMut<Rest>,
                     mut parts: Query<&mut Part>| {
        let bytes = bytes_of_mut(&mut fight);
        bytes[..offset].copy_from_slice(&rest.0[..offset]);
        bytes[offset + BODIES_BYTES..].copy_from_slice(&rest.0[offset..]);
        for Part(place, body) in &parts {
            bytes[offset + place * size_of::<Body>()..][..size_of::<Body>()]
                .copy_from_slice(bytes_of(body));
        }
        fight.step(rules, [inputs[0].0, inputs[1].0]);
        rest.keep(&fight);
        parts.iter_mut().for_each(|mut part| part.1 = fight.bodies()[part.0]);
    };
    app.insert_resource(rest)
        .rollback_resource_with_copy::<Rest>()
        .checksum_resource::<Rest>(|rest| hash(&rest.0))
        .rollback_component_with_copy::<Part>()
        .checksum_component::<Part>(|part| hash(&part.1))
        .add_systems(GgrsSchedule, step);
}

fn offer_inputs(mut commands: Commands, mut script: ResMut<Script>) {
    let inputs = script.0.get(script.1).unwrap_or_default();
    script.1 += 1;
    commands.insert_resource(LocalInputs::<Config>(
        inputs.into_iter().enumerate().collect::<HashMap<_, _>>(),
    ));
}

/// The time of one rollback in each stretch of the run.
fn time_stretches(way: fn(&mut App, Fight), setup: &Setup, script: &InputLog) -> Vec<Duration> {
    let session = SessionBuilder::<Config>::new().with_max_prediction_window(ROLLBACK_TICKS + 1);
    let session = session
        .with_check_distance(ROLLBACK_TICKS)
        .start_synctest_session()
        .expect("sound settings");
    let mut app = App::new();
    app.add_plugins((TimePlugin, GgrsPlugin::<Config>::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
        .insert_resource(RollbackFrameRate(120))
        .insert_resource(Session::SyncTest(session))
        .insert_resource(Script(script.clone(), 0))
        .add_systems(ReadInputs, offer_inputs)
        .add_observer(|_: On<bevy_ggrs::SyncTestMismatch>| panic!("a rollback changed the fight"));
    way(&mut app, Fight::new(setup));
    let stretch = |_| {
        let began = Instant::now();
        (0..STRETCH_TICKS).for_each(|_| app.update());
        began.elapsed() / STRETCH_TICKS
    };
    (0..script.ticks() / STRETCH_TICKS).map(stretch).collect()
}

/// The worst stretch each way, in milliseconds: ours, and then the usual.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn worst_rollbacks() -> Vec<f64> {
    let rules = Ruleset::newest();
    let setup =
        Setup::rooftop(rules, [2, 1].map(|number| rules.heroes()[number].index), 0, Run::FULL_ROOF);
    let script = cpu::record_fight(&setup, Level::Hard);
    let worst = |way| {
        // Whatever else the machine does only adds, so each stretch counts at its best.
        let timings = (0..TIMINGS).map(|_| time_stretches(way, &setup, &script));
        let best = timings
            .reduce(|best, next| best.into_iter().zip(next).map(|(a, b)| a.min(b)).collect());
        best.into_iter().flatten().max().unwrap_or_default().as_secs_f64() * 1000.0
    };
    [our_way, usual_way].map(worst).into()
}

fn main() {
    if cfg!(not(target_arch = "wasm32")) {
        println!("{:?} ms", worst_rollbacks());
    }
}
