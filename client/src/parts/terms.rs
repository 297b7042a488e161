//! The controls that choose the terms of a fight.

use clash_shared::{room::MAX_DELAY_TICKS, ruleset::RulesVersion, units::TICKS_PER_SECOND};

use crate::{
    paint::Look,
    parts::prelude::*,
    settings::{Opponent, RulesChoice},
};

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
    let labelled = RulesChoice::ALL.into_iter().filter_map(|choice| {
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
    ui.number_choice(tr!("options-rounds"), rows.row(), rounds_to_win, &[1, 2, 3], rounds_label);
    ui.number_choice(tr!("options-timer"), rows.row(), seconds, &[30, 60, 99, 0], timer_label);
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

pub fn milliseconds(ticks: u8) -> i32 {
    (i32::from(ticks) * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND
}

pub fn ticks_label(ticks: u8) -> String {
    tr!("options-ticks", ticks = ticks, ms = milliseconds(ticks))
}

pub fn choose_delay(ui: &mut Ui, area: Rect, delay_ticks: &mut Option<u8>) {
    let by_hand = (0..=MAX_DELAY_TICKS).map(|ticks| (Some(ticks), ticks_label(ticks)));
    let delays: Vec<_> =
        [(None, tr!("options-by-ping").into())].into_iter().chain(by_hand).collect();
    ui.choice(tr!("options-input-delay"), area, delay_ticks, &delays);
}

pub fn looks() -> [(Look, &'static str); 2] {
    [(Look::Neon, tr!("settings-neon")), (Look::Ink, tr!("settings-ink"))]
}

pub fn choose_opponent(ui: &mut Ui, area: Rect, chosen: &mut Settings, roster: &Roster) {
    let heroes = roster.lineup(chosen).rules.heroes().iter();
    let fighters: Vec<_> =
        heroes.map(|hero| (Opponent::Chosen(hero.id), text::fighter_in_capitals(hero))).collect();
    let opponents = [&[(Opponent::Rival, tr!("options-rival").into())], &fighters[..]].concat();
    ui.choice(tr!("options-opponent"), area, &mut chosen.opponent, &opponents);
}

/// The menu's line about a mode that is played by the chosen rules.
pub fn with_rules(purpose: &str, settings: &Settings) -> String {
    let is_classic = settings.rules_choice.version() == RulesVersion::CLASSIC;
    if is_classic { format!("{purpose} {}", tr!("menu-classic")) } else { purpose.into() }
}
