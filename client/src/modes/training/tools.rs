//! The sheet of Training's tools.

use std::any::Any;

use clash_shared::{
    cpu::Level,
    room::MAX_DELAY_TICKS,
    ruleset::{Command as MoveCommand, Situation},
    training::{Behaviour, Guarding, Playback, Reply, SLOTS, Stance},
    units::TICKS_PER_SECOND,
};

use super::{
    Options, Start, TrainingRoom,
    course::{Course, progress_key},
};
use crate::{
    parts::{
        prelude::*,
        study::{choose_overlays, time::SPEEDS},
    },
    play::{Clock, Driver},
    settings::Overlays,
};

const COURSE_IDS: [&str; 8] =
    ["lesson", "trial 1", "trial 2", "trial 3", "trial 4", "trial 5", "trial 6", "trial 7"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Dummy,
    Replies,
    Record,
    Display,
    Room,
    Trials,
}

pub fn plugin(app: &mut App) {
    app.add_screen::<Tools, _>(show_tools).add_screen::<Partner, _>(choose_partner);
}

pub struct Tools;

impl Screen for Tools {}

/// The menu's OPTIONS: who the dummy is, and by which rules.
pub struct Partner;

impl Screen for Partner {
    const NAME: Option<&str> = Some("options");
}

fn choose_partner(
    mut commands: Commands,
    mut ui: Ui,
    mut settings: ResMut<Settings>,
    roster: Res<Roster>,
) {
    let (mut rows, mut chosen) = (ui.list_dialog(tr!("menu-training"), 470.0, 3), settings.clone());
    ui.focus.default_to(tr!("options-opponent"));
    choose_opponent(&mut ui, rows.row(), &mut chosen, &roster);
    choose_rules(&mut ui, rows.row(), &mut chosen.rules_choice);
    settings.set_if_neq(chosen);
    show_back(&mut commands, &mut ui, rows.row());
}

fn show_tools(
    mut commands: Commands,
    mut ui: Ui,
    mut settings: ResMut<Settings>,
    roster: Res<Roster>,
    mut bout: ResMut<Bout>,
    mut overlays: ResMut<Overlays>,
    mut tab: Local<Tab>,
) {
    let (commands, ui) = (&mut commands, &mut ui);
    let Bout { mode, driver: Driver::Offline(offline), .. } = &mut *bout else { return };
    let Some(room) = (&mut **mode as &mut dyn Any).downcast_mut::<TrainingRoom>() else { return };
    let tabs = [
        (Tab::Dummy, tr!("training-dummy-tab")),
        (Tab::Replies, tr!("training-replies")),
        (Tab::Record, tr!("training-record")),
        (Tab::Display, tr!("training-display")),
        (Tab::Room, tr!("training-room")),
        (Tab::Trials, tr!("training-trials")),
    ];
    let mut sheet = ui.sheet(tr!("training-tools"), &mut *tab, &tabs);
    let lineup = roster.lineup(&settings);
    let acted = match *tab {
        Tab::Dummy => show_dummy(commands, ui, &mut sheet, lineup.rules, &mut room.options),
        Tab::Replies => {
            let enemy =
                lineup.rules.enemies().iter().find(|enemy| Some(enemy.id) == room.options.enemy);
            show_replies(ui, &mut sheet, enemy.unwrap_or(lineup.opponent), &mut room.options)
        }
        Tab::Record => show_record(ui, &mut sheet, room),
        Tab::Display => {
            choose_overlays(ui, &mut sheet, &mut overlays);
            ui.switch(tr!("training-quick-bar"), sheet.cell(), &mut overlays.quick_bar);
            sheet.remark =
                Some(with_keys(ui, tr!("training-boxes-remark"), tr!("training-display-keys")));
            false
        }
        Tab::Room => {
            let acted = show_room(commands, ui, &mut sheet, room, &mut offline.clock);
            let mut rules_choice = settings.rules_choice;
            // Other rules begin the room afresh, which would lose a recording that is under way.
            if !room.is_recording() {
                choose_rules(ui, sheet.cell(), &mut rules_choice);
            }
            if rules_choice != settings.rules_choice {
                settings.rules_choice = rules_choice;
                ui.toast(tr!(
                    "training-rules-changed",
                    rules = text::of_rules(&roster.lineup(&settings).rules.name)
                ));
                commands.queue(super::enter);
            }
            acted
        }
        Tab::Trials => show_trials(commands, ui, &mut sheet, &settings, lineup),
    };
    if sheet.finish(ui, None) || acted || ui.focus.take(Command::Tool(Tool::Tools)) {
        commands.queue(close);
    }
}

/// Keys are named only to somebody who is using a keyboard.
fn with_keys(ui: &Ui, remark: &str, keys: &str) -> String {
    if ui.is_on_keys() { format!("{remark} {keys}") } else { remark.into() }
}

pub fn seconds(ticks: usize) -> String {
    format!("{:.1} s", ticks as f32 / TICKS_PER_SECOND as f32)
}

/// Like the other tabs, this returns whether the player began something that should close the
/// sheet.
fn show_dummy(
    commands: &mut Commands,
    ui: &mut Ui,
    sheet: &mut Sheet,
    rules: &Ruleset,
    options: &mut Options,
) -> bool {
    let behaviour = &mut options.behaviour;
    let stances = [
        (Stance::Stand, tr!("training-stand")),
        (Stance::Crouch, tr!("training-crouch")),
        (Stance::Jump, tr!("training-jump")),
    ];
    let stances = stances.map(|(stance, label)| ((stance, None), label.into()));
    let cpus = Level::ALL.map(|level| {
        (
            (Stance::Stand, Some(level)),
            format!("{}, {}", tr!("cpu"), text::level(level)).to_uppercase(),
        )
    });
    let mut action = (behaviour.stance, options.cpu);
    ui.choice(tr!("training-action"), sheet.cell(), &mut action, &[&stances[..], &cpus].concat());
    (behaviour.stance, options.cpu) = action;

    let guards = [
        (Guarding::Never, tr!("training-never")),
        (Guarding::Always, tr!("training-always")),
        (Guarding::AfterFirstHit, tr!("training-after-first-hit")),
        (Guarding::AtRandom, tr!("training-at-random")),
    ];
    ui.choice(tr!("help-block"), sheet.cell(), &mut behaviour.guarding, &guards);
    let stagger = |percent| {
        if percent == 0 {
            tr!("training-normal").into()
        } else {
            tr!("training-at-least", percent = percent)
        }
    };
    let usual = [0, 25, 50, 100, 150, 200, 300];
    ui.number_choice(tr!("training-stagger"), sheet.cell(), &mut options.stagger, &usual, stagger);
    let labels = [tr!("training-refills"), tr!("training-as-in-match")];
    ui.either(tr!("training-mana"), sheet.cell(), &mut options.keeps_mana_spent, labels);
    let enemies = rules.enemies().iter();
    let mut dummies = vec![(None, tr!("training-a-fighter").into())];
    dummies.extend(enemies.map(|enemy| (Some(enemy.id), text::fighter_in_capitals(enemy))));
    let before = options.enemy;
    ui.choice(tr!("training-dummy"), sheet.cell(), &mut options.enemy, &dummies);
    sheet.remark =
        rules.enemies().iter().find(|enemy| Some(enemy.id) == options.enemy).map(|enemy| {
            format!("{} {}", text::of_rules(&enemy.plays_as), tr!("training-enemy-attacks"))
        });
    if options.enemy != before {
        commands.queue(super::reset);
    }
    false
}

/// What this dummy cannot do is not offered.
fn show_replies(ui: &mut Ui, sheet: &mut Sheet, fighter: &Fighter, options: &mut Options) -> bool {
    let behaviour = &mut options.behaviour;
    let replies = [
        (Reply::Nothing, tr!("training-nothing")),
        (Reply::Attack(MoveCommand::PUNCH), tr!("training-punch")),
        (Reply::Attack(MoveCommand::KICK), tr!("training-kick")),
        (Reply::Attack(MoveCommand::SPECIAL), tr!("training-special")),
        (Reply::Attack(MoveCommand::KICK.during(Situation::CROUCH)), tr!("training-sweep")),
        (Reply::Attack(MoveCommand::HEAVY.during(Situation::CROUCH)), tr!("training-launcher")),
        (Reply::Attack(MoveCommand::THROW), tr!("call-throw")),
        (Reply::Attack(MoveCommand::REVERSAL), tr!("hud-reversal")),
        (Reply::Attack(MoveCommand::SIGNATURE), tr!("training-signature")),
        (Reply::Jump, tr!("training-jump")),
        (Reply::DashAway, tr!("training-dash-away")),
    ];
    let replies: Vec<_> =
        replies.into_iter().filter(|(reply, _)| reply.is_possible_for(fighter)).collect();
    let Behaviour { after_blocking, after_getting_up, .. } = behaviour;
    ui.choice(tr!("training-after-blocking"), sheet.cell(), after_blocking, &replies);
    ui.choice(tr!("training-after-getting-up"), sheet.cell(), after_getting_up, &replies);
    if fighter.move_with(MoveCommand::THROW).is_some() {
        ui.switch(tr!("training-escapes-throws"), sheet.cell(), &mut behaviour.escapes_throws);
        ui.switch(tr!("training-bursts"), sheet.cell(), &mut behaviour.bursts);
        ui.switch(tr!("training-counter-hits"), sheet.cell(), &mut options.is_countered);
        sheet.remark = Some(tr!("training-replies-remark").into());
    }
    false
}

fn show_record(ui: &mut Ui, sheet: &mut Sheet, room: &mut TrainingRoom) -> bool {
    let recordings = &mut room.recordings;
    let slots: [_; SLOTS] = std::array::from_fn(|slot| match recordings.ticks_in(slot) {
        0 => (slot, tr!("training-slot-empty", slot = slot + 1)),
        ticks => (slot, format!("{}: {}", slot + 1, seconds(ticks))),
    });
    ui.choice(tr!("training-slot"), sheet.cell(), &mut recordings.chosen, &slots);
    let playbacks = [
        (Playback::Off, tr!("off")),
        (Playback::Loop, tr!("training-loop")),
        (Playback::AtRandom, tr!("training-any-slot")),
    ];
    ui.choice(tr!("training-playback"), sheet.cell(), &mut recordings.playback, &playbacks);
    let label = if room.is_recording() {
        tr!("training-stop-recording")
    } else {
        tr!("training-record-slot")
    };
    let toggled = ui.button("record", label, sheet.cell(), Tone::Primary);
    if toggled {
        room.course = None;
        room.toggle_recording();
    }
    if ui.button("clear", tr!("training-clear-slot"), sheet.cell(), Tone::Plain) {
        room.recordings.clear_chosen();
    }
    sheet.remark = Some(with_keys(ui, tr!("training-record-remark"), tr!("training-record-key")));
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
        (Start::Left, tr!("training-left")),
        (Start::Middle, tr!("training-centre")),
        (Start::Right, tr!("training-right")),
        (Start::Apart, tr!("training-apart")),
    ];
    for (area, (start, label)) in columns(sheet.cell(), starts.len(), 6.0).zip(starts) {
        if ui.button(label, label, area, Tone::selected_if(start == room.options.start)) {
            (room.options.start, acted) = (start, true);
            commands.queue(super::reset);
        }
    }
    let states: [(_, fn(&mut World)); 2] = [
        (tr!("training-save-state"), super::save_state),
        (tr!("training-load-state"), super::load_state),
    ];
    let offered = if room.has_saved_state() { 2 } else { 1 };
    for (area, (label, act)) in columns(sheet.cell(), offered, 6.0).zip(states) {
        if ui.button(label, label, area, Tone::Plain) {
            commands.queue(act);
            acted = true;
        }
    }
    let options = &mut room.options;
    let labels = [tr!("training-as-usual"), tr!("training-swapped")];
    ui.either(tr!("training-sides"), sheet.cell(), &mut options.sides_swapped, labels);
    ui.choice(tr!("training-speed"), sheet.cell(), &mut clock.speed, &SPEEDS);
    ui.switch(tr!("training-pause-and-step"), sheet.cell(), &mut clock.frozen);
    let ticks = |ticks: u8| {
        if ticks == 0 { tr!("training-none").into() } else { ticks_label(ticks) }
    };
    let Options { delay_ticks, rollback_ticks, .. } = options;
    let delays = Vec::from_iter(0..=MAX_DELAY_TICKS);
    ui.number_choice(tr!("options-input-delay"), sheet.cell(), delay_ticks, &delays, ticks);
    let rollbacks = [0, 2, 4, 6, 8, 12, 16, 24];
    ui.number_choice(tr!("training-rollback"), sheet.cell(), rollback_ticks, &rollbacks, ticks);
    let keys = tr!("training-room-keys");
    sheet.remark = ui.is_on_keys().then(|| keys.into());
    acted
}

fn show_trials(
    commands: &mut Commands,
    ui: &mut Ui,
    sheet: &mut Sheet,
    settings: &Settings,
    Lineup { rules, fighter, .. }: Lineup,
) -> bool {
    let trials =
        fighter.trials.iter().map(|trial| (&*trial.name, progress_key(rules, trial), Some(trial)));
    let (mut acted, mut done_count) = (false, 0);
    for ((name, key, trial), id) in [(tr!("training-first-lesson"), Settings::LESSON.into(), None)]
        .into_iter()
        .chain(trials)
        .zip(COURSE_IDS)
    {
        let is_done = settings.has_completed(&key);
        done_count += usize::from(is_done);
        let title = text::of_rules(name).to_uppercase();
        let label = if is_done { format!("{title}  ·  {}", tr!("done")) } else { title };
        if ui.button(id, &label, sheet.cell(), Tone::selected_if(is_done)) {
            let course =
                trial.map_or(Course::Lesson(0), |trial| Course::trial(rules, trial, false));
            commands.queue(move |world: &mut World| super::begin_course(world, Some(course)));
            acted = true;
        }
    }
    let (count, fighter) = (fighter.trials.len() + 1, text::fighter(fighter));
    sheet.remark = Some(if ui.is_on_keys() {
        tr!("training-trials-remark-keys", done = done_count, count = count, fighter = fighter)
    } else {
        tr!("training-trials-remark", done = done_count, count = count, fighter = fighter)
    });
    acted
}
