//! What can be asked for during a fight: a rematch, a reset, or a pause.

use bevy::prelude::*;

use super::{Screen, finish, online, pause};
use crate::{
    Frame,
    director::Finish,
    hud::{self, Covered, touch},
    input::TouchTargets,
    layout::Layout,
    net::{OnlineMatch, Room, Transport},
    play::{Bout, CurrentFight, Mode, People, start_offline},
    settings::{Settings, TouchButtons},
    ui::{Command, Ui},
};

pub fn plugin(app: &mut App) {
    let playing = in_state(Screen::Fight)
        .and_then(resource_exists::<Bout>)
        .and_then(not(resource_exists::<Covered>));
    app.add_systems(Update, show_controls.run_if(playing).in_set(Frame::DrawScreen));
}

fn show_controls(
    mut commands: Commands,
    (mut ui, mut targets): (Ui, ResMut<TouchTargets>),
    (layout, settings, people): (Res<Layout>, Res<Settings>, Res<People>),
    (bout, fight, replay): (Res<Bout>, Res<CurrentFight>, Option<Res<Finish>>),
    room: Option<ResMut<Room>>,
    (transport, online): (Option<Res<Transport>>, Option<Res<OnlineMatch>>),
) {
    targets.0.clear();
    let style = if bout.is_watched() { TouchButtons::Hidden } else { settings.touch_buttons };
    let tapped = match replay.as_ref().zip(hud::banner(&bout, &fight)) {
        Some((replay, headline)) => {
            finish::show(&mut commands, &mut ui, &layout, (replay, &people), &headline)
        }
        None => touch::show(&mut ui, &layout, style, people[0].held(), &mut targets),
    };
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));
    let decided = bout.result(&fight).is_some();

    match room.zip(transport).zip(online) {
        _ if pause => commands.queue(pause::open),
        Some(((mut room, transport), online)) if decided => {
            if reset && online.side.is_some() {
                room.set_ready(true, &transport);
                commands.remove_resource::<Finish>();
            }
            if replay.is_none() {
                online::show_rematch(&mut commands, &mut ui, &layout, &room, &online);
            }
        }
        None if reset && (decided || bout.mode == Mode::Training) => {
            let mode = bout.mode;
            commands.queue(move |world: &mut World| start_offline(world, mode));
        }
        _ => {}
    }
}
