//! Times and files, as the player reads of them.

use clash_shared::ruleset::Pack;
use clash_shared::{fight::Setup, requests::Activity, units::TICKS_PER_SECOND};

use crate::parts::prelude::*;

pub fn minutes(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn time_since(seconds_since_1970: u64) -> String {
    match platform::seconds_since_1970().saturating_sub(seconds_since_1970) / 60 {
        0 => tr!("replays-just-now").into(),
        minutes @ ..120 => tr!("replays-minutes-ago", count = minutes),
        minutes @ ..2880 => tr!("replays-hours-ago", count = minutes / 60),
        minutes => tr!("replays-days-ago", count = minutes / 1440),
    }
}

pub fn activity_words(Activity { online, waiting }: Activity) -> String {
    tr!("search-activity", online = online, waiting = waiting)
}

/// What to call the file of a replay or a clip, less the extension.
pub fn file_stem(setup: &Setup) -> String {
    let [first, second] = setup.fighters.map(|fighter| setup.rules[fighter].id);
    let [first, second] =
        [&first, &second].map(|id| if id.is_pack() { "pack" } else { id.as_str() });
    let subject = if setup.run.is_some() {
        format!("{first}-rooftop")
    } else {
        format!("{first}-vs-{second}")
    };
    format!("{subject}-{:04x}", setup.seed as u16)
}

/// Saves a file for the player, and says how that went.
pub fn save_file(name: &str, bytes: &[u8]) -> String {
    platform::save_file(name, bytes)
        .map_or(tr!("viewer-not-saved").into(), |place| text::saved_to(&place))
}

/// Saves a pack as a single file, and says where.
pub fn save_pack(pack: &Pack) -> String {
    let stem = pack.name().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    save_file(&format!("{stem}.{}", Pack::EXTENSION), pack.to_single_file().as_bytes())
}
