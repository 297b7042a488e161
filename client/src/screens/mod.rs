//! The screens, and the ways between them.

mod about;
mod cards;
mod clip;
mod fight;
mod finish;
mod menu;
mod move_list;
mod online;
mod options;
mod pause;
mod replays;
mod rooftop;
mod settings;
mod study;
mod training;
mod viewer;

use bevy::prelude::*;

use crate::{
    Frame,
    director::{Finish, Scene},
    input::TouchTargets,
    modes,
    play::{Bout, BoutBegan},
    ui::Focus,
    ui::MenuOpen,
};

/// What a button does.
type Action = fn(&mut World);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Settings,
    /// The terms of a Versus match.
    Options,
    RooftopOptions,
    Replays,
    About,
    Lobby,
    RoomOptions,
    /// Typing a room's code.
    Join,
    Fight,
    /// A message, and the way back to the menu.
    Notice,
}

impl Screen {
    /// As `window.clash()` gives it.
    #[cfg(target_arch = "wasm32")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Settings => "settings",
            Self::Options => "options",
            Self::RooftopOptions => "rooftop_options",
            Self::Replays => "replays",
            Self::About => "about",
            Self::Lobby => "lobby",
            Self::RoomOptions => "room_options",
            Self::Join => "join",
            Self::Fight => "fight",
            Self::Notice => "notice",
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<cards::Cards>()
        .init_resource::<study::Overlays>()
        .add_plugins((
            about::plugin,
            clip::plugin,
            menu::plugin,
            settings::plugin,
            online::plugin,
            options::plugin,
            fight::plugin,
            pause::plugin,
            replays::plugin,
            rooftop::plugin,
            training::plugin,
            viewer::plugin,
        ))
        .add_systems(Update, show_new_bouts.in_set(Frame::End));
}

/// The live fight is on screen, with nothing over it.
fn is_playing(
    screen: Res<State<Screen>>,
    scene: Option<Res<Scene>>,
    menu: Option<Res<MenuOpen>>,
    finish: Option<Res<Finish>>,
) -> bool {
    **screen == Screen::Fight && scene.is_some() && menu.is_none() && finish.is_none()
}

/// However a fight was started, it is shown.
fn show_new_bouts(
    mut commands: Commands,
    mut began: MessageReader<BoutBegan>,
    bout: Option<Res<Bout>>,
) {
    if began.read().count() > 0 && bout.is_some() {
        commands.queue(turn_to(Screen::Fight));
    }
}

/// Changes the screen, and nothing behind it.
fn show(world: &mut World, screen: Screen) {
    world.remove_resource::<MenuOpen>();
    world.resource_mut::<TouchTargets>().0.clear();
    world.resource_mut::<Focus>().forget();
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// Leaves any fight and any room, and shows `screen`.
fn leave_for(world: &mut World, screen: Screen) {
    modes::end(world);
    show(world, screen);
}

fn turn_to(screen: Screen) -> impl Command {
    move |world: &mut World| show(world, screen)
}

fn go_to(screen: Screen) -> impl Command {
    move |world: &mut World| leave_for(world, screen)
}
