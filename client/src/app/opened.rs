//! Hands a file or a link that the player has opened to whatever can read it.

use bevy::prelude::*;
use bevy_window::FileDragAndDrop;
use clash_shared::replay::MAX_BYTES;

use crate::{Frame, library::backup, nav::Received, platform, screens};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_files.in_set(Frame::End));
}

fn open_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            platform::open_dropped(path_buf);
        }
    }
    if let Some(mut opened) = platform::take_opened(backup::MAX_BYTES + 1) {
        commands.queue(move |world: &mut World| {
            if screens::is_meant_as_backup(world, &opened.text) {
                return screens::offer_backup(world, &opened);
            }
            opened.bytes.truncate(MAX_BYTES + 1);
            world.trigger(Received(opened));
        });
    }
}
