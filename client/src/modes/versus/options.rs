//! The terms of a Versus match.

use std::num::NonZeroU8;

use clash_shared::cpu::Level;

use crate::parts::prelude::*;

pub struct Options;

impl Screen for Options {
    const NAME: Option<&str> = Some("options");
}

pub fn plugin(app: &mut App) {
    app.add_screen::<Options, _>(show_options);
}

fn show_options(
    mut commands: Commands,
    mut ui: Ui,
    mut settings: ResMut<Settings>,
    roster: Res<Roster>,
) {
    let mut rows = ui.list_dialog(tr!("options-versus"), 470.0, 5 + last_row_count(&ui));
    let mut chosen = settings.clone();
    ui.focus.default_to(tr!("options-opponent"));

    choose_opponent(&mut ui, rows.row(), &mut chosen, &roster);
    let labels = [tr!("the-cpu"), tr!("options-second-person")];
    ui.either(tr!("options-played-by"), rows.row(), &mut chosen.two_people, labels);
    let levels = Level::ALL.map(|level| (level, text::level(level).to_uppercase()));
    ui.choice(tr!("options-cpu-level"), rows.row(), &mut chosen.cpu_level, &levels);
    let mut rounds = chosen.rounds_to_win.get();
    choose_rounds_and_timer(&mut ui, &mut rows, &mut rounds, &mut chosen.round_seconds);
    chosen.rounds_to_win = NonZeroU8::new(rounds).unwrap_or(NonZeroU8::MIN);
    let [rules, back] = last_rows(&ui, &mut rows);
    choose_rules(&mut ui, rules, &mut chosen.rules_choice);
    settings.set_if_neq(chosen);

    show_back(&mut commands, &mut ui, back);
}
