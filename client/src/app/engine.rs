//! The parts of Bevy that the game uses.
//!
//! `App::new`, `TimePlugin` and `InputPlugin` would do, but they also bring in reflection, a fixed time step and
//! the state of every button. The game uses none of those, and a browser would have to download them.

use bevy::{
    app::{Main, MainSchedulePlugin},
    ecs::schedule::ScheduleLabel,
    input::{
        keyboard::{KeyboardFocusLost, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion, MouseWheel},
    },
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy, time_system},
};

/// An app that runs its schedules and keeps the time.
pub fn new_app() -> App {
    let mut app = App::empty();
    app.main_mut().update_schedule = Some(Main.intern());
    app.add_plugins((MainSchedulePlugin, TaskPoolPlugin::default()))
        .add_message::<AppExit>()
        .init_resource::<Time>()
        .init_resource::<Time<Real>>()
        .init_resource::<Time<Virtual>>()
        .init_resource::<Time<Fixed>>()
        .init_resource::<TimeUpdateStrategy>()
        .add_systems(First, time_system.in_set(TimeSystems));
    app
}

/// A window writes these, and complains if it cannot. The game reads its one queue of `WindowEvent`s.
pub fn input_messages(app: &mut App) {
    app.add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>()
        .add_message::<MouseButtonInput>()
        .add_message::<MouseMotion>()
        .add_message::<MouseWheel>()
        .add_message::<TouchInput>();
}
