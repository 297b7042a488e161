//! A replay on screen, watched or taken over.

use clash_shared::{cpu::Cpu, replay::Playback, timeline::Timeline, units::TICKS_PER_SECOND};

use super::Loaded;
use crate::{parts::prelude::*, play::Offline};

/// It plays on past its last input, for the fall and the FINISH.
const AFTERMATH_TICKS: u32 = 4 * TICKS_PER_SECOND as u32;
const GET_READY_SECONDS: f32 = 0.9;

pub struct Viewer {
    pub replay: Replay,
    pub ends_in_knockout: bool,
    /// Each hit's tick, the team that landed it, and its damage.
    pub hits: Vec<(u32, u8, u8)>,
    /// The side that was taken over, and the tick.
    pub takeover: Option<(usize, u32)>,
    /// After a takeover the CPU plays the other side, in place of its recorded inputs.
    pub against_cpu: bool,
    timeline: Timeline,
    /// What COPY LINK copies.
    pub link: String,
}

impl Mode for Viewer {
    fn name(&self) -> &'static str {
        if self.takeover.is_some() { tr!("hud-taken-over") } else { tr!("hud-replay") }
    }

    fn is_contest(&self) -> bool {
        false
    }

    fn has_own_controls(&self) -> bool {
        self.takeover.is_none()
    }

    fn restart(&self) -> Option<Action> {
        let rewind = |world: &mut World| world.resource_mut::<Bout>().offline_mut().clock.seek(0);
        Some(if self.takeover.is_some() { Box::new(retry) } else { Box::new(rewind) })
    }

    fn tools(&self) -> Option<Action> {
        Some(Box::new(opening(Tools)))
    }

    fn pause_offers(&self, world: &World) -> Vec<Offer> {
        let back = self.takeover.map(|_| Offer::new(tr!("pause-back-to-replay"), watch_again));
        // A replay from a link has no screen to go back to.
        let list = way_back(world)
            .is_none()
            .then(|| Offer::new(tr!("pause-all-replays"), super::open_list));
        back.into_iter().chain(list).collect()
    }
}

/// The sheet of the viewer's tools.
pub struct Tools;

impl Screen for Tools {}

/// Plays it over whatever is on screen.
pub fn view(world: &mut World, Loaded { replay, playback, hits }: Loaded) {
    let Playback { mut timeline, mut fight, .. } = playback;
    let ends_in_knockout = fight.result().is_some() && fight.has_knockout();
    if fight.result().is_some() {
        (0..AFTERMATH_TICKS).for_each(|_| timeline.step(&mut fight, [Input::NONE; 2]));
    }
    let (setup, names) = (replay.setup.clone(), replay.metadata.names.clone());
    let viewer = Viewer {
        link: replay.to_link(world.resource::<Address>().page()),
        replay,
        ends_in_knockout,
        hits,
        takeover: None,
        against_cpu: false,
        timeline,
    };
    visit(world, Bout { names, ..Bout::local(viewer, setup, [Source::Dummy, Source::Dummy]) });
    return_to(world, 0);
}

fn viewer(world: &mut World) -> &mut Viewer {
    world
        .resource_mut::<Bout>()
        .into_inner()
        .mode_as_mut()
        .expect("only a replay has these controls")
}

/// Leaves a takeover, for the replay as it was at that tick.
pub fn watch_again(world: &mut World) {
    if let Some((_, tick)) = viewer(world).takeover.take() {
        return_to(world, tick);
        world.resource_mut::<Bout>().offline_mut().clock.frozen = true;
    }
}

pub fn take_over(world: &mut World, side: usize) {
    let tick = world.resource::<Bout>().fight.tick();
    let viewer = viewer(world);
    // Taking over after the match has ended starts two seconds before its end, as nothing could be
    // done later.
    let is_over = tick >= viewer.replay.inputs.ticks();
    let latest = viewer.replay.inputs.ticks().saturating_sub(2 * TICKS_PER_SECOND as u32);
    viewer.takeover = Some((side, if is_over { latest } else { tick }));
    retry(world);
}

pub fn retry(world: &mut World) {
    let Viewer { takeover: Some((side, tick)), against_cpu, .. } = *viewer(world) else {
        return;
    };
    return_to(world, tick);
    let level = world.resource::<Settings>().cpu_level;
    let mut bout = world.resource_mut::<Bout>();
    bout.sources[side] = Source::Person(0);
    if against_cpu {
        bout.sources[1 - side] = Source::Cpu(Box::new(Cpu::new(1 - side, level, 0)));
    }
    let Offline { last_tick, clock, .. } = bout.offline_mut();
    *last_tick = u32::MAX;
    (clock.frozen, clock.speed, clock.countdown_seconds) = (false, 1.0, GET_READY_SECONDS);
}

fn return_to(world: &mut World, tick: u32) {
    let viewer = viewer(world);
    let (timeline, sources) =
        (viewer.timeline.clone(), [0, 1].map(|_| Source::Recorded(viewer.replay.inputs.clone())));
    let mut bout = world.resource_mut::<Bout>();
    bout.sources = sources;
    let offline = bout.offline_mut();
    (offline.last_tick, offline.timeline) = (timeline.end(), timeline);
    offline.clock.seek(tick);
}
