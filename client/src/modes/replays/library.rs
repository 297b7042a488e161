//! The recent replays, stored as one line of text each, newest first.

use bevy::prelude::*;
use clash_shared::replay::{BadReplay, Replay};

use crate::platform;

const FILE: &str = "replays.txt";
/// Past either of these the oldest go.
const MAX_REPLAYS: usize = 30;
const MAX_BYTES: usize = 1_000_000;

#[derive(Resource, Default)]
pub struct Library {
    /// As of the last [`Self::refresh`]. One from a later version stays in the list, unread.
    pub entries: Vec<Result<Replay, BadReplay>>,
    /// What storage would not take. It lasts until the game is closed.
    unsaved: Vec<String>,
    pub latest: Option<Replay>,
}

impl Library {
    /// Reads storage again, as another tab may have added to it.
    pub fn refresh(&mut self) {
        self.entries = self.lines().iter().map(|line| Replay::from_text(line)).collect();
    }

    /// The file is written whole or not at all, so a refusal costs nothing that was kept.
    pub fn keep(&mut self, replay: &Replay) {
        self.latest = Some(replay.clone());
        self.unsaved.insert(0, replay.to_text());
        self.unsaved.truncate(MAX_REPLAYS);
        if platform::write_stored(FILE, &(self.lines().join("\n") + "\n")) {
            self.unsaved.clear();
        }
    }

    pub fn trouble(&self) -> Option<&'static str> {
        let words = "Storage is full or blocked, so the newest last only until you leave. Save them as files.";
        (!self.unsaved.is_empty()).then_some(words)
    }

    fn lines(&self) -> Vec<String> {
        let stored = platform::read_stored(FILE).unwrap_or_default();
        let stored = stored.trim_start_matches('\u{feff}').split_whitespace().map(String::from);
        let mut bytes = 0;
        let fits = |line: &String| {
            bytes += line.len();
            bytes <= MAX_BYTES
        };
        self.unsaved.iter().cloned().chain(stored).take(MAX_REPLAYS).take_while(fits).collect()
    }
}
