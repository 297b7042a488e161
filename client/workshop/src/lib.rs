//! The workshop's model: a pack that is being edited, with its history. The pack's text stays the truth. Each edit is made
//! to that text, and is refused unless the game's own loader takes the result. `client/web/workshop/` is the interface.

#[cfg(target_arch = "wasm32")]
mod browser;
mod edit;
mod files;
mod moves;
mod shelf;
mod stance;

use clash_shared::ruleset::{BadRules, Pack};

pub use edit::Edit;
use files::Files;
pub use shelf::shelf;

/// Past this many edits, the oldest can no longer be undone.
const MAX_VERSIONS: usize = 2000;

/// Why an edit was not made.
#[derive(Debug)]
pub struct Refusal(pub String);

impl From<BadRules> for Refusal {
    fn from(error: BadRules) -> Self {
        Self(error.cause)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

pub struct Draft {
    /// Oldest first. Those after `current` can be redone.
    versions: Vec<Pack>,
    current: usize,
    files: Files,
}

/// A version's single file, and the same as JSON.
pub type Contents = (String, serde_json::Value);

impl Draft {
    pub fn open(pack: Pack) -> Self {
        Self { files: Files::of(&pack), versions: vec![pack], current: 0 }
    }

    pub fn pack(&self) -> &Pack {
        &self.versions[self.current]
    }

    pub fn contents(&self) -> Contents {
        (self.pack().to_single_file(), self.files.to_json())
    }

    /// What [`Self::apply`] would give. A drag asks this at each move of the pointer.
    pub fn rehearse(&self, edits: &[Edit]) -> Result<Contents, Refusal> {
        let files = self.edited(edits)?;
        let text = files.as_parts(|parts| Pack::join(parts))?;
        Pack::preview(&text)?;
        Ok((text, files.to_json()))
    }

    /// Makes all of the edits as one step, or none of them.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<(), Refusal> {
        self.adopt(self.edited(edits)?.as_parts(|parts| Pack::from_parts(parts))?);
        Ok(())
    }

    /// Goes on to a version that may have been made elsewhere, as by hand. That too can be undone.
    pub fn adopt(&mut self, pack: Pack) {
        if pack != *self.pack() {
            self.versions.truncate(self.current + 1);
            self.versions.push(pack);
            self.versions.drain(..self.versions.len().saturating_sub(MAX_VERSIONS));
            self.go_to(self.versions.len() - 1);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0
    }

    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.versions.len()
    }

    pub fn undo(&mut self) {
        self.go_to(self.current - usize::from(self.can_undo()));
    }

    pub fn redo(&mut self) {
        self.go_to(self.current + usize::from(self.can_redo()));
    }

    fn go_to(&mut self, version: usize) {
        (self.current, self.files) = (version, Files::of(&self.versions[version]));
    }

    fn edited(&self, edits: &[Edit]) -> Result<Files, Refusal> {
        let mut files = self.files.clone();
        edits.iter().try_for_each(|edit| edit.make(&mut files))?;
        stance::carry(&self.files, &mut files);
        Ok(files)
    }
}

/// A built-in fighter by its id, or a pack as a link holds it.
pub fn pack_named(name: &str) -> Result<Pack, BadRules> {
    name.parse().map_or_else(|_| name.to_owned().try_into(), Pack::of_built_in)
}
