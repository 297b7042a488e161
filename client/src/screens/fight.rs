//! What can be asked for during a fight: a rematch, a reset, or a pause.

use bevy::prelude::*;

use super::{Screen, pause};
use crate::{
    Frame,
    hud::{Covered, touch},
    input::TouchTargets,
    layout::Layout,
    net::Room,
    play::{Bout, CurrentFight, Mode, People, start_offline},
    settings::Settings,
    theme::{self, caps},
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
    mut ui: Ui,
    (layout, settings, people): (Res<Layout>, Res<Settings>, Res<People>),
    (bout, fight): (Res<Bout>, Res<CurrentFight>),
    mut targets: ResMut<TouchTargets>,
    room: Option<ResMut<Room>>,
) {
    targets.0.clear();
    let tapped =
        touch::show(&mut ui, &layout, settings.touch_buttons, people[0].held(), &mut targets);
    let mut asked = |command| tapped == Some(command) || ui.focus.take(command);
    let (reset, pause) = (asked(Command::Reset), asked(Command::Pause) || asked(Command::Back));
    let decided = bout.result(&fight).is_some();

    match room {
        _ if pause => commands.queue(pause::open),
        Some(mut room) if decided => {
            if reset {
                room.set_ready(true);
            }
            show_rematch_offers(&mut ui, &layout, &room);
        }
        None if reset && (decided || bout.mode == Mode::Training) => {
            let mode = bout.mode;
            commands.queue(move |world: &mut World| start_offline(world, mode));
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
