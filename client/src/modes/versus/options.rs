//! The terms of a Versus match.

use std::num::NonZeroU8;

use bevy::prelude::*;
use clash_shared::{cpu::Level, ruleset::Ruleset};

use crate::{
    Frame,
    screens::{Screen, close, on_top},
    settings::{Opponent, RulesChoice, Settings},
    text::{self, tr},
    ui::{ROW_HEIGHT, Rows, Ui, split},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_options.run_if(on_top(Screen::Options)).in_set(Frame::DrawScreen));
}

fn show_options(mut commands: Commands, mut ui: Ui, mut settings: ResMut<Settings>) {
    let mut rows = ui.list_dialog(tr!("options-versus"), 470.0, 5 + last_row_count(&ui));
    let mut chosen = settings.clone();
    ui.focus.default_to(tr!("options-opponent"));

    let heroes = chosen.rules().heroes().iter();
    let fighters: Vec<_> =
        heroes.map(|hero| (Opponent::Chosen(hero.id), text::fighter_in_capitals(hero))).collect();
    let opponents = [&[(Opponent::Rival, tr!("options-rival").into())], &fighters[..]].concat();
    ui.choice(tr!("options-opponent"), rows.top(ROW_HEIGHT), &mut chosen.opponent, &opponents);
    ui.choice(
        tr!("options-played-by"),
        rows.top(ROW_HEIGHT),
        &mut chosen.two_people,
        &[(false, tr!("the-cpu")), (true, tr!("options-second-person"))],
    );
    let levels = Level::ALL.map(|level| (level, text::level(level).to_uppercase()));
    ui.choice(tr!("options-cpu-level"), rows.top(ROW_HEIGHT), &mut chosen.cpu_level, &levels);
    let mut rounds = chosen.rounds_to_win.get();
    choose_rounds_and_timer(&mut ui, &mut rows, &mut rounds, &mut chosen.round_seconds);
    chosen.rounds_to_win = NonZeroU8::new(rounds).unwrap_or(NonZeroU8::MIN);
    let [rules, back] = last_rows(&ui, &mut rows);
    choose_rules(&mut ui, rules, &mut chosen.rules_choice);
    settings.set_if_neq(chosen);

    if ui.back_button(tr!("back"), back) {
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

pub fn choose_rules(ui: &mut Ui, area: Rect, chosen: &mut RulesChoice) {
    let labelled = RulesChoice::all().filter_map(|choice| {
        Some((choice, text::of_rules(&Ruleset::built_in(choice.version())?.name).to_uppercase()))
    });
    ui.choice(tr!("options-rules"), area, chosen, &Vec::from_iter(labelled));
}

pub fn choose_rounds_and_timer(
    ui: &mut Ui,
    rows: &mut Rows,
    rounds_to_win: &mut u8,
    seconds: &mut u16,
) {
    ui.number_choice(
        tr!("options-rounds"),
        rows.top(ROW_HEIGHT),
        rounds_to_win,
        &[1, 2, 3],
        rounds_label,
    );
    ui.number_choice(
        tr!("options-timer"),
        rows.top(ROW_HEIGHT),
        seconds,
        &[30, 60, 99, 0],
        timer_label,
    );
}

pub fn rounds_label(rounds_to_win: u8) -> String {
    match rounds_to_win {
        1 => tr!("options-one-round").into(),
        2 => tr!("options-first-to-two").into(),
        3 => tr!("options-first-to-three").into(),
        rounds => tr!("options-first-to", rounds = rounds),
    }
}

pub fn timer_label(seconds: u16) -> String {
    if seconds == 0 {
        tr!("options-no-timer").into()
    } else {
        tr!("options-seconds", seconds = seconds)
    }
}
