//! Puts the modules together, as a page, a desktop window or a client with no window.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod command;
mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
#[cfg(any(target_arch = "wasm32", test))]
mod inspect;
mod opened;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_a11y::AccessibilityPlugin;
use bevy_window::{Window, WindowPlugin};
use bevy_winit::{WinitPlugin, WinitSettings};

#[cfg(target_arch = "wasm32")]
pub use browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use command::main;

use crate::{
    Frame, audio, director, hud,
    input::{self, LocalInputs},
    layout, library, modes, nav, net, paint, parts, play, rumble, screens, settings, store, text,
    ui, view,
};

/// Everything that plays a match, and needs no window.
fn core_plugin(app: &mut App) {
    use Frame::*;
    app.configure_sets(
        Update,
        (
            Begin, Input, Network, Simulate, Direct, Observe, DrawStage, DrawHud, DrawShade,
            DrawScreen, DrawToast, End,
        )
            .chain(),
    )
    .init_resource::<LocalInputs>()
    .add_plugins((play::plugin, net::plugin));
}

fn windowed_app(address: net::Address) -> App {
    let mut app = game(address);
    // An unfocused window would otherwise be slowed, and its opponent with it.
    app.add_plugins((AccessibilityPlugin, WinitPlugin::default()))
        .insert_resource(WinitSettings::continuous());
    app
}

/// The game as a person sees it, before it has a real window. `address` is the link that opened it.
fn game(address: net::Address) -> App {
    let window = Window {
        title: "Clash Circuit".into(),
        canvas: Some("#game".into()),
        // The page stops what the game's keys would do, and leaves the browser's shortcuts alone.
        prevent_default_event_handling: false,
        ..default()
    };
    let (room, is_empty) = (address.room(), address.wants_empty_scene);
    let mut app = engine::new_app();
    app.insert_resource(address);
    // The server answers an invitation while the rest of the game is starting.
    if let Some(Ok(code)) = room {
        let link = net::OpenedLink::open(app.world_mut(), net::Destination::Room(code));
        app.insert_resource(link);
    }
    app.add_plugins((
        core_plugin,
        engine::input_messages,
        WindowPlugin { primary_window: Some(window), ..default() },
    ))
    .add_plugins((
        text::plugin,
        store::plugin,
        settings::plugin,
        paint::plugin,
        layout::plugin,
        input::plugin,
        ui::plugin,
    ))
    .add_plugins((director::plugin, audio::plugin, view::plugin))
    .add_plugins((library::plugin, nav::plugin, parts::plugin, modes::plugin, rumble::plugin))
    .add_plugins((hud::plugin, screens::plugin, opened::plugin));
    if is_empty {
        use Frame::*;
        app.configure_sets(Update, (DrawStage, DrawHud, DrawScreen).run_if(|| false));
    }
    app
}
