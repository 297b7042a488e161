//! How the room is run, which is up to its host, and the two choices that are each player's own.

use std::sync::Arc;

use clash_shared::room::{HostCommand, HouseRules, Rotation};

use super::{GAP, TabView, ask_then, key_link::KeyLinkScreen};
use crate::parts::prelude::*;

pub(super) fn show(view: &mut TabView, settings: &mut Settings) {
    let column_count = if view.area.width() > view.area.height() { 2 } else { 1 };
    let mut rows = Rows::new(view.area, GAP);
    let controls = rows.top((8 / column_count) as f32 * (ROW_HEIGHT + GAP) - GAP);
    let cells = columns(controls, column_count, 2.0 * GAP).flat_map(|column| {
        let mut rows = Rows::new(column, GAP);
        (0..8 / column_count).map(move |_| rows.row())
    });
    let cells: Vec<_> = cells.collect();

    let (roster, is_host) = (view.room.night.roster.clone(), view.room.is_host());
    let (mut rules, mut is_locked) = (roster.house_rules, roster.is_locked);
    view.ui.faded(if is_host { 1.0 } else { 0.6 }, |ui| {
        let rotations = [
            (Rotation::WinnerStays, tr!("night-winner-stays")),
            (Rotation::TakeTurns, tr!("night-take-turns")),
        ];
        ui.choice(tr!("night-queue"), cells[0], &mut rules.rotation, &rotations);
        choose_sets_and_tables(ui, [cells[1], cells[2]], &mut rules);
        ui.number_choice(
            tr!("night-ready-timer"),
            cells[3],
            &mut rules.ready_seconds,
            &[15, 30, 45, 60, 120, 300],
            |seconds| tr!("options-seconds", seconds = seconds),
        );
    });
    let is_owner = view.room.is_owner();
    view.ui.faded(if is_owner { 1.0 } else { 0.6 }, |ui| {
        ui.switch(tr!("night-locked"), cells[4], &mut is_locked);
    });
    set_rules(view, rules);
    if is_locked != roster.is_locked && is_owner {
        view.room.command(HostCommand::Lock(is_locked));
    }
    view.ui.switch(tr!("night-show-emotes"), cells[5], &mut settings.show_emotes);
    if view.ui.button("key", tr!("night-move-device"), cells[6], Tone::Plain) {
        view.commands.queue(opening(KeyLinkScreen));
    }
    if is_owner && view.ui.button("erase", tr!("night-erase-record"), cells[7], Tone::Plain) {
        let words = [tr!("night-erase-title"), tr!("night-erase-consequence"), tr!("night-erase")];
        view.commands.queue(ask_then(HostCommand::Erase, words));
    }
    let remark = match roster.host.filter(|_| !is_host) {
        Some(host) => tr!("night-host-decides", name = view.room.name_of(host)),
        None if is_owner => tr!("night-rules-remark").into(),
        None => tr!("night-stand-in-remark").into(),
    };
    view.ui.picture.caption(&remark, rows.rest(), prose(15.0, theme::MUTED));
}

pub fn choose_sets_and_tables(ui: &mut Ui, [sets, tables]: [Rect; 2], rules: &mut HouseRules) {
    ui.number_choice(tr!("night-set"), sets, &mut rules.first_to, &[1, 2, 3, 5, 10], |wins| {
        if wins == 1 { tr!("night-one-match").into() } else { tr!("night-first-to", wins = wins) }
    });
    let counts: Vec<_> = HouseRules::TABLES.collect();
    ui.number_choice(tr!("night-table-count"), tables, &mut rules.tables, &counts, |count| {
        count.to_string()
    });
}

pub(super) fn set_rules(view: &mut TabView, rules: HouseRules) {
    if rules != view.room.night.roster.house_rules
        && view.room.is_host()
        && view.room.is_connected()
    {
        // The change is shown before the server confirms it, so that a quick second press builds on
        // the first.
        Arc::make_mut(&mut view.room.night.roster).house_rules = rules;
        view.room.command(HostCommand::Rules(rules));
    }
}
