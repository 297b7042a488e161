//! The screens, and the ways between them.

pub mod about;
pub mod fight;
pub mod menu;
pub mod move_list;
pub mod packs;
pub mod pause;
pub mod question;
pub mod rest;
pub mod settings;

use bevy::prelude::*;

pub use crate::nav::stack::{Screen, Screens};

use crate::{
    Frame,
    director::{Finish, Scene},
    modes,
    net::Room,
    play::{Bout, BoutBegan},
};
use crate::{
    modes::{
        arcade::ladder as arcade,
        coach::review,
        daily::board as daily,
        online::{self, night},
        replays::{deck as viewer, list as replays},
        rooftop::results as rooftop,
        training::toolbar as training,
        versus::options,
    },
    nav::transitions,
    parts::{cards, clip, study},
};
use fight::{first_fight, result_card, resume, versus_card};

/// What a button does.
pub type Action = fn(&mut World);

pub fn plugin(app: &mut App) {
    app.init_resource::<Screens>()
        .init_resource::<cards::Cards>()
        .add_plugins((
            (transitions::plugin, rest::plugin),
            question::plugin,
            resume::plugin,
            about::plugin,
            clip::plugin,
            menu::plugin,
            settings::plugin,
            (online::plugin, night::plugin),
            options::plugin,
            (fight::plugin, versus_card::plugin, result_card::plugin),
            pause::plugin,
            (replays::plugin, packs::plugin),
            (rooftop::plugin, arcade::plugin, daily::plugin, review::plugin, first_fight::plugin),
            (study::plugin, training::plugin),
            viewer::plugin,
        ))
        .add_systems(Update, show_new_bouts.in_set(Frame::End));
}

/// A run condition for the systems that draw `screen`.
pub fn on_top(screen: Screen) -> impl Fn(Res<Screens>) -> bool + Clone {
    move |screens| screens.shown() == screen
}

/// The live fight is on screen, with nothing over it.
pub fn is_playing(
    screens: Res<Screens>,
    bout: Option<Res<Bout>>,
    scene: Option<Res<Scene>>,
    finish: Option<Res<Finish>>,
) -> bool {
    screens.shown() == Screen::Fight && bout.is_some() && scene.is_some() && finish.is_none()
}

/// However a fight was started, it is shown.
pub fn show_new_bouts(
    mut began: MessageReader<BoutBegan>,
    (room, bout): (Option<Res<Room>>, Option<Res<Bout>>),
    mut screens: ResMut<Screens>,
) {
    if began.read().count() > 0 && bout.is_some() {
        screens.replace(if room.is_some() {
            &[Screen::Lobby, Screen::Fight]
        } else {
            &[Screen::Fight]
        });
    }
}

pub fn open(screen: Screen) -> impl Command {
    move |world: &mut World| world.resource_mut::<Screens>().open(screen)
}

/// Goes back to the screen under the top one.
pub fn close(world: &mut World) {
    world.resource_mut::<Screens>().close();
}

/// Ends whatever is being played, and shows the first screen.
pub fn quit_to_menu(world: &mut World) {
    modes::end(world);
    world.resource_mut::<Screens>().replace(&[]);
}
