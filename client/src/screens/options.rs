//! The terms of a Versus match.

use std::num::NonZeroU8;

use bevy::prelude::*;
use clash_shared::{cpu::Level, ruleset::Ruleset};

use super::{Screen, close, on_top};
use crate::{
    Frame,
    settings::{Opponent, Settings},
    ui::{ROW_HEIGHT, Rows, Ui, split},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_options.run_if(on_top(Screen::Options)).in_set(Frame::DrawScreen));
}

fn show_options(mut commands: Commands, mut ui: Ui, mut settings: ResMut<Settings>) {
    let mut rows = ui.list_dialog("VERSUS OPTIONS", 470.0, 5 + last_row_count(&ui));
    let mut chosen = settings.clone();
    ui.focus.default_to("Opponent");

    let heroes = chosen.rules().heroes().iter();
    let fighters: Vec<_> =
        heroes.map(|hero| (Opponent::Chosen(hero.id), hero.name.to_uppercase())).collect();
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
    let mut rounds = chosen.rounds_to_win.get();
    choose_rounds_and_timer(&mut ui, &mut rows, &mut rounds, &mut chosen.round_seconds);
    chosen.rounds_to_win = NonZeroU8::new(rounds).unwrap_or(NonZeroU8::MIN);
    let [rules, back] = last_rows(&ui, &mut rows);
    choose_rules(&mut ui, rules, &mut chosen.classic_rules);
    settings.set_if_neq(chosen);

    if ui.back_button("BACK", back) {
        commands.queue(close);
    }
}

/// On a phone's side there is no height for the rules and BACK to have a row each.
pub fn last_row_count(ui: &Ui) -> usize {
    if ui.picture.size.y < 500.0 && ui.picture.size.x > ui.picture.size.y { 1 } else { 2 }
}

/// The places for the choice of rules, and for BACK.
pub fn last_rows(ui: &Ui, rows: &mut Rows) -> [Rect; 2] {
    let last = rows.bottom(ROW_HEIGHT);
    if last_row_count(ui) == 1 { split(last, 0.72) } else { [rows.bottom(ROW_HEIGHT), last] }
}

pub fn choose_rules(ui: &mut Ui, area: Rect, is_classic: &mut bool) {
    let [newest, classic] =
        [Ruleset::newest(), Ruleset::classic()].map(|rules| rules.name.to_uppercase());
    ui.choice("Rules", area, is_classic, &[(false, newest), (true, classic)]);
}

pub fn choose_rounds_and_timer(
    ui: &mut Ui,
    rows: &mut Rows,
    rounds_to_win: &mut u8,
    seconds: &mut u16,
) {
    ui.number_choice("Rounds", rows.top(ROW_HEIGHT), rounds_to_win, &[1, 2, 3], rounds_label);
    ui.number_choice("Timer", rows.top(ROW_HEIGHT), seconds, &[30, 60, 99, 0], timer_label);
}

pub fn rounds_label(rounds_to_win: u8) -> String {
    match rounds_to_win {
        1 => "ONE ROUND".into(),
        2 => "FIRST TO TWO".into(),
        3 => "FIRST TO THREE".into(),
        rounds => format!("FIRST TO {rounds}"),
    }
}

pub fn timer_label(seconds: u16) -> String {
    if seconds == 0 { "NO TIMER".into() } else { format!("{seconds} SECONDS") }
}
