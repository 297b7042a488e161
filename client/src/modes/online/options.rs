//! The terms of a room's matches. After a change, the players must be ready again.

use clash_shared::{fight::MAX_HP, room::MatchOptions, ruleset::RulesVersion};

use crate::{parts::prelude::*, settings::InputDelay};

pub fn plugin(app: &mut App) {
    app.add_screen::<RoomOptions, _>(show_options);
}

pub struct RoomOptions;

impl Screen for RoomOptions {
    const NAME: Option<&str> = Some("room_options");
}

/// All of them on one line.
pub fn summary(options: MatchOptions, ping_ms: Option<u16>) -> String {
    let mut parts = if options.rooftop {
        vec![tr!("options-rooftop-together").into(), waves_label(options.waves)]
    } else {
        vec![rounds_label(options.rounds_to_win), timer_label(options.round_seconds)]
    };
    parts.extend((i32::from(options.hp) != MAX_HP).then(|| tr!("hp", hp = options.hp)));
    let is_classic = options.rules_version == RulesVersion::CLASSIC;
    parts.extend(is_classic.then(|| rules_label(options.ruleset())));
    parts.extend(options.packs.then(|| tr!("packs-allowed").into()));
    let delay = milliseconds(options.delay_at(ping_ms));
    parts.push(match (options.delay_ticks, ping_ms) {
        (Some(_), _) => tr!("options-delay-fixed", ms = delay),
        (None, Some(_)) => tr!("options-delay-measured", ms = delay),
        (None, None) => tr!("options-delay-by-ping").into(),
    });
    parts.join("  ·  ")
}

fn rules_label(rules: &Ruleset) -> String {
    text::of_rules(&rules.name).to_uppercase()
}

fn waves_label(waves: u16) -> String {
    match waves {
        0 => tr!("options-endless").into(),
        _ => tr!("options-wave-count", waves = waves),
    }
}

/// Allowing packs is one more choice of rules.
fn choose_room_rules(ui: &mut Ui, area: Rect, options: &mut MatchOptions) {
    let versions = Ruleset::offered_versions().into_iter().filter_map(Ruleset::built_in);
    let mut choices =
        Vec::from_iter(versions.map(|rules| ((rules.id.version, false), rules_label(rules))));
    choices.push(((Ruleset::newest_version(), true), tr!("packs-allowed").into()));
    let mut chosen = (options.rules_version, options.packs);
    ui.choice(tr!("options-rules"), area, &mut chosen, &choices);
    (options.rules_version, options.packs) = chosen;
}

fn show_options(
    mut commands: Commands,
    mut ui: Ui,
    mut room: ResMut<Room>,
    mut settings: ResMut<Settings>,
) {
    let Some(before) = room.options() else { return commands.queue(close) };
    let mut chosen = before;
    let mut rows = ui.list_dialog(tr!("options-match"), 470.0, 5 + last_row_count(&ui));
    ui.focus.default_to(tr!("options-mode"));
    let labels = [tr!("options-duel"), tr!("options-rooftop-together")];
    ui.either(tr!("options-mode"), rows.row(), &mut chosen.rooftop, labels);
    if chosen.rooftop {
        let usual = [0, 3, 5, 10];
        ui.number_choice(tr!("options-waves"), rows.row(), &mut chosen.waves, &usual, waves_label);
    } else {
        choose_rounds_and_timer(
            &mut ui,
            &mut rows,
            &mut chosen.rounds_to_win,
            &mut chosen.round_seconds,
        );
    }
    ui.number_choice(tr!("options-health"), rows.row(), &mut chosen.hp, &[25, 50, 100], |hp| {
        tr!("hp", hp = hp)
    });

    choose_delay(&mut ui, rows.row(), &mut chosen.delay_ticks);
    if chosen.delay_ticks != before.delay_ticks {
        settings.input_delay = chosen.delay_ticks.map_or(InputDelay::ByPing, InputDelay::Ticks);
    }
    let [rules, back] = last_rows(&ui, &mut rows);
    choose_room_rules(&mut ui, rules, &mut chosen);
    if chosen != before {
        room.set_options(chosen);
    }
    show_back(&mut commands, &mut ui, back);
}
