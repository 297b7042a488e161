//! Records the FINISH replay as a video, where the platform can.

use bevy::prelude::*;

use crate::{
    Frame,
    director::{Encore, Finish},
    library::Library,
    modes::{Mode, replays::file_stem},
    platform,
    play::{Bout, Clock},
    text::tr,
    ui::{MenuOpen, Ui},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_finish.run_if(resource_exists::<Clip>).in_set(Frame::End));
}

#[derive(Resource, PartialEq)]
pub enum Clip {
    /// The FINISH replay is about to start.
    Cued,
    Recording,
}

/// Plays the FINISH replay again, and saves it.
pub fn save(world: &mut World) {
    let watched = world.resource::<Mode>().viewer().filter(|viewer| viewer.takeover.is_none());
    let cue = watched.map(|viewer| viewer.replay.inputs.ticks() + Finish::LIVE_TICKS - 4);
    if let Some(mut clock) = world.get_resource_mut::<Clock>() {
        (clock.frozen, clock.speed) = (false, 1.0);
        cue.into_iter().for_each(|tick| clock.seek(tick));
    }
    if let Some(Encore(finish)) = world.get_resource().filter(|_| cue.is_none()) {
        world.insert_resource(finish.clone());
    }
    world.insert_resource(Clip::Cued);
}

fn follow_finish(
    mut commands: Commands,
    (finish, bout): (Option<Res<Finish>>, Option<Res<Bout>>),
    (mode, library): (Option<Res<Mode>>, Res<Library>),
    menu: Option<Res<MenuOpen>>,
    mut clip: ResMut<Clip>,
    mut ui: Ui,
) {
    // Its first frame is drawn before the recorder starts, so that the clip opens on it.
    let is_rolling = finish.is_some_and(|finish| finish.seconds > 0.0);
    if *clip == Clip::Cued && is_rolling {
        let replay = mode
            .as_deref()
            .and_then(Mode::viewer)
            .map(|viewer| &viewer.replay)
            .or(library.latest.as_ref());
        platform::start_clip(&replay.map_or("finish".into(), file_stem));
        *clip = Clip::Recording;
    } else if bout.is_none() || *clip == Clip::Recording && (!is_rolling || menu.is_some()) {
        let is_whole = bout.is_some() && menu.is_none();
        platform::end_clip(is_whole);
        ui.toast(if is_whole { tr!("look-in-downloads") } else { tr!("clip-cancelled") });
        commands.remove_resource::<Clip>();
    }
}
