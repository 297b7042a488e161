//! The terms of a Versus match.

use std::num::NonZeroU8;

use bevy::prelude::*;
use clash_shared::{cpu::Level, roster::Fighter};

use super::{Screen, go_to};
use crate::{
    Frame,
    settings::{Opponent, Settings},
    ui::{ROW_HEIGHT, Ui},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_options.run_if(in_state(Screen::Options)).in_set(Frame::DrawScreen),
    );
}

fn show_options(mut commands: Commands, mut ui: Ui, mut settings: ResMut<Settings>) {
    let mut rows = ui.list_dialog("VERSUS OPTIONS", 470.0, 6);
    let mut chosen = settings.clone();
    ui.focus.default_to("Opponent");

    let fighters =
        Fighter::ALL.map(|fighter| (Opponent::Chosen(fighter), fighter.to_string().to_uppercase()));
    let opponents = [&[(Opponent::Rival, "NEXT IN THE RING".into())], &fighters[..]].concat();
    ui.choice("Opponent", rows.top(ROW_HEIGHT), &mut chosen.opponent, &opponents);
    ui.choice(
        "Played by",
        rows.top(ROW_HEIGHT),
        &mut chosen.two_people,
        &[(false, "THE CPU"), (true, "A SECOND PERSON")],
    );
    let levels = Level::ALL.map(|level| (level, level.to_string().to_uppercase()));
    ui.choice("CPU level", rows.top(ROW_HEIGHT), &mut chosen.cpu_level, &levels);
    let rounds = [(0, "ONE ROUND"), (1, "FIRST TO TWO"), (2, "FIRST TO THREE")];
    let rounds = rounds.map(|(more, label)| (NonZeroU8::MIN.saturating_add(more), label));
    ui.choice("Rounds", rows.top(ROW_HEIGHT), &mut chosen.rounds_to_win, &rounds);
    let timers = [(30, "30 SECONDS"), (60, "60 SECONDS"), (99, "99 SECONDS"), (0, "NO TIMER")];
    ui.choice("Timer", rows.top(ROW_HEIGHT), &mut chosen.round_seconds, &timers);
    settings.set_if_neq(chosen);

    if ui.back_button("BACK", rows.top(ROW_HEIGHT)) {
        commands.queue(go_to(Screen::Menu));
    }
}
