//! All that differs between a browser and a desktop. Both modules offer the same names.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
#[cfg_attr(target_arch = "wasm32", path = "browser_socket.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_socket.rs")]
pub mod socket;

pub use host::*;
