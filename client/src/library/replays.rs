//! The recent replays, stored as one line of text each, newest first.

use clash_shared::replay::{BadReplay, Replay};

use crate::{
    store::{File, Format, Line, Part, Stored, Tally},
    text::tr,
};

/// Past either of these the oldest go.
const MAX_REPLAYS: usize = 30;
const MAX_BYTES: usize = 1_000_000;

pub type Library = Stored<Replays>;
type Entry = Line<Result<Replay, BadReplay>>;

#[derive(Clone, Default, PartialEq)]
pub struct Replays {
    pub entries: Vec<Entry>,
}

impl Entry {
    pub fn replay(&self) -> &Result<Replay, BadReplay> {
        self.parsed(Replay::from_text)
    }
}

impl File for Replays {
    const NAME: &str = "replays.txt";
    const FORMAT: Format<Self> = Format {
        read: |text| Ok(Self { entries: text.split_whitespace().map(Line::new).collect() }),
        write: |replays| Line::join(&replays.entries),
    };
    const PARTS: &[Part<Self>] = &[Part {
        title: || tr!("backup-part-replays"),
        merge: |own, offered, tally| tally.add_new(&mut own.entries, offered.entries, fits),
    }];

    fn unsaved_words() -> &'static str {
        tr!("replays-unsaved")
    }

    fn catch_up(&mut self, seen: &Self, stored: &Self) {
        let own = std::mem::replace(&mut self.entries, stored.entries.clone());
        let unsaved = own.into_iter().rev().filter(|entry| !seen.entries.contains(entry));
        unsaved.for_each(|entry| self.put_first(entry));
    }
}

impl Replays {
    fn put_first(&mut self, entry: Entry) {
        let older = std::mem::take(&mut self.entries);
        Tally::default().add_new(&mut self.entries, [entry].into_iter().chain(older), fits);
    }
}

impl Library {
    /// Puts the replay first in the list, and removes any other copy.
    pub fn keep(&mut self, replay: &Replay) {
        self.update(|replays| replays.put_first(Line::new(&replay.to_text())));
    }
}

fn fits(kept: &[Entry], entry: &Entry) -> bool {
    let bytes: usize = kept.iter().chain([entry]).map(|entry| entry.text.len()).sum();
    kept.len() < MAX_REPLAYS && bytes <= MAX_BYTES
}
