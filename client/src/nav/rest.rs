//! A menu that nobody is using is drawn only 30 times a second, to spare a phone's battery.

use crate::{director::OnScreen, input::Gesture, ui::prelude::*};

/// Whatever a press sets moving has stopped by then.
const REST_AFTER_SECONDS: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice_rest.in_set(Frame::End));
}

fn notice_rest(
    mut gestures: MessageReader<Gesture>,
    shown: OnScreen,
    time: Res<Time<Real>>,
    mut picture: ResMut<Picture>,
    mut still_seconds: Local<f32>,
) {
    let shows_play =
        shown.get().is_some_and(|(bout, scene)| !bout.is_behind_menu || scene.speed > 0.0);
    let is_in_use = gestures.read().count() > 0;
    *still_seconds = if shows_play || is_in_use { 0.0 } else { *still_seconds + time.delta_secs() };
    picture.is_at_rest = *still_seconds > REST_AFTER_SECONDS;
}
