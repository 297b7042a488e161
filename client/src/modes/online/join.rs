//! Enters a friend's room by its code.

use clash_shared::room::{MatchOptions, RoomCode};

use super::{enter, night};
use crate::{
    net::{Destination, KeyLink, typed_room},
    parts::prelude::*,
};

/// Room for a whole link.
const MAX_CHARS: usize = 400;

pub fn plugin(app: &mut App) {
    let is_checking = resource_exists::<TypedCode>.and_then(resource_exists::<Room>);
    app.add_systems(Update, ask_about_empty_room.run_if(is_checking).in_set(Frame::End))
        .add_screen::<Join, _>(show_join);
}

pub fn open(world: &mut World) {
    let room = world.resource::<Room>();
    let home = room.code.clone().zip(room.options().or(room.choices.opening_options));
    nav::open(world, Join { home, ..default() });
}

#[derive(Clone, Default)]
struct Join {
    text: String,
    /// The text that was last tried, and was no code.
    refused: Option<String>,
    /// The text that was last tried, and named a room with nobody in it.
    empty_room: Option<String>,
    /// The room that the player was in, and its terms.
    home: Option<(RoomCode, MatchOptions)>,
}

impl Screen for Join {
    const NAME: Option<&str> = Some("join");
}

/// Returns to the player's own room, which they left by trying a code. A friend may already have
/// its link.
fn go_home(world: &mut World) {
    let now = world.get_resource::<Room>().and_then(|room| room.code.clone());
    match world.resource::<Screens>().get::<Join>().and_then(|join| join.home.clone()) {
        Some((code, options)) if now.as_ref() != Some(&code) => {
            enter(world, Destination::Room(code));
            world.resource_mut::<Room>().choices.opening_options = Some(options);
        }
        _ => close(world),
    }
}

/// The code that was typed, and the screen that it was typed on, until its room has said who is in it.
#[derive(Resource)]
struct TypedCode(RoomCode, Join);

/// Any code opens a room, so a mistyped one would leave its player waiting there alone.
fn ask_about_empty_room(mut commands: Commands, room: Res<Room>, code: Res<TypedCode>) {
    let is_that_room = room.code.as_ref() == Some(&code.0);
    let people = room.night.roster.people.len();
    if !is_that_room || people > 0 {
        commands.remove_resource::<TypedCode>();
    }
    if is_that_room && people == 1 && room.night.record.standings.is_empty() {
        commands.queue(opening(Join { empty_room: Some(code.1.text.clone()), ..code.1.clone() }));
    }
}

fn show_join(mut commands: Commands, mut ui: Ui, mut typed: Top<Join>) {
    let mut rows = ui.titled_dialog(tr!("lobby-join"), vec2(420.0, 2.0 * ROW_HEIGHT + 60.0));
    let is_empty_room = typed.empty_room.as_ref() == Some(&typed.text);
    let (words, color) = if is_empty_room {
        (tr!("join-empty"), theme::AMBER)
    } else if typed.refused.as_ref() == Some(&typed.text) {
        (tr!("join-bad-code"), theme::AMBER)
    } else {
        (tr!("join-hint"), theme::MUTED)
    };
    ui.picture.caption(words, rows.top(38.0), prose(16.0, color));

    ui.announce(words);
    ui.focus.default_to(tr!("join-field"));
    let entered = ui.text_field(tr!("join-field"), rows.row(), &mut typed.text, MAX_CHARS);
    let [back, join] = split(rows.bottom(ROW_HEIGHT), 0.35);
    if ui.back_button(tr!("back"), back) {
        commands.queue(go_home);
    }
    if is_empty_room {
        if ui.button("join", tr!("join-open"), join, Tone::Primary) {
            commands.queue(close);
        }
    } else if ui.button("join", tr!("join-join"), join, Tone::Primary) || entered {
        if let Some(link) = KeyLink::from_link(&typed.text) {
            return commands.queue(|world: &mut World| night::offer_key(world, link));
        }
        match typed_room(&typed.text) {
            Ok(code) => {
                commands.insert_resource(TypedCode(code.clone(), typed.clone()));
                commands.trigger(EnterRoom(code));
            }
            Err(_) => typed.refused = Some(typed.text.clone()),
        }
    }
}
