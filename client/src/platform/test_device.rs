//! The platform that tests run on. It acts as a page does, but all that it keeps is in a [`Device`], so
//! that games which run side by side share nothing. What it does not replace is the desktop's.

use std::{cell::RefCell, mem, path::PathBuf};

use futures_util::FutureExt;

pub use super::host::*;
use super::{DroppedPack, Opened, PadState, PageAction, PageEvent, SavedTo};

/// One browser tab, with the machine that it runs on.
#[derive(Default)]
pub struct Device {
    /// With none, nothing can be stored.
    pub storage_folder: Option<PathBuf>,
    pub dice: fastrand::Rng,
    pub seconds_since_1970: u64,
    pub has_touch_screen: bool,
    pub prefers_reduced_motion: bool,
    /// The tag of the language that is shown. `None` is English.
    pub language: Option<String>,
    /// What `?lang=` asks for.
    pub language_of_link: Option<String>,
    /// These wait for the game's next frame.
    pub events: Vec<PageEvent>,
    pub opened: Option<Vec<u8>>,
    /// WebRTC would try every network of the machine, so a player has none, and their matches go through the server.
    pub has_webrtc: bool,
    pub dropped_pack: Option<DroppedPack>,
    pub pads: Vec<PadState>,
    pub clipboard: Option<String>,
    /// The name and bytes of each file that the game has saved. A clip has no bytes.
    pub downloads: Vec<(String, Vec<u8>)>,
    /// That of the clip that is being recorded.
    pub clip_name: Option<String>,
    /// The index of each sound that has been played.
    pub sounds: Vec<usize>,
    pub vibrations: u32,
    /// What a screen reader is told, as JSON.
    pub outline: String,
    /// What the address bar holds, and so what a reload opens.
    pub room: Option<String>,
    pub fragment: String,
    pub is_reloading: bool,
    seat_token: Option<String>,
}

thread_local!(static CURRENT: RefCell<Device> = RefCell::default());

impl Device {
    /// Makes this the platform for as long as `act` takes.
    pub fn run<T>(&mut self, act: impl FnOnce() -> T) -> T {
        current(|device| mem::swap(device, self));
        let outcome = act();
        current(|device| mem::swap(device, self));
        outcome
    }
}

fn current<T>(act: impl FnOnce(&mut Device) -> T) -> T {
    CURRENT.with_borrow_mut(act)
}

pub fn storage_folder() -> Option<PathBuf> {
    current(|device| device.storage_folder.clone())
}

pub fn unguessable_bits() -> u64 {
    current(|device| device.dice.u64(..))
}

pub fn seconds_since_1970() -> u64 {
    current(|device| device.seconds_since_1970)
}

pub fn has_touch_screen() -> bool {
    current(|device| device.has_touch_screen)
}

pub fn prefers_reduced_motion() -> bool {
    current(|device| device.prefers_reduced_motion)
}

pub fn take_page_events() -> Vec<PageEvent> {
    current(|device| mem::take(&mut device.events))
}

pub fn vibrate(_milliseconds: u16) {
    current(|device| device.vibrations += 1);
}

pub fn show_outline(json: &str) {
    current(|device| device.outline = json.into());
}

pub fn show_room(code: Option<String>) {
    current(|device| device.room = code);
}

pub fn show_fragment(fragment: &str) {
    current(|device| device.fragment = fragment.into());
}

pub fn perform(action: &PageAction) -> bool {
    if let PageAction::Copy(text) = action {
        current(|device| device.clipboard = Some(text.clone()));
    }
    true
}

pub fn pasted_text() -> Option<String> {
    current(|device| device.clipboard.clone())
}

pub const CAN_PICK_FILES: bool = true;

pub fn take_opened(most_bytes: usize) -> Option<Opened> {
    let mut bytes = current(|device| device.opened.take())?;
    bytes.truncate(most_bytes);
    Some(Opened { text: decode(&bytes), bytes })
}

pub fn save_file(name: &str, bytes: &[u8]) -> Option<SavedTo> {
    current(|device| device.downloads.push((name.into(), bytes.into())));
    Some(SavedTo::Browser)
}

pub fn can_record_clips() -> bool {
    true
}

pub fn start_clip(name: &str) {
    current(|device| device.clip_name = Some(name.into()));
}

pub fn end_clip(is_kept: bool) {
    current(|device| {
        let name = device.clip_name.take().filter(|_| is_kept);
        device.downloads.extend(name.map(|name| (name, Vec::new())));
    });
}

/// The task takes its first step at once, while its device is the current one.
pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    let mut task = Box::pin(task);
    if task.as_mut().now_or_never().is_none() {
        smol::spawn(task).detach();
    }
}

pub fn seat_token() -> String {
    let fresh = format!("{:016x}{:016x}", unguessable_bits(), unguessable_bits());
    current(|device| device.seat_token.get_or_insert(fresh).clone())
}

pub fn may_come_back() -> bool {
    current(|device| device.is_reloading)
}

pub fn can_open_peer_connection(_ice_urls: Vec<String>) -> bool {
    current(|device| device.has_webrtc)
}

pub mod language {
    use std::{cell::RefCell, fs, path::Path};

    use super::current;
    use crate::platform::LanguageFiles;

    thread_local! {
        /// A thread shows one language, which has to follow whichever device is the current one.
        static LAST_GIVEN: RefCell<String> = RefCell::default();
    }

    pub fn start() {}

    pub fn follow_stored(tag: Option<&str>) {
        current(|device| {
            device.language = device.language_of_link.clone().or(tag.map(String::from))
        });
    }

    pub fn of_link() -> Option<String> {
        current(|device| device.language_of_link.clone())
    }

    pub fn choose(tag: Option<&str>) {
        current(|device| device.language_of_link = None);
        follow_stored(tag);
    }

    pub fn take_chosen() -> Option<LanguageFiles> {
        let tag = current(|device| device.language.clone()).unwrap_or("en".into());
        (LAST_GIVEN.replace(tag.clone()) != tag).then(|| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/locales").join(&tag);
            let read = |name| fs::read_to_string(folder.join(name)).unwrap();
            let messages =
                if tag == "en" { String::new() } else { read("game.ftl") + &read("rules.ftl") };
            LanguageFiles { tag, messages, font: fs::read(folder.join("font.otf")).ok() }
        })
    }

    pub fn has_failed() -> bool {
        false
    }
}

pub mod packs {
    pub use super::super::host::packs::{offered, watch};
    use super::{DroppedPack, current};

    pub fn take_dropped() -> Option<DroppedPack> {
        current(|device| device.dropped_pack.take())
    }

    pub fn stop_watching() {}
}

pub mod workshop {
    pub use super::super::host::workshop::{take_order, tell};

    pub const IS_AVAILABLE: bool = true;
}

pub mod pads {
    use super::{PadState, current};

    pub fn poll() -> Vec<PadState> {
        current(|device| device.pads.clone())
    }

    pub fn rumble(_id: u32, _strength: f32, _milliseconds: u16) {}
}

pub mod speaker {
    use clash_sound::{Levels, Playback};

    pub fn open() {}

    pub fn load(_index: usize, _samples: &[f32]) {}

    pub fn play(index: usize, _playback: Playback) {
        super::current(|device| device.sounds.push(index));
    }

    pub fn play_music(_index: usize) {}

    pub fn set_levels(_levels: Levels) {}
}

/// Machines differ in their fonts, so here every letter is as wide as the widest usually are.
pub mod system_type {
    pub fn width_ems(text: &str) -> f32 {
        text.chars().count() as f32
    }

    pub fn draw(_text: &str, _stencil: &mut crate::platform::Stencil) {}
}
