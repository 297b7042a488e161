//! Asks before something is ended that cannot be brought back.

use bevy::prelude::*;

use super::{Screen, Screens, close, on_top, pause};
use crate::{
    Frame,
    modes::Mode,
    play::{Bout, CurrentFight},
    text::tr,
    theme::{self, prose},
    ui::{Command, ROW_HEIGHT, Tone, Ui, split},
};

pub fn plugin(app: &mut App) {
    let shown = on_top(Screen::Question).and_then(resource_exists::<Question>);
    app.add_systems(Update, show_question.run_if(shown).in_set(Frame::DrawScreen));
}

#[derive(Resource)]
pub struct Question {
    pub title: String,
    pub consequence: &'static str,
    /// The label of the button that goes ahead.
    pub answer: &'static str,
    pub act: Box<dyn FnOnce(&mut World) + Send + Sync>,
}

impl Question {
    pub fn ask(self, world: &mut World) {
        world.insert_resource(self);
        world.resource_mut::<Screens>().open(Screen::Question);
    }
}

/// Whether somebody at this device is in a match or a run that has no result yet.
pub fn is_match_at_stake(world: &World) -> bool {
    let counts = world
        .get_resource::<Mode>()
        .is_some_and(|mode| mode.is_local_contest() || mode.is_online());
    let playing = world.get_resource::<Bout>().zip(world.get_resource::<CurrentFight>());
    counts
        && playing.is_some_and(|(bout, fight)| !bout.is_watched() && bout.result(fight).is_none())
}

/// Does `act` at once, unless a match or a run is at stake.
pub fn ask_before_ending(
    world: &mut World,
    answer: &'static str,
    act: impl FnOnce(&mut World) + Send + Sync + 'static,
) {
    if !is_match_at_stake(world) {
        return act(world);
    }
    let is_run = world.resource::<Bout>().setup.run.is_some();
    let mode = world.resource::<Mode>();
    let (title, consequence) = match (is_run, mode.is_online()) {
        _ if matches!(mode, Mode::Arcade(_)) => {
            (tr!("question-end-match"), tr!("question-stage-kept"))
        }
        (true, true) => (tr!("question-end-run"), tr!("question-ends-for-partner")),
        (true, false) => (tr!("question-end-run"), tr!("question-run-not-kept")),
        (false, true) => (tr!("question-end-match"), tr!("question-forfeit")),
        (false, false) => (tr!("question-end-match"), tr!("question-no-result")),
    };
    Question { title: title.into(), consequence, answer, act: Box::new(act) }.ask(world);
}

fn show_question(
    mut commands: Commands,
    mut ui: Ui,
    question: Res<Question>,
    screens: Res<Screens>,
) {
    let mut rows = ui.titled_dialog(&question.title, vec2(420.0, ROW_HEIGHT + 58.0));
    let [stay, go] = split(rows.bottom(ROW_HEIGHT), 0.5);
    ui.picture.caption(question.consequence, rows.rest(), prose(17.0, theme::TEXT));
    ui.announce(question.consequence);

    let is_over_fight = screens.has_menu_over_fight();
    ui.focus.default_to("stay");
    if ui.button(
        "stay",
        if is_over_fight { tr!("question-keep-playing") } else { tr!("back") },
        stay,
        Tone::Primary,
    ) {
        commands.queue(if is_over_fight { pause::resume } else { close });
    }
    if ui.focus.take(Command::Back) {
        commands.queue(close);
    }
    if ui.button("go", question.answer, go, Tone::Plain) {
        commands.queue(|world: &mut World| {
            close(world);
            if let Some(Question { act, .. }) = world.remove_resource() {
                act(world);
            }
        });
    }
}
