//! Plays a replay through before it is shown. A long one takes many frames, and has a progress bar.

use std::time::Duration;

use clash_shared::{
    fight::EventKind,
    replay::{BadReplay, Playback},
};

use crate::parts::prelude::*;

const WORK_PER_FRAME: Duration = Duration::from_millis(24);
const TICKS_PER_STEP: u32 = 60;
/// A duel of up to this many ticks is played at once. A tick on the roof costs as much as `ROOF_COST` of them.
const TICKS_AT_ONCE: u32 = 24_000;
const ROOF_COST: u32 = 8;

/// A replay, with what has been learnt from playing it.
pub struct Loaded {
    pub replay: Replay,
    pub playback: Playback,
    /// Each hit's tick, the team that landed it, and its damage.
    pub hits: Vec<(u32, u8, u8)>,
}

type Then = Box<dyn FnOnce(&mut World, Loaded) + Send + Sync>;

pub struct Loading(Option<(Loaded, Then)>);

impl Screen for Loading {}

impl Loaded {
    fn advance(&mut self, ticks: u32) -> Option<Result<(), BadReplay>> {
        self.playback.advance(&self.replay, ticks, |fight| {
            let landed = fight.latest_events().filter(|event| event.kind() == EventKind::Hit);
            self.hits
                .extend(landed.map(|hit| (hit.tick, fight.bodies()[hit.by()].team, hit.damage)));
        })
    }
}

/// Whether loading it takes a screen of its own.
pub fn is_long(replay: &Replay) -> bool {
    let cost = if replay.setup.run.is_some() { ROOF_COST } else { 1 };
    replay.inputs.ticks() * cost > TICKS_AT_ONCE
}

/// Goes on with `then`, or says why the replay cannot be played.
pub fn load(
    world: &mut World,
    replay: Result<Replay, BadReplay>,
    then: impl FnOnce(&mut World, Loaded) + Send + Sync + 'static,
) {
    let mut loaded = match replay {
        Ok(replay) => Loaded { playback: Playback::of(&replay), replay, hits: Vec::new() },
        Err(refusal) => return super::refuse(world, text::bad_replay(refusal)),
    };
    let ticks = if is_long(&loaded.replay) { 0 } else { u32::MAX };
    match loaded.advance(ticks) {
        Some(verdict) => finish(world, verdict, (loaded, Box::new(then))),
        None => open(world, Loading(Some((loaded, Box::new(then))))),
    }
}

fn finish(world: &mut World, verdict: Result<(), BadReplay>, (loaded, then): (Loaded, Then)) {
    match verdict {
        Ok(()) => then(world, loaded),
        Err(refusal) => super::refuse(world, text::bad_replay(refusal)),
    }
}

pub fn show_loading(mut commands: Commands, mut ui: Ui, mut screen: Top<Loading>) {
    let Some((loaded, _)) = &mut screen.0 else { return };
    let verdict = work::for_a_frame(WORK_PER_FRAME, || loaded.advance(TICKS_PER_STEP));
    let percent = 100 * loaded.playback.fight.tick() / loaded.replay.inputs.ticks();
    let words = tr!("replays-checking", percent = percent);
    if work::show_dialog(&mut ui, tr!("menu-replays"), &words, percent) {
        commands.queue(close);
    } else if let Some(verdict) = verdict
        && let Some(done) = screen.0.take()
    {
        commands.queue(close);
        commands.queue(move |world: &mut World| finish(world, verdict, done));
    }
}
