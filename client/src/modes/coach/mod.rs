//! Reviews a duel a little in each frame, and plays one of its moments as a drill.

mod drill;
mod graph;
mod habit;
mod review;
mod words;

use std::time::Duration;

use clash_shared::{
    network,
    review::{Focus, Review, Reviewer},
};

use crate::parts::prelude::*;

pub use habit::HabitPanel;

const WORK_PER_FRAME: Duration = Duration::from_millis(20);
/// A review waits this long for the network to be downloaded, and then goes by health alone.
const NETWORK_PATIENCE_SECONDS: f32 = 5.0;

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
    Waiting,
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
        Self { replay, progress: Progress::Waiting, choice: Choice { side, own_side, ..default() } }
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

fn work(mut ui: Ui, mut screen: Top<ReviewScreen>) {
    let can_begin =
        network::built_in().is_some() || screen.screens.seconds_shown > NETWORK_PATIENCE_SECONDS;
    let ReviewScreen { replay, progress, choice } = &mut *screen;
    if matches!(progress, Progress::Waiting) && can_begin {
        let focus =
            choice.linked_tick.map_or(Focus::Swings, |tick| Focus::Linked(choice.side, tick));
        *progress =
            Progress::Working(Box::new(Reviewer::new(&replay.setup, replay.inputs.clone(), focus)));
    }
    let Progress::Working(reviewer) = progress else { return };
    let Some(review) = work::for_a_frame(WORK_PER_FRAME, || reviewer.step()) else { return };
    // A linked moment comes first, and so is the one that is shown, with TRY IT waiting to be pressed.
    let first_tick = review.moments_of(choice.side).next().map(|moment| moment.happened_tick);
    if choice.linked_tick.is_some_and(|tick| Some(tick) != first_tick) {
        ui.toast(tr!("review-no-such-drill"));
    }
    *progress = Progress::Done(review);
}
