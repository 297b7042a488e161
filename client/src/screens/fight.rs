//! What can be asked for during a fight: a rematch, a reset, a pause, or another look at the end.

use bevy::prelude::*;

use super::{
    Action, Screen, clip, finish, on_top, online, pause, quit_to_menu,
    rooftop::{RunsPage, show_results},
};
use crate::{
    Frame,
    director::{Encore, Finish, shows_run_results},
    hud::{Banners, touch},
    input::{Labels, LocalInputs, TouchTargets},
    layout::Layout,
    modes::{
        Mode,
        replays::{self, Library},
        rooftop::{self, BestRuns},
        training, versus,
    },
    net::{OnlineMatch, Room, Transport},
    paint::columns,
    platform,
    play::{Bout, Clock, CurrentFight},
    settings::{Action as BoundAction, Dials, MIN_TOUCH_OPACITY, Settings, TouchButtons},
    theme,
    ui::{self, Command, ROW_HEIGHT, Ui},
};

pub fn plugin(app: &mut App) {
    let playing = on_top(Screen::Fight).and_then(resource_exists::<Bout>);
    let has_results = |mode: Res<Mode>,
                       bout: Res<Bout>,
                       fight: Res<CurrentFight>,
                       replay: Option<Res<Finish>>| {
        shows_run_results(&mode, &bout, &fight) && replay.is_none()
    };
    let shown = (
        show_controls.run_if(playing.clone().and_then(not(has_results))),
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
        Mode::Online => {}
    }
}

pub fn watch_latest(world: &mut World) {
    if let Some(replay) = world.resource::<Library>().latest.clone() {
        super::replays::watch(world, Ok(replay));
    } else {
        ui::toast(
            world,
            "That was too long to keep: a replay holds an hour, or 32,768 changes of input.",
        );
    }
}

fn go_again(world: &mut World) {
    if !world.resource::<Mode>().is_online() {
        return restart(world);
    }
    let ping_ms = world.resource::<Transport>().ping_ms();
    world.resource_mut::<Room>().set_ready(true, ping_ms);
}

fn show_run(
    (mut commands, mut ui, mut targets): (Commands, Ui, ResMut<TouchTargets>),
    (layout, bout, fight): (Res<Layout>, Res<Bout>, Res<CurrentFight>),
    (labels, mut page): (Labels, ResMut<RunsPage>),
    (mode, best, encore): (Res<Mode>, Res<BestRuns>, Option<Res<Encore>>),
    (room, online): (Option<Res<Room>>, Option<Res<OnlineMatch>>),
) {
    targets.0.clear();
    let is_online = mode.is_online();
    let sequels: [(bool, _, Action); 5] = [
        (!bout.is_watched(), "GO AGAIN", go_again),
        (is_online, "LOBBY", online::return_to_lobby),
        (!is_online, "WATCH REPLAY", watch_latest),
        (encore.is_some() && platform::can_record_clips(), "SAVE CLIP", clip::save),
        (true, "MENU", quit_to_menu),
    ];
    let sequels: Vec<_> = sequels
        .into_iter()
        .filter_map(|(is_offered, label, act)| is_offered.then_some((label, act)))
        .collect();
    let news = room.zip(online).and_then(|(room, online)| online::news(&room, &online));
    let key = labels.of_action(BoundAction::Reset).filter(|_| !bout.is_watched());
    let hint = key.map(|key| (format!("Press {key} to go again."), theme::MUTED));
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

fn show_controls(
    (mut commands, mut ui, mut targets): (Commands, Ui, ResMut<TouchTargets>),
    (banners, layout, settings, local_inputs): (
        Banners,
        Res<Layout>,
        Res<Settings>,
        Res<LocalInputs>,
    ),
    (mode, bout, fight): (Res<Mode>, Res<Bout>, Res<CurrentFight>),
    (replay, encore): (Option<Res<Finish>>, Option<Res<Encore>>),
    (clip, room): (Option<Res<clip::Clip>>, Option<Res<Room>>),
    online: Option<Res<OnlineMatch>>,
) {
    targets.0.clear();
    let (decided, has_deck) =
        (bout.result(&fight).is_some(), mode.viewer().is_some() && bout.is_watched());
    let is_framed = replay.is_some() || decided && Finish::is_landing(&fight) && !has_deck;
    let style = if bout.is_watched() { TouchButtons::Hidden } else { settings.touch_buttons };
    let can_reset =
        !bout.is_watched() && room.as_ref().is_none_or(|room| decided && room.opponent().is_some());
    let banner = banners.current(&bout, &fight);
    if let Some(banner) = &banner {
        ui.announce(format!("{} {}", banner.title, banner.line));
    }
    let tapped = match banner.filter(|_| is_framed) {
        Some(headline) => {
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
                    decided && can_reset,
                    replay.as_deref(),
                    &local_inputs,
                )
            })
        }
        None if has_deck => None,
        None => touch::show(
            &mut ui,
            &layout,
            (style, Dials::share(settings.touch_opacity.max(MIN_TOUCH_OPACITY))),
            (bout.rules().buttons, local_inputs[0].held(), can_reset),
            &mut targets,
        ),
    };
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));

    let mut sequels: Vec<(_, Action)> = Vec::new();
    let mut at = vec2(
        layout.size.x / 2.0,
        layout.hud_bottom.lerp(layout.floor_y, layout.pick([0.56, 0.57, 0.52])),
    );
    match room.zip(online) {
        _ if pause => commands.queue(pause::open),
        Some((room, online)) if decided => {
            if reset && can_reset {
                commands.queue(go_again);
                commands.remove_resource::<Finish>();
            }
            if !is_framed {
                at = online::draw_rematch(&mut ui.picture, &layout, at, &room, &online);
            }
            sequels.push((
                if online.side.is_some() { "CHANGE FIGHTER" } else { "LOBBY" },
                online::return_to_lobby,
            ));
        }
        None if reset && (decided || matches!(*mode, Mode::Training(_) | Mode::Replay(_))) => {
            commands.queue(restart)
        }
        // The key is left out, because it lies among the attacks and a slip would stop the fight.
        None if tapped == Some(Command::Reset) => commands.queue(pause::ask_to_restart),
        None if matches!(*mode, Mode::Versus) => sequels.push(("WATCH REPLAY", watch_latest)),
        _ => {}
    }
    if encore.is_some() && platform::can_record_clips() && !has_deck {
        sequels.push(("SAVE CLIP", clip::save));
    }
    if decided && !is_framed && !sequels.is_empty() {
        let row = Rect::from_center_size(
            at + Vec2::Y * 12.0,
            vec2(140.0 * sequels.len() as f32, ROW_HEIGHT),
        );
        for (area, (label, act)) in columns(row, sequels.len(), 8.0).zip(sequels) {
            if ui.pointer_button(label, area) {
                commands.queue(act);
            }
        }
    }
}
