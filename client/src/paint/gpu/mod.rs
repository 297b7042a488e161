//! Puts the picture on the screen: through wgpu on a desktop, and straight through WebGL in a browser,
//! where wgpu and its shader compiler would be a quarter of the download.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod pipelines;

pub use host::present;

use super::Picture;

/// The print shader's `Press`.
fn press(picture: &Picture) -> [f32; 4] {
    let pixels_per_point = picture.pixels.x as f32 / picture.size.x;
    let slip = picture.slip * pixels_per_point;
    [slip.x, slip.y, pixels_per_point, 0.0]
}
