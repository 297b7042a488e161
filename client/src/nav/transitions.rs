//! What follows from the stack of screens: who has the input, whether the fight waits, and what the
//! browser is told.

use super::{Screens, is_engaged, is_match_at_stake};
use crate::{
    input::{Devices, TouchTargets},
    play::{Bout, Driver},
    ui::{Focus, prelude::*},
};

pub fn plugin(app: &mut App) {
    let follow = (show_top_screen, cover_fight.run_if(resource_exists::<Bout>), tell_page);
    app.add_systems(Update, follow.chain().in_set(Frame::Begin))
        .add_systems(Update, shade_fight.run_if(resource_exists::<Bout>).in_set(Frame::DrawShade));
}

fn show_top_screen(
    mut screens: ResMut<Screens>,
    mut focus: ResMut<Focus>,
    mut targets: ResMut<TouchTargets>,
    mut devices: ResMut<Devices>,
    time: Res<Time<Real>>,
) {
    if !screens.begin_frame() {
        return screens.seconds_shown += time.delta_secs();
    }
    screens.seconds_shown = 0.0;
    focus.change_screen();
    *targets = default();
    devices.is_in_menu = screens.has_menu_over_fight();
}

fn cover_fight(screens: Res<Screens>, mut bout: ResMut<Bout>) {
    bout.is_behind_menu = screens.has_menu_over_fight();
    if let Driver::Offline(offline) = &mut bout.driver {
        offline.clock.paused = screens.has_menu_over_fight();
    }
}

fn tell_page(world: &World) {
    // The browser has already left an entry for each Back that is waiting to be handled. Setting
    // the depth now would push that entry again.
    if world.resource::<Focus>().is_idle() {
        platform::set_history_depth(world.resource::<Screens>().history_depth());
    }
    platform::ask_before_closing(is_match_at_stake(world));
    platform::keep_screen_awake(is_engaged(world));
}

fn shade_fight(bout: Res<Bout>, mut picture: ResMut<Picture>) {
    if bout.is_behind_menu {
        picture.veil(theme::NIGHT.alpha(0.5));
    }
}
