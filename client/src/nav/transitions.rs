//! What follows from the stack of screens: who has the input, whether the fight waits, and what the
//! browser is told.

use bevy::prelude::*;

use crate::{
    Frame,
    input::{Devices, TouchTargets},
    modes::Mode,
    paint::Picture,
    platform,
    play::Clock,
    screens::{Screens, question::is_match_at_stake},
    theme,
    ui::{Focus, MenuOpen},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (show_top_screen, tell_page).chain().in_set(Frame::Begin)).add_systems(
        Update,
        shade_fight.run_if(resource_exists::<MenuOpen>).in_set(Frame::DrawShade),
    );
}

fn show_top_screen(
    mut commands: Commands,
    mut screens: ResMut<Screens>,
    mut focus: ResMut<Focus>,
    mut targets: ResMut<TouchTargets>,
    mut devices: ResMut<Devices>,
    (time, clock): (Res<Time<Real>>, Option<ResMut<Clock>>),
) {
    if !screens.begin_frame() {
        return screens.seconds_shown += time.delta_secs();
    }
    screens.seconds_shown = 0.0;
    focus.change_screen();
    *targets = default();
    let has_menu = screens.has_menu_over_fight();
    devices.is_in_menu = has_menu;
    if let Some(mut clock) = clock {
        clock.paused = has_menu;
    }
    if has_menu {
        commands.insert_resource(MenuOpen);
    } else {
        commands.remove_resource::<MenuOpen>();
    }
}

fn tell_page(world: &World) {
    // The browser has already left an entry for each Back that is waiting to be handled. Setting
    // the depth now would push that entry again.
    if world.resource::<Focus>().is_idle() {
        platform::set_history_depth(world.resource::<Screens>().history_depth());
    }
    platform::ask_before_closing(is_match_at_stake(world));
    platform::keep_screen_awake(world.contains_resource::<Mode>());
}

fn shade_fight(mut picture: ResMut<Picture>) {
    picture.veil(theme::NIGHT.alpha(0.5));
}
