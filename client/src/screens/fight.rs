//! What can be asked for during a fight: a rematch, a reset, or the menu over it.

use bevy::prelude::*;

use super::{Screen, go_to};
use crate::{
    Frame,
    hud::{Covered, touch},
    input::TouchTargets,
    layout::Layout,
    net::Room,
    paint::Shape,
    play::{Bout, Buttons, Clock, CurrentFight, Mode, start_offline},
    settings::Settings,
    theme::{self, caps},
    ui::{Command, ROW_HEIGHT, Tone, Ui},
};

pub fn plugin(app: &mut App) {
    let systems = (
        show_controls.run_if(not(resource_exists::<Covered>)),
        show_pause_menu.run_if(resource_exists::<Covered>),
        stop_clock_while_covered,
    );
    let fighting = in_state(Screen::Fight).and_then(resource_exists::<Bout>);
    app.add_systems(
        Update,
        systems.chain_ignore_deferred().run_if(fighting).in_set(Frame::DrawScreen),
    );
}

fn restart(mode: Mode) -> impl bevy::prelude::Command {
    move |world: &mut World| {
        world.remove_resource::<Covered>();
        start_offline(world, mode);
    }
}

fn show_controls(
    mut commands: Commands,
    mut ui: Ui,
    (layout, settings, buttons): (Res<Layout>, Res<Settings>, Res<Buttons>),
    (bout, fight): (Res<Bout>, Res<CurrentFight>),
    mut targets: ResMut<TouchTargets>,
    room: Option<ResMut<Room>>,
) {
    targets.0.clear();
    let tapped =
        touch::show(&mut ui, &layout, settings.touch_buttons, buttons.held(), &mut targets);
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));
    let decided = bout.result(&fight).is_some();

    match room {
        _ if pause => {
            targets.0.clear();
            commands.insert_resource(Covered);
        }
        Some(mut room) if decided => {
            if reset {
                room.set_ready(true);
            }
            show_rematch_offers(&mut ui, &layout, &room);
        }
        None if reset && (decided || bout.mode == Mode::Training) => {
            commands.queue(restart(bout.mode))
        }
        _ => {}
    }
}

fn show_rematch_offers(ui: &mut Ui, layout: &Layout, room: &Room) {
    let words = match room.opponent {
        _ if room.choice.ready => "WAITING FOR YOUR OPPONENT…",
        Some(seat) if seat.ready => "YOUR OPPONENT WANTS A REMATCH",
        _ => return,
    };
    let at = vec2(layout.size.x / 2.0, layout.hud_bottom.lerp(layout.floor_y, 0.58));
    ui.picture.text(
        words,
        at,
        caps(layout.pick([24.0, 17.0, 18.0]), theme::GREEN).outlined(0.1, theme::NIGHT),
    );
}

fn show_pause_menu(mut commands: Commands, mut ui: Ui, bout: Res<Bout>) {
    let whole = ui.picture.bounds();
    ui.picture.draw(Shape::rect(whole).fill(theme::NIGHT.alpha(0.5)));
    let online = bout.mode == Mode::Online;
    let (title, buttons) = if online { ("THE FIGHT GOES ON", 2) } else { ("PAUSED", 3) };
    let mut rows = ui.list_dialog(title, 320.0, buttons);

    ui.focus.default_to("resume");
    let resumed = ui.button("resume", "RESUME", rows.top(ROW_HEIGHT), Tone::Primary);
    if resumed || ui.focus.take(Command::Back) || ui.focus.take(Command::Pause) {
        commands.remove_resource::<Covered>();
    }
    if !online && ui.button("restart", "RESTART", rows.top(ROW_HEIGHT), Tone::Plain) {
        commands.queue(restart(bout.mode));
    }
    if ui.button("quit", "QUIT TO MENU", rows.top(ROW_HEIGHT), Tone::Plain) {
        commands.queue(go_to(Screen::Menu));
    }
}

fn stop_clock_while_covered(covered: Option<Res<Covered>>, clock: Option<ResMut<Clock>>) {
    if let Some(mut clock) = clock {
        clock.paused = covered.is_some();
    }
}
