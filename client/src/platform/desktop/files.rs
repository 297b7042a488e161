//! Files: stored settings and replays, and those that a player saves or opens.

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use bevy::prelude::Resource;
use etcetera::BaseStrategy;

use crate::platform::{Opened, SavedTo};

/// A desktop takes files by a drop on its window, or from the command line.
pub const CAN_PICK_FILES: bool = false;

static OPENED: Mutex<Option<Box<dyn Read + Send>>> = Mutex::new(None);

pub fn open(source: impl Read + Send + 'static) {
    *OPENED.lock().expect("nothing panics while holding it") = Some(Box::new(source));
}

/// One that cannot be read is taken as empty.
pub fn open_dropped(path: &Path) {
    if clash_pack_files::is_pack(path) {
        return super::packs::watch(path);
    }
    fs::File::open(path).map_or_else(|_| open(io::empty()), open);
}

pub fn take_opened(most_bytes: usize) -> Option<Opened> {
    let (source, mut bytes) = (OPENED.lock().ok()?.take()?, Vec::new());
    source.take(most_bytes as u64).read_to_end(&mut bytes).ok();
    Some(Opened { text: decode(&bytes), bytes })
}

/// This also reads UTF-16, as Windows editors and PowerShell may save it.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Saves into the Downloads folder, or else the current one, and never over another file.
pub fn save_file(name: &str, bytes: &[u8]) -> Option<SavedTo> {
    let downloads = etcetera::home_dir().ok().map(|home| home.join("Downloads"));
    let folder = downloads.filter(|folder| folder.is_dir()).or_else(|| env::current_dir().ok())?;
    let mut paths = (1..1000)
        .map(|copy| folder.join(if copy == 1 { name.into() } else { format!("{copy}-{name}") }));
    let path = paths.find(|path| !path.exists())?;
    write_private(&path, fs::File::options().create_new(true), bytes).ok()?;
    Some(SavedTo::Path(path.display().to_string()))
}

/// A stored file and a backup may hold the player's key, so the machine's other users cannot read them.
fn write_private(path: &Path, options: &mut fs::OpenOptions, bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    options.write(true).open(path)?.write_all(bytes)
}

/// Nothing clears a desktop's files unasked.
pub fn ask_to_persist() {}

/// Another window's changes are found when the focus moves.
pub fn has_other_tab_stored() -> bool {
    false
}

/// The folder of stored files. A user may have no configuration folder for it to be in.
#[derive(Resource)]
pub struct Storage(pub Option<PathBuf>);

impl Default for Storage {
    fn default() -> Self {
        let folder = etcetera::choose_base_strategy().ok().map(|system| system.config_dir());
        #[cfg(test)]
        let folder = folder.and(crate::platform::storage_folder());
        Self(folder.map(|folder| folder.join("clash-circuit")))
    }
}

impl Storage {
    pub fn file(&self, name: &str) -> StoredFile {
        StoredFile(self.0.as_ref().map(|folder| folder.join(name)))
    }
}

pub struct StoredFile(Option<PathBuf>);

impl StoredFile {
    pub fn read(&self) -> io::Result<String> {
        let Some(path) = &self.0 else { return Ok(String::new()) };
        match fs::read(path) {
            Ok(bytes) => Ok(decode(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            Err(error) => Err(error),
        }
    }

    /// Writes beside the file and then renames, so that a full disk cannot cost what was there.
    pub fn write(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|path| {
            let path = path.canonicalize().unwrap_or_else(|_| path.clone());
            let draft = path.with_added_extension("new");
            let mut options = fs::File::options();
            options.create(true).truncate(true);
            let written = fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| write_private(&draft, &mut options, text.as_bytes()));
            written.and_then(|()| fs::rename(draft, path)).is_ok()
        })
    }
}
