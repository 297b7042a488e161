//! The sheet of Training's tools.

use bevy::prelude::*;
use clash_shared::{
    cpu::Level,
    room::MAX_DELAY_TICKS,
    ruleset::{Command as MoveCommand, Fighter, Ruleset, Situation},
    training::{Guarding, Playback, Reply, SLOTS, Stance},
    units::TICKS_PER_SECOND,
};

use crate::{
    modes::Mode,
    modes::training::{self, Course, LESSON_KEY, Options, Start, TrainingRoom, progress_key},
    paint::columns,
    play::Clock,
    screens::{
        Action, close,
        options::choose_rules,
        study::{choose_overlays, time::SPEEDS},
    },
    settings::{Overlays, Settings},
    ui::{Command, Sheet, Tone, Tool, Ui},
};

const BOXES_REMARK: &str = "Hitboxes are filled, hurtboxes outlined, pushboxes corners.";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Dummy,
    Replies,
    Record,
    Display,
    Room,
    Trials,
}

pub fn show_tools(
    mut commands: Commands,
    mut ui: Ui,
    mut settings: ResMut<Settings>,
    mut mode: ResMut<Mode>,
    mut clock: ResMut<Clock>,
    mut overlays: ResMut<Overlays>,
    mut tab: Local<Tab>,
) {
    let (commands, ui) = (&mut commands, &mut ui);
    let Some(room) = mode.training_mut() else { return };
    let tabs = [
        (Tab::Dummy, "DUMMY"),
        (Tab::Replies, "REPLIES"),
        (Tab::Record, "RECORD"),
        (Tab::Display, "DISPLAY"),
        (Tab::Room, "ROOM"),
        (Tab::Trials, "TRIALS"),
    ];
    let mut sheet = ui.sheet("TRAINING TOOLS", &mut *tab, &tabs);
    let acted = match *tab {
        Tab::Dummy => show_dummy(commands, ui, &mut sheet, settings.rules(), &mut room.options),
        Tab::Replies => {
            let enemy = settings
                .rules()
                .enemies()
                .iter()
                .find(|enemy| Some(enemy.id) == room.options.enemy);
            show_replies(ui, &mut sheet, enemy.unwrap_or(settings.opponent()), &mut room.options)
        }
        Tab::Record => show_record(ui, &mut sheet, room),
        Tab::Display => {
            choose_overlays(ui, &mut sheet, &mut overlays);
            ui.switch("Quick bar", sheet.cell(), &mut overlays.quick_bar);
            sheet.remark =
                Some(format!("{}{BOXES_REMARK}", ui.if_on_keys("Keys: T tools, B boxes. ")));
            false
        }
        Tab::Room => {
            let (acted, mut is_classic) =
                (show_room(commands, ui, &mut sheet, room, &mut clock), settings.classic_rules);
            // Other rules begin the room afresh, which would lose a recording that is under way.
            if !room.is_recording() {
                choose_rules(ui, sheet.cell(), &mut is_classic);
            }
            if is_classic != settings.classic_rules {
                settings.classic_rules = is_classic;
                ui.toast(format!("Every mode now has the {} rules.", settings.rules().name));
                commands.queue(training::enter);
            }
            acted
        }
        Tab::Trials => show_trials(commands, ui, &mut sheet, &settings),
    };
    if sheet.finish(ui, None) || acted || ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(close);
    }
}

pub fn seconds(ticks: usize) -> String {
    format!("{:.1} s", ticks as f32 / TICKS_PER_SECOND as f32)
}

/// This and the other tabs say whether something was begun that the sheet should make way for.
fn show_dummy(
    commands: &mut Commands,
    ui: &mut Ui,
    sheet: &mut Sheet,
    rules: &Ruleset,
    options: &mut Options,
) -> bool {
    let behaviour = &mut options.behaviour;
    let stances = [(Stance::Stand, "STAND"), (Stance::Crouch, "CROUCH"), (Stance::Jump, "JUMP")];
    let stances = stances.map(|(stance, label)| ((stance, None), label.into()));
    let cpus = Level::ALL
        .map(|level| ((Stance::Stand, Some(level)), format!("CPU, {level}").to_uppercase()));
    let mut action = (behaviour.stance, options.cpu);
    ui.choice("Action", sheet.cell(), &mut action, &[&stances[..], &cpus].concat());
    (behaviour.stance, options.cpu) = action;

    let guards = [
        (Guarding::Never, "NEVER"),
        (Guarding::Always, "ALWAYS"),
        (Guarding::AfterFirstHit, "AFTER THE FIRST HIT"),
        (Guarding::AtRandom, "AT RANDOM"),
    ];
    ui.choice("Block", sheet.cell(), &mut behaviour.guarding, &guards);
    let stagger = |percent| {
        if percent == 0 { "NORMAL".into() } else { format!("{percent}% AT LEAST") }
    };
    ui.number_choice(
        "Stagger",
        sheet.cell(),
        &mut options.stagger,
        &[0, 25, 50, 100, 150, 200, 300],
        stagger,
    );
    ui.choice(
        "Mana",
        sheet.cell(),
        &mut options.keeps_mana_spent,
        &[(false, "REFILLS"), (true, "AS IN A MATCH")],
    );
    let enemies: Vec<_> =
        rules.enemies().iter().map(|enemy| (Some(enemy.id), enemy.name.to_uppercase())).collect();
    let before = options.enemy;
    ui.choice(
        "Dummy",
        sheet.cell(),
        &mut options.enemy,
        &[&[(None, "A FIGHTER".into())], &enemies[..]].concat(),
    );
    sheet.remark = rules
        .enemies()
        .iter()
        .find(|enemy| Some(enemy.id) == options.enemy)
        .map(|enemy| format!("{} As a CPU, it attacks.", enemy.plays_as));
    if options.enemy != before {
        commands.queue(training::reset);
    }
    false
}

/// What this dummy cannot do is not offered.
fn show_replies(ui: &mut Ui, sheet: &mut Sheet, fighter: &Fighter, options: &mut Options) -> bool {
    let behaviour = &mut options.behaviour;
    let replies = [
        (Reply::Nothing, "NOTHING"),
        (Reply::Attack(MoveCommand::PUNCH), "PUNCH"),
        (Reply::Attack(MoveCommand::KICK), "KICK"),
        (Reply::Attack(MoveCommand::SPECIAL), "SPECIAL"),
        (Reply::Attack(MoveCommand::KICK.during(Situation::CROUCH)), "SWEEP"),
        (Reply::Attack(MoveCommand::HEAVY.during(Situation::CROUCH)), "LAUNCHER"),
        (Reply::Attack(MoveCommand::THROW), "THROW"),
        (Reply::Attack(MoveCommand::REVERSAL), "REVERSAL"),
        (Reply::Attack(MoveCommand::SIGNATURE), "AWAY + SPECIAL"),
        (Reply::Jump, "JUMP"),
        (Reply::DashAway, "DASH AWAY"),
    ];
    let replies: Vec<_> =
        replies.into_iter().filter(|(reply, _)| reply.is_possible_for(fighter)).collect();
    ui.choice("After blocking", sheet.cell(), &mut behaviour.after_blocking, &replies);
    ui.choice("After getting up", sheet.cell(), &mut behaviour.after_getting_up, &replies);
    if fighter.move_with(MoveCommand::THROW).is_some() {
        ui.switch("Escapes throws", sheet.cell(), &mut behaviour.escapes_throws);
        ui.switch("Bursts", sheet.cell(), &mut behaviour.bursts);
        ui.switch("Counter-hits", sheet.cell(), &mut options.is_countered);
        sheet.remark = Some(
            "It bursts on a combo's second hit. With counter-hits on, every opening is one.".into(),
        );
    }
    false
}

fn show_record(ui: &mut Ui, sheet: &mut Sheet, room: &mut TrainingRoom) -> bool {
    let recordings = &mut room.recordings;
    let slots: [_; SLOTS] = std::array::from_fn(|slot| match recordings.ticks_in(slot) {
        0 => (slot, format!("{}: EMPTY", slot + 1)),
        ticks => (slot, format!("{}: {}", slot + 1, seconds(ticks))),
    });
    ui.choice("Slot", sheet.cell(), &mut recordings.chosen, &slots);
    let playbacks = [
        (Playback::Off, "OFF"),
        (Playback::Loop, "LOOP THIS SLOT"),
        (Playback::AtRandom, "ANY, AT RANDOM"),
    ];
    ui.choice("Playback", sheet.cell(), &mut recordings.playback, &playbacks);
    let label = if room.is_recording() { "STOP RECORDING" } else { "RECORD THIS SLOT" };
    let toggled = ui.button("record", label, sheet.cell(), Tone::Primary);
    if toggled {
        room.course = None;
        room.toggle_recording();
    }
    if ui.button("clear", "CLEAR THIS SLOT", sheet.cell(), Tone::Plain) {
        room.recordings.clear_chosen();
    }
    let key = ui.if_on_keys(" Key 7 starts and stops.");
    sheet.remark =
        Some(format!("Your buttons move the dummy, for up to 20 s from the first.{key}"));
    toggled
}

fn show_room(
    commands: &mut Commands,
    ui: &mut Ui,
    sheet: &mut Sheet,
    room: &mut TrainingRoom,
    clock: &mut Clock,
) -> bool {
    let mut acted = false;
    let starts = [
        (Start::Left, "LEFT"),
        (Start::Middle, "CENTRE"),
        (Start::Right, "RIGHT"),
        (Start::Apart, "APART"),
    ];
    for (area, (start, label)) in columns(sheet.cell(), starts.len(), 6.0).zip(starts) {
        if ui.button(label, label, area, Tone::selected_if(start == room.options.start)) {
            (room.options.start, acted) = (start, true);
            commands.queue(training::reset);
        }
    }
    let states: [(_, Action); 2] =
        [("SAVE STATE", training::save_state), ("LOAD STATE", training::load_state)];
    let offered = if room.has_saved_state() { 2 } else { 1 };
    for (area, (label, act)) in columns(sheet.cell(), offered, 6.0).zip(states) {
        if ui.button(label, label, area, Tone::Plain) {
            commands.queue(act);
            acted = true;
        }
    }
    let options = &mut room.options;
    ui.choice(
        "Sides at a reset",
        sheet.cell(),
        &mut options.sides_swapped,
        &[(false, "AS USUAL"), (true, "SWAPPED")],
    );
    ui.choice("Speed", sheet.cell(), &mut clock.speed, &SPEEDS);
    ui.switch("Pause and step", sheet.cell(), &mut clock.frozen);
    let ticks = |ticks: u8| {
        if ticks == 0 {
            "NONE".into()
        } else {
            format!("{ticks} TICKS, {} ms", u32::from(ticks) * 25 / 3)
        }
    };
    ui.number_choice(
        "Input delay",
        sheet.cell(),
        &mut options.delay_ticks,
        &(0..=MAX_DELAY_TICKS).collect::<Vec<_>>(),
        ticks,
    );
    ui.number_choice(
        "Rollback",
        sheet.cell(),
        &mut options.rollback_ticks,
        &[0, 2, 4, 6, 8, 12, 16, 24],
        ticks,
    );
    let keys = "Keys: 1 2 3 reset, 5 save, 6 load, F pause, comma and period step, minus speed.";
    sheet.remark = Some(ui.if_on_keys(keys).into());
    acted
}

fn show_trials(
    commands: &mut Commands,
    ui: &mut Ui,
    sheet: &mut Sheet,
    settings: &Settings,
) -> bool {
    let (rules, fighter) = (settings.rules(), settings.fighter());
    let trials =
        fighter.trials.iter().map(|trial| (&*trial.name, progress_key(rules, trial), Some(trial)));
    let (mut acted, mut done_count) = (false, 0);
    for (name, key, trial) in [("First lesson", LESSON_KEY.into(), None)].into_iter().chain(trials)
    {
        let is_done = settings.has_completed(&key);
        done_count += usize::from(is_done);
        let label = name.to_uppercase() + if is_done { "  ·  DONE" } else { "" };
        if ui.button(name, &label, sheet.cell(), Tone::selected_if(is_done)) {
            let course =
                trial.map_or(Course::Lesson(0), |trial| Course::trial(rules, trial, false));
            commands.queue(move |world: &mut World| training::begin_course(world, Some(course)));
            acted = true;
        }
    }
    sheet.remark = Some(format!(
        "{done_count} of {} done with the {fighter}. In a trial, DEMO{} shows how.",
        fighter.trials.len() + 1,
        ui.if_on_keys(" or key 7")
    ));
    acted
}
