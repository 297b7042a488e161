//! A desktop system.

mod files;
pub mod language;
#[cfg(not(feature = "devices"))]
mod no_devices;
pub mod packs;
#[cfg(feature = "devices")]
pub mod pads;
mod page;
pub mod socket;
#[cfg(feature = "devices")]
pub mod speaker;
pub mod system_type;
pub mod workshop;

use std::{
    env,
    hash::{BuildHasher, RandomState},
    sync::Mutex,
    thread,
    time::{Duration, SystemTime},
};

use bevy::prelude::*;
use bevy_window::{MonitorSelection, Window, WindowMode};
use smol::{Task, Timer, future::FutureExt};

pub use files::*;
#[cfg(not(feature = "devices"))]
pub use no_devices::{pads, speaker};
pub use page::*;

use super::PageAction;

/// How long to wait on exit for the server to be told that we are leaving.
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);
const UNSHOWN_FRAME: Duration = Duration::from_millis(16);

static TASKS: Mutex<Vec<Task<()>>> = Mutex::new(Vec::new());
/// This is kept alive because on X11, copied text is lost when its owner is dropped.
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

pub fn let_tasks_finish() {
    let tasks = std::mem::take(&mut *TASKS.lock().expect("nothing panics while holding it"));
    let finished = async { drop(futures_util::future::join_all(tasks).await) };
    smol::block_on(finished.or(async {
        Timer::after(FAREWELL_LIMIT).await;
    }));
}

/// Fails with a clear error if there is no display, where the window library would panic.
pub fn require_display() -> anyhow::Result<()> {
    let is_unset = |variable| env::var_os(variable).is_none_or(|value| value.is_empty());
    let lacks_one = cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset);
    anyhow::ensure!(!lacks_one, "there is no display for a window; --headless needs none");
    Ok(())
}

/// Showing a frame is what paces the game. A covered window shows none, and would otherwise spin a core.
pub fn wait_out_unshown_frame() {
    thread::sleep(UNSHOWN_FRAME);
}

/// A desktop has no reload, so no token outlives its room.
pub fn seat_token() -> String {
    format!("{:016x}{:016x}", unguessable_bits(), unguessable_bits())
}

pub fn may_come_back() -> bool {
    false
}

/// matchbox gives no way to set the transport policy of webrtc-rs.
pub const CAN_KEEP_TO_TURN: bool = false;

pub fn can_open_peer_connection(_ice_urls: Vec<String>) -> bool {
    true
}

/// Here matchbox closes its connections itself, so attempts need not be told apart.
pub fn begin_peer_attempt(_keeps_to_turn: bool) -> u32 {
    0
}

pub fn end_peer_attempt(_number: u32) {}

pub fn window_size(window: &Window) -> Vec2 {
    window.size()
}

/// A window's surface cannot be stretched, so it is always drawn whole.
pub fn surface_pixels(window: &Window, _share: f32) -> UVec2 {
    window.physical_size()
}

/// Says whether it worked. A desktop's screens offer no links to open and no file picker.
pub fn perform(action: &PageAction) -> bool {
    let PageAction::Copy(text) = action else { return false };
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

/// Only a browser provides a video encoder.
pub fn can_record_clips() -> bool {
    false
}

pub fn start_clip(_name: &str) {}

pub fn end_clip(_is_kept: bool) {}

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

/// As 2027-01-31, in UTC.
pub fn date_at(seconds_since_1970: u64) -> String {
    let time = time::OffsetDateTime::from_unix_timestamp(seconds_since_1970 as i64);
    time.map(|time| time.date().to_string()).unwrap_or_default()
}

/// The standard library keys each of its hashers from the system's randomness.
pub fn unguessable_bits() -> u64 {
    RandomState::new().hash_one(())
}

pub fn prefers_reduced_motion() -> bool {
    false
}

pub fn has_silent_mode() -> bool {
    false
}

pub fn ignore_silent_mode(_wanted: bool) {}

pub fn has_touch_screen() -> bool {
    false
}

/// A desktop cannot ask for the keyboard's layout, so the game learns it from what is typed.
pub fn character_on_key(_code: &str) -> Option<char> {
    None
}

/// Asked when the window reports a loss of focus. Only a page can still have it then, in its own
/// text field.
pub fn has_focus() -> bool {
    false
}

pub fn is_full_screen(window: &Window) -> Option<bool> {
    Some(window.mode != WindowMode::Windowed)
}

pub fn set_full_screen(window: &mut Window, wanted: bool) {
    window.mode = if wanted {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}
