//! What can be asked for during a fight: a rematch, a reset, a pause, or another look at the end.

pub mod finish;
pub mod first_fight;
pub mod result_card;
pub mod resume;
pub mod versus_card;

use bevy::prelude::*;
use clash_shared::input::Input;

use super::{Action, Screen, on_top, pause, quit_to_menu};
use crate::{
    Frame,
    director::{Encore, Finish, shows_run_results},
    hud::{Banners, touch::TouchControls},
    input::{Labels, LocalInputs, TouchTargets},
    layout::Layout,
    library::Library,
    modes::{
        Mode,
        arcade::ladder as arcade,
        coach, daily, online, replays,
        rooftop::{
            self, BestRuns,
            results::{RunsPage, show_results},
        },
        training, versus,
    },
    net::{OnlineMatch, Room, Transport},
    parts::clip,
    platform,
    play::{Bout, Clock, CurrentFight, VersusCard},
    settings::Action as BoundAction,
    text::tr,
    theme,
    ui::{self, Command, Ui},
};

pub fn plugin(app: &mut App) {
    let playing = on_top(Screen::Fight).and_then(resource_exists::<Bout>);
    let has_results = |mode: Res<Mode>,
                       bout: Res<Bout>,
                       fight: Res<CurrentFight>,
                       replay: Option<Res<Finish>>| {
        shows_run_results(&mode, &bout, &fight) && replay.is_none()
    };
    let has_card = resource_exists::<VersusCard>.or_else(result_card::is_due);
    let shown = (
        withdraw_touch_controls,
        show_controls.run_if(playing.clone().and_then(not(has_results.or_else(has_card)))),
        show_run.run_if(playing.and_then(has_results)),
    );
    app.add_systems(Update, shown.chain().in_set(Frame::DrawScreen));
}

pub fn restart(world: &mut World) {
    let bout = world.resource::<Bout>();
    match world.resource::<Mode>() {
        Mode::Versus => versus::start(world),
        Mode::Training(_) => training::reset(world),
        Mode::Replay(_) if bout.is_watched() => world.resource_mut::<Clock>().seek(0),
        Mode::Replay(_) => replays::retry(world),
        Mode::Rooftop => rooftop::start(world),
        &Mode::Daily(day) => daily::start(world, day),
        Mode::Arcade(_) => arcade::open(world),
        Mode::Drill(attempt) => coach::repeat_drill(world, attempt.is_demonstration),
        Mode::Online => {}
    }
}

pub fn watch_latest(world: &mut World) {
    if let Some(replay) = world.resource::<Library>().latest.clone() {
        replays::list::watch(world, Ok(replay));
    } else {
        ui::toast(world, tr!("result-too-long"));
    }
}

pub fn go_again(world: &mut World) {
    if !world.resource::<Mode>().is_online() {
        return restart(world);
    }
    let ping_ms = world.resource::<Transport>().ping_ms();
    world.resource_mut::<Room>().set_ready(true, ping_ms);
}

fn show_run(
    mut commands: Commands,
    mut ui: Ui,
    (layout, bout, fight): (Res<Layout>, Res<Bout>, Res<CurrentFight>),
    (labels, mut page): (Labels, ResMut<RunsPage>),
    (mode, best, encore): (Res<Mode>, Res<BestRuns>, Option<Res<Encore>>),
    (room, online): (Option<Res<Room>>, Option<Res<OnlineMatch>>),
) {
    match (&*mode, fight.roof().map(|roof| roof.score)) {
        (Mode::Arcade(_), _) => return commands.queue(arcade::open),
        (&Mode::Daily(day), score) => {
            return commands.queue(move |world: &mut World| daily::board::open(world, day, score));
        }
        _ => {}
    }
    let is_online = mode.is_online();
    let sequels: [(bool, _, Action); 5] = [
        (!bout.is_watched(), tr!("roof-go-again"), go_again),
        (is_online, tr!("result-lobby"), online::return_to_lobby),
        (!is_online, tr!("result-watch"), watch_latest),
        (encore.is_some() && platform::can_record_clips(), tr!("result-save-clip"), clip::save),
        (true, tr!("menu"), quit_to_menu),
    ];
    let sequels: Vec<_> = sequels
        .into_iter()
        .filter_map(|(is_offered, label, act)| is_offered.then_some((label, act)))
        .collect();
    let news = room.zip(online).and_then(|(room, online)| online::news(&room, &online));
    let key = labels.of_action(BoundAction::Reset).filter(|_| !bout.is_watched());
    let hint = key.map(|key| (tr!("roof-go-again-hint", key = key), theme::MUTED));
    let news = news.or(best.trouble.clone().map(|trouble| (trouble, theme::AMBER))).or(hint);
    show_results(
        (&mut commands, &mut ui, &layout),
        (bout.rules(), &fight, &best, &mut page),
        news,
        &sequels,
    );
    if ui.focus.take(Command::Reset) && !bout.is_watched() {
        commands.queue(go_again);
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(pause::open);
    }
}

/// Clears the touch targets. Whatever draws the controls in this frame adds them again.
fn withdraw_touch_controls(mut targets: ResMut<TouchTargets>) {
    *targets = default();
}

fn show_controls(
    mut commands: Commands,
    (mut ui, mut touch): (Ui, TouchControls),
    (banners, layout, local_inputs): (Banners, Res<Layout>, Res<LocalInputs>),
    (mode, bout, fight): (Res<Mode>, Res<Bout>, Res<CurrentFight>),
    (replay, clip): (Option<Res<Finish>>, Option<Res<clip::Clip>>),
    room: Option<Res<Room>>,
) {
    let (decided, has_deck) =
        (bout.result(&fight).is_some(), mode.viewer().is_some() && bout.is_watched());
    let is_framed = replay.is_some() || decided && Finish::is_landing(&fight) && !has_deck;
    let room = room.filter(|_| mode.is_online());
    let can_reset = !bout.is_watched()
        && !matches!(*mode, Mode::Arcade(_))
        && room.as_ref().is_none_or(|room| decided && room.faces_last_opponent());
    let banner = banners.current(&bout, &fight);
    if let Some(banner) = &banner {
        ui.announce(format!("{} {}", banner.title, banner.line));
    }
    let tapped = match banner.filter(|_| is_framed) {
        Some(mut headline) => {
            // With the stick, the FINISH offers no RESET, which would be just where a thumb was
            // pressing. The result card offers it instead.
            if layout.has_stick {
                headline.line.clear();
            }
            let buttons = finish::draw(
                &mut ui.picture,
                &layout,
                replay.as_deref(),
                &headline,
                clip.is_some(),
            );
            buttons.and_then(|places| {
                finish::show_buttons(
                    &mut commands,
                    &mut ui,
                    places,
                    decided && can_reset && !layout.has_stick,
                    replay.as_deref(),
                    &local_inputs,
                )
            })
        }
        None if has_deck => None,
        None => touch.show(
            &mut ui,
            if bout.is_watched() { Input::NONE } else { mode.buttons(bout.rules()) },
            can_reset,
        ),
    };
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));
    if pause {
        commands.queue(pause::open);
    } else if reset && mode.is_online() {
        if can_reset {
            commands.queue(go_again);
            commands.remove_resource::<Finish>();
        }
    } else if reset
        && (decided || matches!(*mode, Mode::Training(_) | Mode::Replay(_) | Mode::Drill(_)))
    {
        commands.queue(restart);
    } else if tapped == Some(Command::Reset) {
        // Only the touch button restarts a fight in progress. The key lies among the attacks, so a
        // slip would stop the fight.
        commands.queue(pause::ask_to_restart);
    }
}
