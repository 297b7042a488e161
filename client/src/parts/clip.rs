//! Records the FINISH replay as a video, where the platform can.

use crate::{director::Cutting, parts::prelude::*, play::Driver};

pub fn plugin(app: &mut App) {
    app.init_resource::<Clip>().add_systems(Update, follow_finish.in_set(Frame::End));
}

#[derive(Resource, Default, PartialEq)]
pub enum Clip {
    #[default]
    Idle,
    /// The FINISH replay is about to start.
    Cued,
    Recording,
}

/// SAVE CLIP, if there is a FINISH replay to play again.
pub fn offer(world: &World) -> Option<Offer> {
    let can_save = world.resource::<Cutting>().encore.is_some() && platform::can_record_clips();
    can_save.then(|| {
        Offer::new(tr!("result-save-clip"), |world| {
            let mut cutting = world.resource_mut::<Cutting>();
            cutting.finish = cutting.encore.clone();
            cue(world);
        })
    })
}

/// Records the next FINISH replay.
pub fn cue(world: &mut World) {
    if let Driver::Offline(offline) = &mut world.resource_mut::<Bout>().driver {
        (offline.clock.frozen, offline.clock.speed) = (false, 1.0);
    }
    world.insert_resource(Clip::Cued);
}

fn follow_finish(shown: OnScreen, cutting: Res<Cutting>, mut clip: ResMut<Clip>, mut ui: Ui) {
    // Its first frame is drawn before the recorder starts, so that the clip opens on it.
    let is_rolling = cutting.finish.as_ref().is_some_and(|finish| finish.seconds > 0.0);
    let is_whole = match (&*clip, shown.get()) {
        (Clip::Idle, _) => return,
        (_, None) => false,
        (Clip::Cued, Some((bout, _))) if is_rolling => {
            platform::start_clip(&file_stem(&bout.setup));
            return *clip = Clip::Recording;
        }
        (Clip::Recording, Some((bout, _))) if !is_rolling || bout.is_behind_menu => {
            !bout.is_behind_menu
        }
        _ => return,
    };
    platform::end_clip(is_whole);
    ui.toast(if is_whole { tr!("look-in-downloads") } else { tr!("clip-cancelled") });
    *clip = Clip::Idle;
}
