//! Enters a friend's room by its code.

use bevy::prelude::*;

use super::enter;
use crate::{
    Frame,
    net::{Destination, typed_room},
    screens::{Screen, turn_to},
    theme::{self, prose},
    ui::{ROW_HEIGHT, Tone, Ui, split},
};

/// Room for a whole link.
const MAX_CHARS: usize = 200;
const FIELD: &str = "Room code";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Join), |mut commands: Commands| {
        commands.insert_resource(Typed::default())
    })
    .add_systems(Update, show_join.run_if(in_state(Screen::Join)).in_set(Frame::DrawScreen));
}

#[derive(Resource, Default)]
struct Typed {
    text: String,
    /// The text that was last tried, and was no code.
    refused: Option<String>,
}

fn show_join(mut commands: Commands, mut ui: Ui, mut typed: ResMut<Typed>) {
    let mut rows = ui.titled_dialog("JOIN BY CODE", vec2(420.0, 2.0 * ROW_HEIGHT + 44.0));
    let (words, color) = if typed.refused.as_ref() == Some(&typed.text) {
        ("A room code is 4 to 32 letters or digits.", theme::AMBER)
    } else {
        ("Type the code from your friend’s lobby, or paste their link.", theme::MUTED)
    };
    let line = rows.top(20.0);
    ui.picture.text(words, line.center(), prose(16.0, color).within(line.width()));

    ui.focus.default_to(FIELD);
    let entered = ui.text_field(FIELD, rows.top(ROW_HEIGHT), &mut typed.text, MAX_CHARS);
    let [back, join] = split(rows.bottom(ROW_HEIGHT), 0.35);
    if ui.back_button("BACK", back) {
        commands.queue(turn_to(Screen::Lobby));
    }
    if ui.button("join", "JOIN", join, Tone::Primary) || entered {
        match typed_room(&typed.text) {
            Ok(code) => commands.queue(|world: &mut World| enter(world, Destination::Room(code))),
            Err(_) => typed.refused = Some(typed.text.clone()),
        }
    }
}
