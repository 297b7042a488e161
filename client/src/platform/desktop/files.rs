//! Files: stored settings and replays, and those that a player saves or opens.

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use etcetera::BaseStrategy;

/// A desktop takes files by a drop on its window, or from the command line.
pub const CAN_PICK_FILES: bool = false;

static OPENED: Mutex<Option<Box<dyn Read + Send>>> = Mutex::new(None);

pub fn pick_file() {}

pub fn open(source: impl Read + Send + 'static) {
    *OPENED.lock().expect("nothing panics while holding it") = Some(Box::new(source));
}

/// One that cannot be read is taken as empty.
pub fn open_dropped(path: &Path) {
    fs::File::open(path).map_or_else(|_| open(io::empty()), open);
}

pub fn take_opened(most_bytes: usize) -> Option<Vec<u8>> {
    let (source, mut bytes) = (OPENED.lock().ok()?.take()?, Vec::new());
    source.take(most_bytes as u64).read_to_end(&mut bytes).ok();
    Some(bytes)
}

/// Saves into the Downloads folder, or else the current one, and never over another file. Returns
/// where it went, for the player.
pub fn save_file(name: &str, bytes: &[u8]) -> Option<String> {
    let downloads = etcetera::home_dir().ok().map(|home| home.join("Downloads"));
    let folder = downloads.filter(|folder| folder.is_dir()).or_else(|| env::current_dir().ok())?;
    let mut paths = (1..1000)
        .map(|copy| folder.join(if copy == 1 { name.into() } else { format!("{copy}-{name}") }));
    let path = paths.find(|path| !path.exists())?;
    fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes)).ok()?;
    Some(path.display().to_string())
}

pub fn read_stored(name: &str) -> Option<String> {
    let bytes = fs::read(config_folder()?.join(name)).ok()?;
    // Windows editors and PowerShell may save as UTF-16.
    let from_pair = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return Some(String::from_utf8_lossy(&bytes).into_owned()),
    };
    Some(String::from_utf16_lossy(
        &bytes.as_chunks().0.iter().copied().map(from_pair).collect::<Vec<_>>(),
    ))
}

/// Writes beside the file and then renames, so that a full disk cannot cost what was there.
pub fn write_stored(name: &str, text: &str) -> bool {
    config_folder().is_some_and(|folder| {
        let (path, draft) = (folder.join(name), folder.join(name).with_added_extension("new"));
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&draft, text));
        written.and_then(|()| fs::rename(draft, path)).is_ok()
    })
}

fn config_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("clash-circuit"))
}
