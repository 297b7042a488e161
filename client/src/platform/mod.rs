//! All that differs between a browser and a desktop. Both modules offer the same names.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod host;

pub use host::*;
