//! Reviews a duel a little in each frame, and plays one of its moments as a drill.

mod drill;
mod graph;
mod review;
mod words;

use std::time::Duration;

use bevy::platform::time::Instant;
use clash_shared::review::{Review, Reviewer};

use crate::parts::prelude::*;

/// A review stops for the frame once it has used this much time, so it can overrun by one step.
const WORK_PER_FRAME: Duration = Duration::from_millis(6);
/// A browser's clock can be coarse, so the steps in a frame are limited as well.
const MOST_STEPS_PER_FRAME: usize = 400;

pub fn plugin(app: &mut App) {
    app.add_plugins(drill::plugin)
        .add_screen::<ReviewScreen, _>((work, review::show_review).chain());
}

pub struct ReviewScreen {
    replay: Replay,
    progress: Progress,
    choice: Choice,
}

enum Progress {
    Working(Box<Reviewer>),
    Done(Review),
}

/// What the player is looking at.
#[derive(Default)]
struct Choice {
    side: usize,
    /// The side that the only person at this device has just played.
    own_side: Option<usize>,
    moment: usize,
    /// A link has asked for the drill of the moment at this tick.
    linked_tick: Option<u32>,
}

impl Screen for ReviewScreen {
    const NAME: Option<&str> = Some("review");

    fn way_back() -> Option<&'static str> {
        Some(tr!("review"))
    }
}

impl ReviewScreen {
    pub fn of(replay: Replay, side: usize, own_side: Option<usize>) -> Self {
        let progress =
            Progress::Working(Box::new(Reviewer::new(&replay.setup, replay.inputs.clone())));
        Self { replay, progress, choice: Choice { side, own_side, ..default() } }
    }
}

/// REVIEW, once the duel on screen has ended.
pub fn offer(world: &World) -> Option<Offer> {
    world.resource::<Bout>().setup.run.is_none().then(|| {
        Offer::new(tr!("review"), |world| {
            let bout = world.resource::<Bout>();
            let Some(replay) = bout.replay().cloned() else {
                return ui::toast(world, tr!("result-too-long"));
            };
            let own_side = (!bout.is_watched() && !bout.has_two_people()).then(|| bout.own_side());
            open(world, ReviewScreen::of(replay, bout.own_side(), own_side));
        })
    })
}

/// The review that a link to a drill asks for, if it is one.
pub fn drill_in_link(link: &str, replay: &Replay) -> Option<ReviewScreen> {
    let tick = Replay::number_in_link(link, "drill").filter(|_| replay.setup.run.is_none())?;
    let side = usize::from(Replay::number_in_link(link, "side") == Some(2));
    let mut screen = ReviewScreen::of(replay.clone(), side, None);
    screen.choice.linked_tick = Some(tick);
    Some(screen)
}

fn work(mut commands: Commands, mut ui: Ui, mut screen: Top<ReviewScreen>) {
    let ReviewScreen { replay, progress, choice } = &mut *screen;
    let Progress::Working(reviewer) = progress else { return };
    let began = Instant::now();
    let mut steps = (0..MOST_STEPS_PER_FRAME).take_while(|_| began.elapsed() < WORK_PER_FRAME);
    let Some(review) = steps.find_map(|_| reviewer.step()) else { return };
    if let Some(tick) = choice.linked_tick {
        match review
            .moments_of(choice.side)
            .enumerate()
            .find(|(_, moment)| moment.happened_tick == tick)
        {
            Some((number, moment)) => {
                choice.moment = number;
                commands.queue(drill::begin(replay, moment, false));
            }
            None => ui.toast(tr!("review-no-such-drill")),
        }
    }
    *progress = Progress::Done(review);
}
