//! The choice of heroes, beside the best runs.

use crate::{
    modes::runs::{BestRuns, RunsPage, show_best_runs},
    parts::prelude::*,
    settings::{Heroes, Opponent},
};

pub struct Options;

impl Screen for Options {
    const NAME: Option<&str> = Some("rooftop_options");
}

#[derive(SystemParam)]
pub struct Runs<'w, 's> {
    best: Res<'w, BestRuns>,
    page: Local<'s, RunsPage>,
}

pub fn show_options(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    Runs { best, mut page }: Runs,
    mut settings: ResMut<Settings>,
    roster: Res<Roster>,
    server: Res<Server>,
) {
    let (step, mut chosen) = (ROW_HEIGHT + ui.gap(), settings.clone());
    let height = 5.0 * step;
    let size = layout.pick([vec2(820.0, height), vec2(720.0, height), vec2(420.0, height + 170.0)]);
    let mut rows = ui.titled_dialog(tr!("options-rooftop"), size);
    let back = rows.bottom(ROW_HEIGHT);
    let [terms, table] = rows.halves(layout.form, 4.0 * step - ui.gap(), 0.52);
    let mut rows = Rows::new(terms, ui.gap());
    ui.focus.default_to(tr!("options-heroes"));
    let heroes = [
        (Heroes::One, tr!("options-one-hero")),
        (Heroes::TwoHere, tr!("options-two-here")),
        (Heroes::TwoOnline, tr!("options-two-online")),
    ];
    ui.choice(
        tr!("options-heroes"),
        rows.row(),
        &mut chosen.heroes,
        &heroes[..2 + usize::from(server.is_there)],
    );
    ui.choice(tr!("settings-look"), rows.row(), &mut chosen.rooftop_look, &looks());
    choose_rules(&mut ui, rows.row(), &mut chosen.rules_choice);
    let Lineup { rules, partner: before, .. } = roster.lineup(&chosen);
    if chosen.heroes == Heroes::TwoHere {
        let (mut partner, heroes) = (before.id, rules.heroes().iter());
        let fighters: Vec<_> =
            heroes.map(|hero| (hero.id, text::fighter_in_capitals(hero))).collect();
        ui.choice(tr!("options-player-2"), rows.row(), &mut partner, &fighters);
        if partner != before.id {
            chosen.partner = Opponent::Chosen(partner);
        }
    }
    show_best_runs(&mut ui, table, rules, &best, chosen.heroes != Heroes::One, &mut page);
    settings.set_if_neq(chosen);
    show_back(&mut commands, &mut ui, back);
}
