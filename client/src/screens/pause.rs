//! The menu over a fight. Offline it stops the clock; online the fight goes on behind it.

use bevy::prelude::*;

use super::{
    Action, Screen, clip,
    fight::{restart, watch_latest},
    leave_for, move_list, online,
    settings::SettingsDialog,
    training::tools::Tools,
};
use crate::{
    Frame,
    director::Encore,
    input::{Gesture, TouchTargets},
    layout::Layout,
    modes::{Mode, replays},
    paint::Shape,
    platform,
    play::{Bout, Clock, CurrentFight},
    theme,
    ui::MenuOpen,
    ui::{Command, Focus, Tone, Tool, Ui},
};

pub fn plugin(app: &mut App) {
    let menu = resource_exists::<MenuOpen>.and_then(resource_exists::<Bout>);
    app.init_resource::<Page>()
        .add_systems(
            Update,
            pause_when_focus_is_lost.run_if(resource_exists::<Clock>).in_set(Frame::Network),
        )
        .add_systems(Update, show_page.run_if(menu).in_set(Frame::DrawScreen));
}

#[derive(Resource, Clone, Copy, Default)]
enum Page {
    #[default]
    Choices,
    /// With the side whose moves are shown.
    MoveList(usize),
    Settings,
    Tools,
}

pub fn open(world: &mut World) {
    turn_to(world, Page::Choices);
}

pub fn open_tools(world: &mut World) {
    turn_to(world, Page::Tools);
}

fn turn_to(world: &mut World, page: Page) {
    world.insert_resource(MenuOpen);
    world.insert_resource(page);
    world.resource_mut::<TouchTargets>().0.clear();
    world.resource_mut::<Focus>().forget();
    set_paused(world, true);
}

fn close(world: &mut World) {
    world.remove_resource::<MenuOpen>();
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
    (clock, bout, fight): (Res<Clock>, Res<Bout>, Res<CurrentFight>),
) {
    let lost = gestures
        .read()
        .filter(|gesture| matches!(gesture, Gesture::FocusLost | Gesture::PadLost))
        .count()
        > 0;
    if lost && clock.rate() > 0.0 && fight.result().is_none() && !bout.is_watched() {
        commands.queue(open);
    }
}

fn show_page(
    (mut commands, mut ui, layout): (Commands, Ui, Res<Layout>),
    (bout, fight, encore): (Res<Bout>, Res<CurrentFight>, Option<Res<Encore>>),
    (mut settings, mut tools, mut mode): (SettingsDialog, Tools, ResMut<Mode>),
    mut page: ResMut<Page>,
) {
    let whole = ui.picture.bounds();
    ui.picture.draw(Shape::rect(whole).fill(theme::NIGHT.alpha(0.5)));
    let (is_done, then): (_, Action) = match (&mut *page, &mut *mode) {
        (Page::Choices, mode) => {
            return show_choices(&mut commands, &mut ui, mode, &bout, &fight, encore.is_some());
        }
        (Page::MoveList(side), _) => {
            let fighters = [0, fight.players() - 1].map(|place| bout.setup.fighters[place]);
            (move_list::show(&mut ui, &layout, bout.rules(), fighters, side), open)
        }
        (Page::Settings, _) => (settings.show(&mut ui), open),
        (Page::Tools, Mode::Training(room)) => {
            (tools.show(&mut commands, &mut ui, room, &settings.settings), close)
        }
        (Page::Tools, Mode::Replay(viewer)) => {
            let mut sheet = ui.sheet("REPLAY TOOLS", &mut (), &[((), "DISPLAY")]);
            tools.overlays.choose(&mut ui, &mut sheet);
            let opponents = [(false, "THE RECORDING"), (true, "THE CPU")];
            ui.choice("Take over against", sheet.cell(), &mut viewer.against_cpu, &opponents);
            sheet.remark =
                Some("Keys: F pause, comma and period step, minus speed, B boxes, R retry.".into());
            (sheet.finish(&mut ui, None) || ui.focus.take(Command::Tool(Tool::Tools)), close)
        }
        (Page::Tools, _) => (true, close),
    };
    if is_done {
        commands.queue(then);
    }
}

fn show_choices(
    commands: &mut Commands,
    ui: &mut Ui,
    mode: &Mode,
    bout: &Bout,
    fight: &CurrentFight,
    has_finish: bool,
) {
    let (is_replay, is_over) = (mode.viewer().is_some(), bout.result(fight).is_some());
    let is_taken_over = is_replay && !bout.is_watched();
    let choices: [(bool, &'static str, Action); 11] = [
        (true, "RESUME", |_| {}),
        (is_replay || mode.training().is_some(), "TOOLS", open_tools),
        (true, "MOVE LIST", |world| {
            turn_to(world, Page::MoveList(world.resource::<Bout>().own_side()))
        }),
        (true, "SETTINGS", |world| turn_to(world, Page::Settings)),
        (!mode.is_online(), "RESTART", restart),
        (is_over && matches!(mode, Mode::Versus | Mode::Rooftop), "WATCH REPLAY", watch_latest),
        (has_finish && platform::can_record_clips(), "SAVE CLIP", clip::save),
        (is_over && mode.is_online(), "BACK TO LOBBY", online::return_to_lobby),
        (is_taken_over, "BACK TO THE REPLAY", replays::watch_again),
        (is_replay, "ALL REPLAYS", |world| leave_for(world, Screen::Replays)),
        (true, "QUIT TO MENU", |world| leave_for(world, Screen::Menu)),
    ];
    let choices: Vec<_> = choices.into_iter().filter(|&(is_offered, ..)| is_offered).collect();
    let title = match (mode, is_over) {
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
            commands.queue(close);
            commands.queue(act);
        }
    }
    if ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.queue(close);
    }
}
