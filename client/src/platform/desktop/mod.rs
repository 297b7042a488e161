//! A desktop system.

mod command;
mod headless;
pub mod socket;
pub mod speaker;

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    io::Write,
    path::PathBuf,
    sync::Mutex,
    time::Duration,
};

use bevy::prelude::*;
use etcetera::BaseStrategy;
use smol::{Task, Timer, future::FutureExt};

pub use command::main;

use crate::inspect::Snapshot;

/// For the server to hear that we are leaving.
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

static TASKS: Mutex<Vec<Task<()>>> = Mutex::new(Vec::new());
/// On X11, copied text is gone as soon as its owner is.
static CLIPBOARD: Mutex<Option<arboard::Clipboard>> = Mutex::new(None);

pub fn fail(cause: &str) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(1)
}

pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    let mut tasks = TASKS.lock().expect("nothing panics while holding it");
    tasks.retain(|task| !task.is_finished());
    tasks.push(smol::spawn(task));
}

fn let_tasks_finish() {
    let tasks = std::mem::take(&mut *TASKS.lock().expect("nothing panics while holding it"));
    let finished = async { drop(futures_util::future::join_all(tasks).await) };
    smol::block_on(finished.or(async {
        Timer::after(FAREWELL_LIMIT).await;
    }));
}

/// The window system's own complaint is a panic.
fn require_display() -> anyhow::Result<()> {
    let lacks_one =
        cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none_or(|name| name.is_empty());
    anyhow::ensure!(!lacks_one, "there is no display for a window; --headless needs none");
    Ok(())
}

/// A desktop has no reload, so no token outlives its room.
pub fn seat_token() -> String {
    format!("{:016x}{:016x}", unguessable_bits(), unguessable_bits())
}

pub fn may_come_back() -> bool {
    false
}

pub fn can_open_peer_connection(_ice_urls: Vec<String>) -> bool {
    true
}

/// Here matchbox closes them itself.
pub fn close_peer_connections() {}

pub fn surface_pixels(window: &Window) -> UVec2 {
    window.physical_size()
}

/// Only a page has anyone to ask about a frame.
pub fn publish(_update: impl FnOnce(&mut Snapshot)) {}

/// Only a page has an address bar.
pub fn show_room(_code: Option<String>) {}

pub fn copy_text(text: &str) -> bool {
    with_clipboard(|clipboard| clipboard.set_text(text)).is_some()
}

pub fn pasted_text() -> Option<String> {
    with_clipboard(arboard::Clipboard::get_text)
}

fn with_clipboard<T, E>(act: impl FnOnce(&mut arboard::Clipboard) -> Result<T, E>) -> Option<T> {
    let mut clipboard = CLIPBOARD.lock().ok()?;
    *clipboard = clipboard.take().or_else(|| arboard::Clipboard::new().ok());
    act(clipboard.as_mut()?).ok()
}

/// Only a page has a text field of its own to lay over ours.
pub fn overlay_text_field(
    _label: &str,
    _area: Rect,
    _text: &str,
    _max_chars: usize,
) -> Option<String> {
    None
}

pub fn remove_text_field() {}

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
    Some(String::from_utf8_lossy(&fs::read(config_folder()?.join(name)).ok()?).into_owned())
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

/// The standard library keys each of its hashers from the system's randomness.
pub fn unguessable_bits() -> u64 {
    RandomState::new().hash_one(())
}

pub fn prefers_reduced_motion() -> bool {
    false
}

pub fn has_touch_screen() -> bool {
    false
}
