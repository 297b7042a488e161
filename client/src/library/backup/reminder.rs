//! When to suggest a backup, and when to ask the browser to keep storage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Frame, platform,
    play::Bout,
    store::{self, File, Format, Part, Store, Stored},
};

const QUIET_SECONDS: u64 = 30 * 24 * 60 * 60;

pub fn plugin(app: &mut App) {
    let has_no_result = |bout: Res<Bout>| bout.result().is_none();
    let is_fighting = resource_exists::<Bout>.and_then(has_no_result);
    store::add::<Dates>(app);
    app.init_resource::<Reminder>()
        .add_systems(Update, remind.in_set(Frame::DrawShade))
        .add_systems(Update, ask_to_persist.run_if(not(is_fighting)).in_set(Frame::End));
}

/// In seconds since 1970.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dates {
    pub saved_at: Option<u64>,
    /// When the player last followed the suggestion, whether or not they then saved.
    seen_at: u64,
}

impl File for Dates {
    const NAME: &str = "backups.json";
    const FORMAT: Format<Self> = Format::json::<1>();
    const PARTS: &[Part<Self>] = &[];

    fn is_worth_a_backup(&self) -> bool {
        false
    }
}

impl Stored<Dates> {
    pub fn note_seen(&mut self) {
        self.update(|dates| dates.seen_at = platform::seconds_since_1970());
    }

    /// The player has a backup, which was made at this time.
    pub fn note_saved(&mut self, saved_at: u64) {
        self.update(|dates| dates.saved_at = dates.saved_at.max(Some(saved_at)));
        self.note_seen();
        platform::ask_to_persist();
    }
}

#[derive(Resource, Default)]
pub struct Reminder {
    is_due: bool,
    is_dismissed: bool,
}

impl Reminder {
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Whether the menu says so in words, which it does until the player goes on to something else.
    pub fn is_spoken(&self) -> bool {
        self.is_due && !self.is_dismissed
    }

    pub fn dismiss(&mut self) {
        self.is_dismissed |= self.is_due;
    }
}

fn remind(store: Res<Store>, dates: Res<Stored<Dates>>, mut reminder: ResMut<Reminder>) {
    reminder.is_due = store.is_worth_a_backup
        && platform::seconds_since_1970().abs_diff(dates.seen_at) > QUIET_SECONDS;
}

/// Firefox answers a request to keep storage with a prompt, so none is made as the page opens, or during a fight.
fn ask_to_persist(mut store: ResMut<Store>) {
    if std::mem::take(&mut store.has_news) {
        platform::ask_to_persist();
    }
}
