//! All that differs between a browser and a desktop. Both modules offer the same names.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
#[cfg_attr(test, allow(dead_code, unused_imports, reason = "`test_device` stands in for parts"))]
mod host;
mod stencil;
#[cfg(test)]
mod test_device;

use clash_shared::ruleset::{BadRules, PackFiles};
use serde::{Deserialize, Serialize};

#[cfg(not(test))]
pub use host::*;
pub use stencil::Stencil;
#[cfg(test)]
pub use test_device::*;

/// What a language is made of. English has no messages here, as those are built into the game.
pub struct LanguageFiles {
    pub tag: String,
    /// Fluent source.
    pub messages: String,
    pub font: Option<Vec<u8>>,
}

/// A pack that was dropped on the game, or that has been edited since.
pub struct DroppedPack {
    /// Its folder's or its file's.
    pub name: String,
    pub files: Result<PackFiles, BadRules>,
    pub is_edit: bool,
}

/// A file or a link that the player has opened.
#[derive(Clone)]
pub struct Opened {
    pub bytes: Vec<u8>,
    /// The same, read as UTF-8, or as UTF-16 after its byte order mark.
    pub text: String,
}

pub enum SavedTo {
    /// A page is never told whether the browser saved the file, and some do not.
    #[cfg_attr(
        not(any(target_arch = "wasm32", test)),
        expect(dead_code, reason = "only a browser downloads")
    )]
    Browser,
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a page is not told a file's path")
    )]
    Path(String),
}

/// One pad as the platform sees it.
#[derive(Clone, Debug, Default)]
pub struct PadState {
    pub id: u32,
    /// A bit for each.
    pub buttons: u32,
    pub axes: Vec<f32>,
}

pub enum SocketMessage {
    Text(String),
    Binary(Vec<u8>),
}

impl SocketMessage {
    pub fn json(message: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(message).expect("messages are plain data"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PointerAction {
    Press,
    Move,
    Release,
    Cancel,
}

/// What a page reports besides keys, as `web/events.js` queues it. Points are in CSS pixels.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PageEvent {
    Pointer {
        finger: Option<u64>,
        action: PointerAction,
        at: [f32; 2],
    },
    Activate {
        at: [f32; 2],
    },
    Focus {
        at: [f32; 2],
    },
    /// A key went down at this point among the others. The window reports which.
    Key,
    Back,
    Paste,
}

/// Something that Safari allows only while it is handling the press that asks for it. A button names its
/// action in advance, so that `web/actions.js` can do it there and then.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum PageAction {
    Copy(String),
    OpenLink(String),
    PickFile,
    /// The same, but whatever is picked is taken for a player-made fighter.
    PickPack,
}
