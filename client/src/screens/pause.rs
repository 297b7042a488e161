//! The menu over a fight. Offline it stops the clock; online the fight goes on behind it.

use bevy::prelude::*;

use super::{
    Action, Screen, Screens, clip,
    fight::{restart, watch_latest},
    move_list, on_top, online,
    question::ask_before_ending,
    quit_to_menu,
    replays::open_list,
};
use crate::{
    Frame,
    director::Encore,
    input::Gesture,
    modes::{Mode, replays},
    platform,
    play::{Bout, Clock, CurrentFight},
    ui::{Command, Tone, Ui},
};

pub fn plugin(app: &mut App) {
    let shown = on_top(Screen::Pause).and_then(resource_exists::<Bout>);
    app.add_plugins(move_list::plugin)
        .add_systems(Update, pause_when_focus_is_lost.in_set(Frame::Network))
        .add_systems(Update, show_choices.run_if(shown).in_set(Frame::DrawScreen));
}

pub fn open(world: &mut World) {
    world.resource_mut::<Screens>().open(Screen::Pause);
}

/// The tools lie straight over the fight, so that closing them resumes it.
pub fn open_tools(world: &mut World) {
    resume(world);
    world.resource_mut::<Screens>().open(Screen::Tools);
}

pub fn resume(world: &mut World) {
    world.resource_mut::<Screens>().open(Screen::Fight);
}

/// Starts again, once the player has agreed to lose what is under way.
pub fn ask_to_restart(world: &mut World) {
    ask_before_ending(world, "RESTART", |world| {
        resume(world);
        restart(world);
    });
}

/// It listens outside a fight too, so that a fight does not begin by hearing of an earlier loss.
fn pause_when_focus_is_lost(
    mut commands: Commands,
    mut gestures: MessageReader<Gesture>,
    clock: Option<Res<Clock>>,
    bout: Option<Res<Bout>>,
    fight: Option<Res<CurrentFight>>,
) {
    let lost = gestures
        .read()
        .filter(|gesture| matches!(gesture, Gesture::FocusLost | Gesture::PadLost))
        .count()
        > 0;
    let (Some(clock), Some(bout), Some(fight)) = (clock, bout, fight) else { return };
    if lost && clock.rate() > 0.0 && fight.result().is_none() && !bout.is_watched() {
        commands.queue(open);
    }
}

fn show_choices(
    mut commands: Commands,
    mut ui: Ui,
    mode: Res<Mode>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    encore: Option<Res<Encore>>,
) {
    let (is_replay, is_over) = (mode.viewer().is_some(), bout.result(&fight).is_some());
    let is_taken_over = is_replay && !bout.is_watched();
    let choices: [(bool, &'static str, Action); 11] = [
        (true, "RESUME", resume),
        (is_replay || mode.training().is_some(), "TOOLS", open_tools),
        (true, "MOVE LIST", move_list::open),
        (true, "SETTINGS", |world| world.resource_mut::<Screens>().open(Screen::Settings)),
        (!mode.is_online(), "RESTART", ask_to_restart),
        (is_over && matches!(*mode, Mode::Versus | Mode::Rooftop), "WATCH REPLAY", watch_latest),
        (encore.is_some() && platform::can_record_clips(), "SAVE CLIP", |world| {
            resume(world);
            clip::save(world);
        }),
        (is_over && mode.is_online(), "BACK TO LOBBY", online::return_to_lobby),
        (is_taken_over, "BACK TO THE REPLAY", |world| {
            resume(world);
            replays::watch_again(world);
        }),
        (is_replay, "ALL REPLAYS", open_list),
        (true, "QUIT TO MENU", |world| ask_before_ending(world, "QUIT TO MENU", quit_to_menu)),
    ];
    let choices: Vec<_> = choices.into_iter().filter(|&(is_offered, ..)| is_offered).collect();
    let title = match (&*mode, is_over) {
        (Mode::Online, false) => "THE FIGHT GOES ON",
        (Mode::Online, true) => "MATCH OVER",
        _ => "PAUSED",
    };
    ui.focus.default_to("RESUME");
    for (area, (_, label, act)) in ui.menu_dialog(title, choices.len()).into_iter().zip(choices) {
        if ui.button(
            label,
            label,
            area,
            if label == "RESUME" { Tone::Primary } else { Tone::Plain },
        ) {
            commands.queue(act);
        }
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(resume);
    }
}
