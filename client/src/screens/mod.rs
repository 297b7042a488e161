//! The screens, and the ways between them.

mod about;
mod arcade;
mod cards;
mod clip;
mod daily;
mod fight;
mod finish;
mod first_fight;
mod menu;
mod move_list;
mod night;
mod online;
mod options;
mod packs;
mod pause;
mod question;
mod replays;
mod rest;
mod result_card;
mod resume;
mod review;
mod rooftop;
mod settings;
mod stack;
mod study;
mod training;
mod transitions;
mod versus_card;
mod viewer;

use bevy::prelude::*;

pub use stack::Screens;

use crate::{
    Frame,
    director::{Finish, Scene},
    modes,
    net::Room,
    play::{Bout, BoutBegan},
};
use stack::Screen;

/// What a button does.
type Action = fn(&mut World);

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
fn on_top(screen: Screen) -> impl Fn(Res<Screens>) -> bool + Clone {
    move |screens| screens.shown() == screen
}

/// The live fight is on screen, with nothing over it.
fn is_playing(
    screens: Res<Screens>,
    bout: Option<Res<Bout>>,
    scene: Option<Res<Scene>>,
    finish: Option<Res<Finish>>,
) -> bool {
    screens.shown() == Screen::Fight && bout.is_some() && scene.is_some() && finish.is_none()
}

/// However a fight was started, it is shown.
fn show_new_bouts(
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

fn open(screen: Screen) -> impl Command {
    move |world: &mut World| world.resource_mut::<Screens>().open(screen)
}

/// Goes back to the screen under the top one.
fn close(world: &mut World) {
    world.resource_mut::<Screens>().close();
}

/// Ends whatever is being played, and shows the first screen.
fn quit_to_menu(world: &mut World) {
    modes::end(world);
    world.resource_mut::<Screens>().replace(&[]);
}
