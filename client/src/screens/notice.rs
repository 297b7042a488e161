//! Says why online play stopped, and offers the way back.

use bevy::prelude::*;
use clash_shared::room::Refusal;

use super::{Screen, go_to, leave_for};
use crate::{
    Frame,
    net::{Room, Trouble},
    theme::{self, prose},
    ui::{ROW_HEIGHT, Ui},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_trouble.run_if(resource_exists::<Room>).in_set(Frame::End))
        .add_systems(
            Update,
            show_notice.run_if(in_state(Screen::Notice)).in_set(Frame::DrawScreen),
        );
}

#[derive(Resource)]
struct Notice(Trouble);

pub fn announce(world: &mut World, trouble: Trouble) {
    world.insert_resource(Notice(trouble));
    leave_for(world, Screen::Notice);
}

fn notice_trouble(mut commands: Commands, room: Res<Room>) {
    if let Some(trouble) = room.trouble {
        commands.queue(move |world: &mut World| announce(world, trouble));
    }
}

fn show_notice(mut commands: Commands, mut ui: Ui, notice: Res<Notice>) {
    let title = match notice.0 {
        Trouble::Refused(Refusal::RoomFull) => "ROOM FULL",
        Trouble::Refused(_) => "CANNOT JOIN",
        Trouble::Unreachable => "SERVER UNREACHABLE",
        Trouble::OpponentLeft => "OPPONENT LEFT",
        Trouble::ServerLost | Trouble::OpponentSilent | Trouble::NoPath => "DISCONNECTED",
        Trouble::Desync => "OUT OF STEP",
    };
    let mut rows = ui.titled_dialog(title, vec2(430.0, 130.0));
    let line = rows.top(28.0);
    ui.picture.paragraph(
        &notice.0.to_string(),
        line.center(),
        prose(17.0, theme::TEXT).within(line.width()),
    );
    ui.focus.default_to("back");
    if ui.back_button("BACK TO MENU", rows.bottom(ROW_HEIGHT)) {
        commands.queue(go_to(Screen::Menu));
    }
}
