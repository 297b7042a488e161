//! Reviews a duel a little in each frame, and plays one of its moments as a drill.

pub mod drill;
pub mod graph;
pub mod review;
pub mod words;

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};
use clash_shared::{
    fight::Fight,
    input::Input,
    replay::Replay,
    review::{Drill, Moment, Review, Reviewer},
};

use super::{Mode, begin_offline};
use crate::{
    Frame,
    play::{Bout, Clock, OfflineMatch, Source},
};

/// A review stops for the frame once it has used this much time, so it can overrun by one step.
const WORK_PER_FRAME: Duration = Duration::from_millis(6);
/// A browser's clock can be coarse, so the steps in a frame are limited as well.
const MOST_STEPS_PER_FRAME: usize = 400;
/// A drill plays on for this long after it is decided, so that its last hit can be seen.
const AFTERMATH_TICKS: u32 = 50;
const GET_READY_SECONDS: f32 = 0.8;
const DEMONSTRATION_SPEED: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, work.run_if(resource_exists::<Coach>).in_set(Frame::Simulate));
}

#[derive(Resource)]
pub struct Coach {
    pub replay: Replay,
    pub progress: Progress,
}

pub enum Progress {
    Working(Box<Reviewer>),
    Done(Review),
}

impl Coach {
    pub fn new(replay: Replay) -> Self {
        let reviewer = Reviewer::new(&replay.setup, replay.inputs.clone());
        Self { replay, progress: Progress::Working(Box::new(reviewer)) }
    }
}

fn work(mut coach: ResMut<Coach>) {
    let Progress::Working(reviewer) = &mut coach.progress else { return };
    let began = Instant::now();
    let mut steps = (0..MOST_STEPS_PER_FRAME).take_while(|_| began.elapsed() < WORK_PER_FRAME);
    if let Some(review) = steps.find_map(|_| reviewer.step()) {
        coach.progress = Progress::Done(review);
    }
}

/// One showing of a drill, or one try at it.
pub struct Attempt {
    pub drill: Drill,
    pub is_demonstration: bool,
    /// What it was worth in health, once it is decided.
    pub outcome_hp: Option<i32>,
}

impl Attempt {
    pub fn inputs(&mut self, fight: &Fight, pressed: [Input; 2]) -> [Input; 2] {
        self.outcome_hp = self.outcome_hp.or(self.drill.outcome(fight));
        if self.is_demonstration {
            self.drill.shown_inputs(fight.tick())
        } else {
            self.drill.tried_inputs(fight.tick(), pressed[self.drill.moment.side])
        }
    }
}

/// Begins a drill of a moment of the [`Coach`]'s replay.
pub fn begin_drill(world: &mut World, moment: Moment, is_demonstration: bool) {
    let Replay { setup, inputs, .. } = &world.resource::<Coach>().replay;
    let (setup, drill) = (setup.clone(), Drill::new(setup, inputs, moment));
    let (start, last_tick) = (drill.start, drill.moment.advice.until_tick + AFTERMATH_TICKS);
    let mut sources = [(); 2].map(|()| Source::Recorded(inputs.clone()));
    if !is_demonstration {
        sources[drill.moment.side] = Source::Person(0);
    }
    let attempt = Attempt { drill, is_demonstration, outcome_hp: None };
    begin_offline(world, Mode::Drill(Box::new(attempt)), setup, sources);
    OfflineMatch::start_over(world, start);
    world.resource_mut::<OfflineMatch>().last_tick = last_tick;
    let mut bout = world.resource_mut::<Bout>();
    (bout.has_rounds, bout.announces_start) = (false, false);
    let mut clock = world.resource_mut::<Clock>();
    clock.countdown_seconds = GET_READY_SECONDS;
    clock.speed = if is_demonstration { DEMONSTRATION_SPEED } else { 1.0 };
}

/// Begins the drill on screen again.
pub fn repeat_drill(world: &mut World, is_demonstration: bool) {
    if let Some(attempt) = world.resource::<Mode>().drill() {
        begin_drill(world, attempt.drill.moment.clone(), is_demonstration);
    }
}
