//! The menu over a fight. Offline it stops the clock; online the fight goes on behind it.

use bevy::prelude::*;

use super::{Screen, go_to, move_list, online, settings::SettingsDialog};
use crate::{
    Frame,
    hud::Covered,
    input::{Gesture, TouchTargets},
    layout::Layout,
    paint::Shape,
    play::{Bout, Clock, CurrentFight, Mode, start_offline},
    theme,
    ui::{Command, ROW_HEIGHT, Tone, Ui},
};

pub fn plugin(app: &mut App) {
    let covered = resource_exists::<Covered>.and_then(resource_exists::<Bout>);
    app.init_resource::<Page>()
        .add_systems(
            Update,
            pause_when_focus_is_lost.run_if(resource_exists::<Clock>).in_set(Frame::Network),
        )
        .add_systems(Update, show_pause_menu.run_if(covered).in_set(Frame::DrawScreen));
}

#[derive(Resource, Clone, Copy, Default)]
enum Page {
    #[default]
    Choices,
    /// With the side whose moves are shown.
    MoveList(usize),
    Settings,
}

pub fn open(world: &mut World) {
    world.insert_resource(Covered);
    world.insert_resource(Page::Choices);
    world.resource_mut::<TouchTargets>().0.clear();
    set_paused(world, true);
}

fn close(world: &mut World) {
    world.remove_resource::<Covered>();
    set_paused(world, false);
}

fn set_paused(world: &mut World, paused: bool) {
    if let Some(mut clock) = world.get_resource_mut::<Clock>() {
        clock.paused = paused;
    }
}

fn pause_when_focus_is_lost(
    mut commands: Commands,
    mut gestures: MessageReader<Gesture>,
    clock: Res<Clock>,
    fight: Res<CurrentFight>,
) {
    let lost = gestures.read().filter(|gesture| matches!(gesture, Gesture::FocusLost)).count() > 0;
    if lost && !clock.paused && fight.result().is_none() {
        commands.queue(open);
    }
}

fn show_pause_menu(
    mut commands: Commands,
    mut ui: Ui,
    layout: Res<Layout>,
    bout: Res<Bout>,
    fight: Res<CurrentFight>,
    mut page: ResMut<Page>,
    mut settings: SettingsDialog,
) {
    let whole = ui.picture.bounds();
    ui.picture.draw(Shape::rect(whole).fill(theme::NIGHT.alpha(0.5)));
    if let Page::MoveList(mut side) = *page {
        let fighters = [0, 1].map(|side| fight.bodies()[side].fighter());
        let done = move_list::show(&mut ui, &layout, fighters, &mut side);
        *page = if done { Page::Choices } else { Page::MoveList(side) };
        return;
    }

    if let Page::Settings = *page {
        if settings.show(&mut ui) {
            *page = Page::Choices;
        }
        return;
    }

    let (mode, online) = (bout.mode, bout.mode == Mode::Online);
    let (title, buttons) = match (online, bout.result(&fight)) {
        (true, None) => ("THE FIGHT GOES ON", 4),
        (true, Some(_)) => ("MATCH OVER", 5),
        (false, _) => ("PAUSED", 5),
    };
    let mut rows = ui.list_dialog(title, 320.0, buttons);
    ui.focus.default_to("resume");
    if ui.button("resume", "RESUME", rows.top(ROW_HEIGHT), Tone::Primary)
        || ui.focus.take(Command::Back)
        || ui.focus.take(Command::Pause)
    {
        commands.queue(close);
    }
    if ui.button("moves", "MOVE LIST", rows.top(ROW_HEIGHT), Tone::Plain) {
        *page = Page::MoveList(bout.own_side());
    }
    if ui.button("settings", "SETTINGS", rows.top(ROW_HEIGHT), Tone::Plain) {
        *page = Page::Settings;
    }
    if !online && ui.button("restart", "RESTART", rows.top(ROW_HEIGHT), Tone::Plain) {
        commands.queue(close);
        commands.queue(move |world: &mut World| start_offline(world, mode));
    }
    if online
        && buttons == 5
        && ui.button("lobby", "BACK TO LOBBY", rows.top(ROW_HEIGHT), Tone::Plain)
    {
        commands.queue(online::return_to_lobby);
    }
    if ui.button("quit", "QUIT TO MENU", rows.top(ROW_HEIGHT), Tone::Plain) {
        commands.queue(go_to(Screen::Menu));
    }
}
