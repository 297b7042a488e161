//! A desktop system.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    process::ExitCode,
    sync::Mutex,
};

use bevy::prelude::*;
use etcetera::BaseStrategy;

use crate::inspect::Snapshot;

#[derive(clap::Parser)]
#[command(name = "clash-circuit", version, about)]
struct Args {
    /// An invitation to join, or the address of a server to play on
    #[arg(default_value = "http://localhost:3536/")]
    link: String,
}

pub fn main() -> ExitCode {
    clash_cli::run(|args: Args| {
        crate::windowed_app(&args.link).run();
        Ok(())
    })
}

pub fn fail(cause: &str) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(1)
}

pub fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    smol::spawn(task).detach();
}

pub fn surface_pixels(window: &Window) -> UVec2 {
    window.physical_size()
}

/// Only a page has anyone to ask about a frame.
pub fn publish(_update: impl FnOnce(&mut Snapshot)) {}

/// Only a page has an address bar.
pub fn show_room(_code: Option<String>) {}

pub fn copy_text(text: &str) -> bool {
    // On X11 the text is gone as soon as its owner is.
    static CLIPBOARD: Mutex<Option<arboard::Clipboard>> = Mutex::new(None);
    let Ok(mut clipboard) = CLIPBOARD.lock() else { return false };
    *clipboard = clipboard.take().or_else(|| arboard::Clipboard::new().ok());
    clipboard.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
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
