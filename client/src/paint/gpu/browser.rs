//! Hands the picture to `web/renderer.js`.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::{
    paint::{Picture, atlas::ATLAS_PIXELS},
    platform,
};

#[wasm_bindgen(raw_module = "./renderer.js")]
extern "C" {
    #[wasm_bindgen(js_name = openRenderer)]
    fn open_renderer(atlas_pixels: u32);
    #[wasm_bindgen(js_name = writeAtlas)]
    fn write_atlas(x: u32, y: u32, width: u32, height: u32, distances: &[u8]);
    #[wasm_bindgen(js_name = isDueAtRest)]
    fn is_due_at_rest() -> bool;
    #[wasm_bindgen(js_name = drawFrame)]
    fn draw_frame(
        width: u32,
        height: u32,
        shapes: &[u8],
        press: &[f32],
        printed: bool,
        negative: bool,
    );
}

pub fn present(mut picture: ResMut<Picture>, mut opened: Local<Option<u32>>) {
    let Some(generation) = platform::graphics_generation() else { return };
    let before = opened.replace(generation);
    if before != Some(generation) {
        open_renderer(ATLAS_PIXELS);
    }
    if before.is_some_and(|before| before != generation) {
        // The atlas went with the context, so every glyph has to be made again. This frame's shapes name the old ones.
        picture.glyphs = default();
        return;
    }
    for patch in picture.glyphs.atlas.patches.drain(..) {
        write_atlas(patch.corner.x, patch.corner.y, patch.size.x, patch.size.y, &patch.distances());
    }
    if picture.is_at_rest && !is_due_at_rest() {
        return;
    }
    // WebGL counts pixels up from the bottom.
    let [slip_x, slip_y, scale, padding] = super::press(&picture);
    let (UVec2 { x: width, y: height }, shapes) =
        (picture.pixels, bytemuck::cast_slice(&picture.instances));
    draw_frame(
        width,
        height,
        shapes,
        &[slip_x, -slip_y, scale, padding],
        picture.is_ink(),
        picture.negative,
    );
}
