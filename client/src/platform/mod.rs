//! All that differs between a browser and a desktop. Both modules offer the same names.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod host;
mod stencil;
mod storage;

use serde::{Deserialize, Serialize};

pub use host::*;
pub use stencil::Stencil;
pub use storage::{StorageError, read_stored, update_stored};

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
}
