//! The menu over a fight. Offline it stops the clock; online the fight goes on behind it.

use bevy::prelude::*;

use super::{
    Action, Screen, Screens,
    fight::{restart, watch_latest},
    move_list, on_top,
    question::ask_before_ending,
    quit_to_menu,
};
use crate::{
    Frame,
    director::Encore,
    input::Gesture,
    modes::{
        Mode,
        coach::review,
        daily::{board as daily, board::Board},
        online::{self, night},
        replays::{self, list::open_list},
    },
    net::Room,
    parts::clip,
    platform,
    play::{Bout, Clock, CurrentFight},
    text::tr,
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

/// The tools replace the pause menu, so that closing them resumes the fight.
pub fn open_tools(world: &mut World) {
    resume(world);
    world.resource_mut::<Screens>().open(Screen::Tools);
}

pub fn resume(world: &mut World) {
    world.resource_mut::<Screens>().open(Screen::Fight);
}

/// Starts again, once the player has agreed to lose what is under way.
pub fn ask_to_restart(world: &mut World) {
    ask_before_ending(world, tr!("pause-restart"), |world| {
        resume(world);
        restart(world);
    });
}

/// This also runs outside a fight, so that an old loss of focus does not pause the next fight as it
/// begins.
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
    (encore, room): (Option<Res<Encore>>, Option<Res<Room>>),
    board: Option<Res<Board>>,
) {
    let (is_replay, is_over) = (mode.viewer().is_some(), bout.result(&fight).is_some());
    let is_taken_over = is_replay && !bout.is_watched();
    let is_from_board = mode
        .viewer()
        .zip(board.as_ref())
        .is_some_and(|(viewer, board)| board.watched() == Some(&viewer.replay));
    let can_leave = room.is_some() && (is_over || bout.is_watched() || !mode.is_online());
    let choices: [(bool, &'static str, Action); 15] = [
        (true, tr!("pause-resume"), resume),
        (is_replay || mode.training().is_some(), tr!("pause-tools"), open_tools),
        (true, tr!("pause-move-list"), move_list::open),
        (true, tr!("menu-settings"), |world| {
            world.resource_mut::<Screens>().open(Screen::Settings)
        }),
        (!matches!(*mode, Mode::Online | Mode::Arcade(_)), tr!("pause-restart"), ask_to_restart),
        (is_over && mode.is_local_contest(), tr!("result-watch"), watch_latest),
        (encore.is_some() && platform::can_record_clips(), tr!("result-save-clip"), |world| {
            resume(world);
            clip::save(world);
        }),
        (mode.is_online(), tr!("night-emote"), |world| {
            resume(world);
            world.resource_mut::<Screens>().open(Screen::Emotes);
        }),
        (can_leave, tr!("pause-back-to-lobby"), online::return_to_lobby),
        (can_leave && mode.is_online(), tr!("night-title"), |world| {
            online::return_to_lobby(world);
            night::open(world);
        }),
        (is_taken_over, tr!("pause-back-to-replay"), |world| {
            resume(world);
            replays::watch_again(world);
        }),
        (mode.drill().is_some(), tr!("review"), review::return_to),
        (is_from_board && room.is_none(), tr!("pause-back-to-daily"), daily::return_to),
        (is_replay && room.is_none(), tr!("pause-all-replays"), open_list),
        (true, tr!("pause-quit"), |world| {
            ask_before_ending(world, tr!("pause-quit"), quit_to_menu)
        }),
    ];
    let choices: Vec<_> = choices.into_iter().filter(|&(is_offered, ..)| is_offered).collect();
    let title = match (&*mode, is_over) {
        (Mode::Online, false) => tr!("pause-goes-on"),
        (Mode::Online | Mode::Versus | Mode::Arcade(_), true) => tr!("pause-match-over"),
        _ => tr!("pause-paused"),
    };
    ui.focus.default_to(tr!("pause-resume"));
    for (area, (_, label, act)) in ui.menu_dialog(title, choices.len()).into_iter().zip(choices) {
        if ui.button(
            label,
            label,
            area,
            if label == tr!("pause-resume") { Tone::Primary } else { Tone::Plain },
        ) {
            commands.queue(act);
        }
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(resume);
    }
}
