//! Clash Circuit's client, for browsers and desktops.
//!
//! Input goes to `play`, which drives the fight; `director`, `view`, `hud` and `audio` only read it.

mod audio;
mod director;
mod ease;
mod hud;
mod input;
mod inspect;
mod layout;
mod net;
mod paint;
mod platform;
mod play;
mod replays;
mod rooftop;
mod screens;
mod settings;
mod theme;
mod training;
mod ui;
mod view;

use bevy::{
    a11y::AccessibilityPlugin,
    input::InputPlugin,
    prelude::*,
    state::app::StatesPlugin,
    time::TimePlugin,
    winit::{WinitPlugin, WinitSettings},
};

pub use platform::main;

/// The order of a frame. Input comes first and drawing last, so that a press shows in the same one.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Begin,
    Input,
    Network,
    Simulate,
    /// Choosing the scene, and staging its events.
    Direct,
    /// Reading what the simulation and the director did.
    Observe,
    DrawStage,
    DrawHud,
    DrawScreen,
    DrawToast,
    End,
}

/// Everything that plays a match, and needs no window.
fn core_plugin(app: &mut App) {
    use Frame::*;
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
        .configure_sets(
            Update,
            (
                Begin, Input, Network, Simulate, Direct, Observe, DrawStage, DrawHud, DrawScreen,
                DrawToast, End,
            )
                .chain(),
        )
        .add_plugins((play::plugin, net::plugin));
}

/// The game as a person sees it. `address` is the page or link that it was opened with.
fn windowed_app(address: net::Address) -> App {
    let window = Window {
        title: "Clash Circuit".into(),
        canvas: Some("#game".into()),
        // The page stops what the game's keys would do, and leaves the browser's shortcuts alone.
        prevent_default_event_handling: false,
        ..default()
    };
    let (mut app, is_empty) = (App::new(), address.wants_empty_scene);
    app.add_plugins((
        core_plugin,
        InputPlugin,
        WindowPlugin { primary_window: Some(window), ..default() },
        AccessibilityPlugin,
        WinitPlugin::default(),
    ))
    // An unfocused window would otherwise be slowed, and its opponent with it.
    .insert_resource(WinitSettings::continuous())
    .insert_resource(address)
    .add_plugins((settings::plugin, paint::plugin, layout::plugin, input::plugin, ui::plugin))
    .add_plugins((director::plugin, audio::plugin, view::plugin))
    .add_plugins((training::plugin, rooftop::plugin, replays::plugin))
    .add_plugins((hud::plugin, screens::plugin, inspect::plugin));
    if is_empty {
        use Frame::*;
        app.configure_sets(Update, (DrawStage, DrawHud, DrawScreen).run_if(|| false));
    }
    app
}
