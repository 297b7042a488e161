//! The pack that was last dropped on the window, which is read again and again so that edits show at once.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

use clash_shared::ruleset::{BadRules, PackFiles};

use crate::platform::DroppedPack;

const READ_INTERVAL: Duration = Duration::from_millis(250);

static WATCHED: Mutex<Option<Watched>> = Mutex::new(None);

struct Watched {
    path: PathBuf,
    /// When it was last read, and what was there.
    last: Option<(Instant, Result<PackFiles, BadRules>)>,
}

pub fn watch(path: &Path) {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    *WATCHED.lock().expect("nothing panics while holding it") = Some(Watched { path, last: None });
}

pub fn stop_watching() {
    *WATCHED.lock().expect("nothing panics while holding it") = None;
}

pub fn take_dropped() -> Option<DroppedPack> {
    WATCHED.lock().ok()?.as_mut()?.take_change(Instant::now())
}

/// A desktop does not read a server's `site.json`.
pub fn offered() -> Vec<String> {
    Vec::new()
}

impl Watched {
    fn take_change(&mut self, now: Instant) -> Option<DroppedPack> {
        if self.last.as_ref().is_some_and(|&(read_at, _)| now < read_at + READ_INTERVAL) {
            return None;
        }
        let files = clash_pack_files::read_files(&self.path);
        let before = self.last.replace((now, files.clone())).map(|(_, files)| files);
        let name = self.path.file_name()?.to_string_lossy().into_owned();
        let is_edit = before.is_some();
        (before.as_ref() != Some(&files)).then_some(DroppedPack { name, files, is_edit })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_is_reported_when_it_is_dropped_and_after_each_edit() {
        let folder = tempfile::tempdir().unwrap();
        let (mut watched, start) =
            (Watched { path: folder.path().into(), last: None }, Instant::now());
        let mut edits = Vec::new();
        for (turn, text) in (0..).zip(["a", "a", "b", "b"]) {
            fs::write(folder.path().join("fighter.toml"), text).unwrap();
            edits.push(
                watched.take_change(start + turn * READ_INTERVAL).map(|dropped| dropped.is_edit),
            );
        }
        assert_eq!(edits, [Some(false), None, Some(true), None]);
    }
}
