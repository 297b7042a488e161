//! Keeps every match, and plays one back.

pub mod deck;
pub mod list;
mod viewer;

use bevy::prelude::*;
use clash_shared::replay::{Replay, ReplayMetadata};

pub use viewer::{Viewer, retry, take_over, watch, watch_again};

use super::{Mode, daily::DailyBests};
use crate::{
    Frame,
    library::Library,
    net::OnlineMatch,
    platform,
    play::{Bout, OfflineMatch},
};

pub fn plugin(app: &mut App) {
    let keep = (
        keep_offline_match.run_if(resource_exists::<OfflineMatch>),
        keep_online_match.run_if(resource_exists::<OnlineMatch>),
    );
    app.add_systems(Update, keep.in_set(Frame::Observe));
}

fn keep_offline_match(
    (mode, bout): (Res<Mode>, Res<Bout>),
    offline: Res<OfflineMatch>,
    (mut library, mut daily): (ResMut<Library>, ResMut<DailyBests>),
    mut is_kept: Local<bool>,
) {
    let is_over = mode.is_local_contest() && offline.fight.result().is_some();
    if !std::mem::replace(&mut *is_kept, is_over) && is_over {
        let inputs = offline.timeline.log(offline.fight.round().phase_began_tick + 1);
        let metadata = ReplayMetadata { played_at: platform::seconds_since_1970(), ..default() };
        library.keep_latest(inputs.map(|inputs| Replay::new(bout.setup.clone(), metadata, inputs)));
        if let (&Mode::Daily(day), Some(roof)) = (&*mode, offline.fight.roof()) {
            daily.update(|bests| bests.keep(day, roof.score, library.latest.as_ref()));
        }
    }
}

/// One that was cut short is kept too, as far as it was confirmed.
fn keep_online_match(
    online: Res<OnlineMatch>,
    mut library: ResMut<Library>,
    mut kept: Local<Option<u32>>,
) {
    if online.ending.is_some()
        && online.confirmed_ticks > 0
        && kept.replace(online.terms.number) != *kept
    {
        library.keep_latest(Some(online.replay()));
    }
}

/// What to call a file of it, less the extension.
pub fn file_stem(replay: &Replay) -> String {
    let [first, second] = replay.setup.fighters.map(|fighter| replay.setup.rules[fighter].id);
    let [first, second] =
        [&first, &second].map(|id| if id.is_pack() { "pack" } else { id.as_str() });
    let subject = if replay.setup.run.is_some() {
        format!("{first}-rooftop")
    } else {
        format!("{first}-vs-{second}")
    };
    format!("{subject}-{:04x}", replay.setup.seed as u16)
}
