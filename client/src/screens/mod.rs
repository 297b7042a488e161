//! The screens, and the ways between them.

mod cards;
mod fight;
mod lobby;
mod menu;
mod move_list;
mod notice;
mod options;
mod pause;
mod settings;

use bevy::prelude::*;

use crate::{
    Frame,
    hud::Covered,
    input::TouchTargets,
    net, platform,
    play::{Bout, BoutBegan},
    ui::Focus,
};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Settings,
    /// The terms of a Versus match.
    Options,
    Lobby,
    Fight,
    /// A message, and the way back to the menu.
    Notice,
}

impl Screen {
    /// As `window.clash()` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Settings => "settings",
            Self::Options => "options",
            Self::Lobby => "lobby",
            Self::Fight => "fight",
            Self::Notice => "notice",
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<cards::Cards>()
        .add_plugins((
            menu::plugin,
            settings::plugin,
            lobby::plugin,
            options::plugin,
            fight::plugin,
            pause::plugin,
            notice::plugin,
        ))
        .add_systems(Update, show_new_bouts.in_set(Frame::End));
}

/// However a fight was started, it is shown.
fn show_new_bouts(
    mut began: MessageReader<BoutBegan>,
    bout: Option<Res<Bout>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if began.read().count() > 0 && bout.is_some() {
        next.set(Screen::Fight);
    }
}

/// Leaves any fight and any room, and shows `screen`.
fn leave_for(world: &mut World, screen: Screen) {
    net::leave(world);
    Bout::end(world);
    platform::show_room(None);
    world.remove_resource::<Covered>();
    world.resource_mut::<TouchTargets>().0.clear();
    world.resource_mut::<Focus>().forget();
    world.resource_mut::<NextState<Screen>>().set(screen);
}

fn go_to(screen: Screen) -> impl Command {
    move |world: &mut World| leave_for(world, screen)
}
