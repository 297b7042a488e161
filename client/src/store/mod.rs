//! What is kept between visits. A type that implements [`File`] and is given to [`add`] is loaded, kept in step with
//! other tabs, and put into backups, and the menu says when it cannot be read or saved.

mod every_file;
mod format;
mod tally;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use every_file::{Report, Store, Texts, add, plugin, preview, restore, texts};
pub use format::{Format, Line};
pub use tally::Tally;

use crate::{
    platform::{Storage, StoredFile},
    text::{self, tr},
};

/// The contents of one stored file. Its default stands for a file that is empty or missing.
pub trait File: Clone + Default + PartialEq + Send + Sync + 'static {
    const NAME: &str;
    const FORMAT: Format<Self>;
    /// What a restore takes from a backup's copy. A file with no parts is left out of backups.
    const PARTS: &[Part<Self>];

    /// What the player is told when storage is full or blocked.
    fn unsaved_words() -> &'static str {
        tr!("progress-unsaved")
    }

    /// Whether it holds enough for the game to suggest a backup.
    fn is_worth_a_backup(&self) -> bool {
        *self != Self::default()
    }

    /// Takes in `stored`, which another tab has written in place of `seen`. Where `self` differs from `seen`, storage
    /// would not take this tab's changes, and they are kept too.
    fn catch_up(&mut self, seen: &Self, stored: &Self) {
        let own = std::mem::replace(self, stored.clone());
        if own != *seen {
            for part in Self::PARTS {
                (part.merge)(self, own.clone(), &mut Tally::default());
            }
        }
    }

    /// The error is a sentence for the player.
    fn parse(text: &str) -> Result<Self, String> {
        // A browser's storage, or a backup, holds whatever mark was pasted into it.
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        (Self::FORMAT.read)(text).map_err(|cause| text::unreadable(Self::NAME, &cause))
    }

    fn to_text(&self) -> String {
        (Self::FORMAT.write)(self)
    }
}

/// One row of a restore's report.
pub struct Part<T> {
    pub title: fn() -> &'static str,
    /// Adds to the device's copy what is new in the backup's. It takes nothing out, and a second time adds nothing.
    pub merge: fn(&mut T, T, &mut Tally),
}

/// A file's contents as this tab has them. Changes that storage will not take last until the game is closed.
#[derive(Resource, Deref)]
pub struct Stored<T: File> {
    #[deref]
    value: T,
    /// Why it could not be read or saved, for the player.
    pub trouble: Option<String>,
    place: StoredFile,
    /// The text that this tab last found or put there, or why it got none.
    text: Result<String, String>,
    /// What the file held when it was last readable.
    seen: T,
    is_readable: bool,
}

impl<T: File> FromWorld for Stored<T> {
    fn from_world(world: &mut World) -> Self {
        let mut file = Self {
            value: default(),
            trouble: None,
            place: world.get_resource_or_init::<Storage>().file(T::NAME),
            text: Ok(String::new()),
            seen: default(),
            is_readable: true,
        };
        file.refresh();
        file
    }
}

impl<T: File> Stored<T> {
    /// Takes in what another tab has stored, and says whether there was anything.
    pub fn refresh(&mut self) -> bool {
        let text = self.place.read().map_err(|error| text::unreadable(T::NAME, &error.to_string()));
        if text == self.text {
            return false;
        }
        let stored = text.clone().and_then(|text| T::parse(&text));
        if let Ok(stored) = &stored {
            self.value.catch_up(&self.seen, stored);
            self.seen = stored.clone();
        }
        (self.text, self.is_readable, self.trouble) = (text, stored.is_ok(), stored.err());
        true
    }

    /// Edits what is stored now, and writes it whole or not at all. A file that is damaged, or from a later version, is
    /// left as it is.
    pub fn update<R>(&mut self, edit: impl FnOnce(&mut T) -> R) -> R {
        self.refresh();
        let outcome = edit(&mut self.value);
        if self.is_readable {
            self.save();
        }
        outcome
    }

    fn save(&mut self) {
        let text = self.value.to_text();
        if self.text.as_ref() == Ok(&text) || self.place.write(&text) {
            (self.text, self.seen, self.trouble) = (Ok(text), self.value.clone(), None);
        } else {
            self.trouble = Some(T::unsaved_words().into());
        }
    }
}
