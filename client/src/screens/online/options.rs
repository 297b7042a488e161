//! The terms of a room's matches. Either player may change them, and the other must agree again.

use bevy::prelude::*;
use clash_shared::{
    fight::MAX_HP,
    room::{MAX_DELAY_TICKS, MatchOptions},
    ruleset::Ruleset,
    units::TICKS_PER_SECOND,
};

use crate::{
    Frame,
    net::Room,
    screens::{
        Screen, close, on_top,
        options::{
            choose_rounds_and_timer, choose_rules, last_row_count, last_rows, rounds_label,
            timer_label,
        },
    },
    settings::{InputDelay, Settings},
    ui::{ROW_HEIGHT, Ui},
};

pub fn plugin(app: &mut App) {
    let shown = on_top(Screen::RoomOptions).and_then(resource_exists::<Room>);
    app.add_systems(Update, show_options.run_if(shown).in_set(Frame::DrawScreen));
}

/// All of them on one line.
pub fn summary(options: MatchOptions, ping_ms: Option<u16>) -> String {
    let mut parts = if options.rooftop {
        vec!["ROOFTOP, TOGETHER".into(), waves_label(options.waves)]
    } else {
        vec![rounds_label(options.rounds_to_win), timer_label(options.round_seconds)]
    };
    parts.extend((i32::from(options.hp) != MAX_HP).then(|| format!("{} HP", options.hp)));
    parts.extend(is_classic(options).then(|| Ruleset::classic().name.to_uppercase()));
    let delay = milliseconds(options.delay_at(ping_ms));
    parts.push(match (options.delay_ticks, ping_ms) {
        (Some(_), _) => format!("DELAY {delay} ms"),
        (None, Some(_)) => format!("DELAY {delay} ms, BY PING"),
        (None, None) => "DELAY BY PING".into(),
    });
    parts.join("  ·  ")
}

fn is_classic(options: MatchOptions) -> bool {
    options.ruleset() == Ruleset::classic()
}

fn waves_label(waves: u16) -> String {
    match waves {
        0 => "ENDLESS WAVES".into(),
        1 => "ONE WAVE".into(),
        _ => format!("{waves} WAVES"),
    }
}

fn milliseconds(ticks: u8) -> i32 {
    (i32::from(ticks) * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND
}

pub fn choose_delay(ui: &mut Ui, area: Rect, delay_ticks: &mut Option<u8>) {
    let by_hand = (0..=MAX_DELAY_TICKS)
        .map(|ticks| (Some(ticks), format!("{ticks} TICKS, {} ms", milliseconds(ticks))));
    let delays: Vec<_> = [(None, "BY PING".into())].into_iter().chain(by_hand).collect();
    ui.choice("Input delay", area, delay_ticks, &delays);
}

fn show_options(
    mut commands: Commands,
    mut ui: Ui,
    mut room: ResMut<Room>,
    mut settings: ResMut<Settings>,
) {
    let (before, mut chosen) = (room.lobby.options, room.lobby.options);
    let mut rows = ui.list_dialog("MATCH OPTIONS", 470.0, 5 + last_row_count(&ui));
    ui.focus.default_to("Mode");
    ui.choice(
        "Mode",
        rows.top(ROW_HEIGHT),
        &mut chosen.rooftop,
        &[(false, "DUEL"), (true, "ROOFTOP, TOGETHER")],
    );
    if chosen.rooftop {
        ui.number_choice(
            "Waves",
            rows.top(ROW_HEIGHT),
            &mut chosen.waves,
            &[0, 3, 5, 10],
            waves_label,
        );
    } else {
        choose_rounds_and_timer(
            &mut ui,
            &mut rows,
            &mut chosen.rounds_to_win,
            &mut chosen.round_seconds,
        );
    }
    ui.number_choice("Health", rows.top(ROW_HEIGHT), &mut chosen.hp, &[25, 50, 100], |hp| {
        format!("{hp} HP")
    });

    choose_delay(&mut ui, rows.top(ROW_HEIGHT), &mut chosen.delay_ticks);
    if chosen.delay_ticks != before.delay_ticks {
        settings.input_delay = chosen.delay_ticks.map_or(InputDelay::ByPing, InputDelay::Ticks);
    }
    let ([rules, back], was_classic) = (last_rows(&ui, &mut rows), is_classic(before));
    let mut wants_classic = was_classic;
    choose_rules(&mut ui, rules, &mut wants_classic);
    if wants_classic != was_classic {
        chosen.rules =
            if wants_classic { Ruleset::classic() } else { Ruleset::newest() }.id.version;
    }
    if chosen != before {
        room.set_options(chosen);
    }
    if ui.back_button("BACK", back) {
        commands.queue(close);
    }
}
