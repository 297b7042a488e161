//! The browser, reached through `web/browser.js`.

pub mod language;
pub mod packs;
pub mod pads;
mod page;
pub mod socket;
pub mod speaker;
pub mod system_type;
pub mod workshop;

use bevy::prelude::*;
use bevy_window::Window;
use futures_util::FutureExt;
use wasm_bindgen::prelude::*;

pub use page::*;

/// Phones end a page whose canvas is larger than this.
const MAX_CANVAS_PIXELS: f32 = 4096.0;
/// Denser than this costs battery and shows nothing more.
const MAX_PIXELS_PER_CSS_PX: f32 = 2.5;

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    #[wasm_bindgen(js_name = unguessableBits)]
    pub fn unguessable_bits() -> u64;
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);
    #[wasm_bindgen(js_name = secondsSince1970)]
    pub fn seconds_since_1970() -> u64;
    #[wasm_bindgen(js_name = dateAt)]
    pub fn date_at(seconds_since_1970: u64) -> String;
    #[wasm_bindgen(js_name = characterOnKey)]
    pub fn character_on_key(code: &str) -> Option<char>;
    #[wasm_bindgen(js_name = canvasWidth)]
    fn canvas_width() -> f32;
    #[wasm_bindgen(js_name = canvasHeight)]
    fn canvas_height() -> f32;
    pub fn vibrate(milliseconds: u16);
    #[wasm_bindgen(js_name = hasFocus)]
    pub fn has_focus() -> bool;
    #[wasm_bindgen(js_name = isFullScreen)]
    fn is_page_full_screen() -> Option<bool>;
    #[wasm_bindgen(js_name = setFullScreen)]
    fn set_page_full_screen(wanted: bool);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readStored)]
    fn read_item(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = writeStored)]
    fn write_item(name: &str, text: &str) -> bool;
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = hasOtherTabStored)]
    pub fn has_other_tab_stored() -> bool;
}

/// Local storage.
#[derive(Resource, Default)]
pub struct Storage;

impl Storage {
    pub fn file(&self, name: &'static str) -> StoredFile {
        StoredFile(name)
    }
}

pub struct StoredFile(&'static str);

impl StoredFile {
    /// Storage that cannot be read cannot be written either, so nothing is lost by taking it as empty.
    pub fn read(&self) -> std::io::Result<String> {
        Ok(read_item(self.0).unwrap_or_default())
    }

    pub fn write(&self, text: &str) -> bool {
        write_item(self.0, text)
    }
}

/// `None` where it is not possible.
pub fn is_full_screen(_window: &Window) -> Option<bool> {
    is_page_full_screen()
}

/// The whole page and not just the canvas, so that a text field can still lie over it.
pub fn set_full_screen(_window: &mut Window, wanted: bool) {
    set_page_full_screen(wanted);
}

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasSilentMode)]
    pub fn has_silent_mode() -> bool;
    #[wasm_bindgen(js_name = ignoreSilentMode)]
    pub fn ignore_silent_mode(wanted: bool);
}

#[wasm_bindgen(raw_module = "./network.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeNetwork)]
    pub fn take_network() -> Option<Vec<u8>>;
}

#[wasm_bindgen(raw_module = "./site.js")]
extern "C" {
    #[wasm_bindgen(js_name = roomsServer)]
    pub fn rooms_server() -> Option<String>;
    #[wasm_bindgen(js_name = hasServer)]
    pub fn has_server() -> bool;
    #[wasm_bindgen(js_name = namedPage)]
    pub fn named_page() -> Option<String>;
    #[wasm_bindgen(js_name = siteLinks)]
    pub fn site_links() -> String;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveFile)]
    fn download_file(name: &str, bytes: &[u8]);

    type OpenedFile;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &OpenedFile) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &OpenedFile) -> String;
    #[wasm_bindgen(js_name = takeOpened)]
    fn take_opened_file(most_bytes: usize) -> Option<OpenedFile>;
}

pub fn take_opened(most_bytes: usize) -> Option<super::Opened> {
    take_opened_file(most_bytes)
        .map(|file| super::Opened { bytes: file.bytes(), text: file.text() })
}

pub fn save_file(name: &str, bytes: &[u8]) -> Option<super::SavedTo> {
    download_file(name, bytes);
    Some(super::SavedTo::Browser)
}

pub const CAN_PICK_FILES: bool = true;

/// The page takes dropped files itself.
pub fn open_dropped(_path: &std::path::Path) {}

#[wasm_bindgen(raw_module = "./clip.js")]
extern "C" {
    #[wasm_bindgen(js_name = canRecordClips)]
    pub fn can_record_clips() -> bool;
    #[wasm_bindgen(js_name = startClip)]
    pub fn start_clip(name: &str);
    #[wasm_bindgen(js_name = endClip)]
    pub fn end_clip(is_kept: bool);
}

#[wasm_bindgen(raw_module = "./seat.js")]
extern "C" {
    #[wasm_bindgen(js_name = seatToken)]
    pub fn seat_token() -> String;
    #[wasm_bindgen(js_name = isUnloading)]
    pub fn may_come_back() -> bool;
}

/// Whether WebRTC can be kept from using any path but TURN.
pub const CAN_KEEP_TO_TURN: bool = true;

#[wasm_bindgen(raw_module = "./peers.js")]
extern "C" {
    #[wasm_bindgen(js_name = canOpenPeerConnection)]
    pub fn can_open_peer_connection(ice_urls: Vec<String>) -> bool;
    #[wasm_bindgen(js_name = beginPeerAttempt)]
    pub fn begin_peer_attempt(keeps_to_turn: bool) -> u32;
    #[wasm_bindgen(js_name = endPeerAttempt)]
    pub fn end_peer_attempt(number: u32);
}

#[wasm_bindgen(raw_module = "./field.js")]
extern "C" {
    #[wasm_bindgen(js_name = overlayField)]
    fn overlay_field(label: &str, area: &[f32], text: &str, max_chars: usize) -> Option<String>;
    #[wasm_bindgen(js_name = removeField)]
    pub fn remove_text_field();
    #[wasm_bindgen(js_name = pastedText)]
    pub fn pasted_text() -> Option<String>;
}

/// Lays a real input over `area`, in CSS px, so that a tap brings up the phone's keyboard. Returns
/// its text if that has been edited.
pub fn overlay_text_field(label: &str, area: Rect, text: &str, max_chars: usize) -> Option<String> {
    overlay_field(label, &[area.min.x, area.min.y, area.width(), area.height()], text, max_chars)
}

/// The task takes its first step at once. An invitation's socket then opens while the first frame is being made.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    let mut task = Box::pin(task);
    if task.as_mut().now_or_never().is_none() {
        wasm_bindgen_futures::spawn_local(task);
    }
}

/// In CSS pixels, as pointers are.
pub fn window_size(_window: &Window) -> Vec2 {
    vec2(canvas_width(), canvas_height())
}

/// `share` is of the sharpest that is worth drawing. The browser stretches it over the page.
pub fn surface_pixels(window: &Window, share: f32) -> UVec2 {
    // Bevy's count of pixels is exact, except in a browser that emulates a phone, where it is
    // wrong.
    let (counted, reckoned) =
        (window.physical_size().as_vec2(), window_size(window) * window.scale_factor());
    let pixels = if counted.abs_diff_eq(reckoned, 2.0) { counted } else { reckoned };
    let shrink = (MAX_PIXELS_PER_CSS_PX / window.scale_factor())
        .min(MAX_CANVAS_PIXELS / pixels.max_element());
    (pixels * shrink.min(1.0) * share).as_uvec2()
}
