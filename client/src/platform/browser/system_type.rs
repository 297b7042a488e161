//! Text in the browser's own fonts, reached through `web/type.js`.

use wasm_bindgen::prelude::*;

use crate::platform::Stencil;

#[wasm_bindgen(raw_module = "./type.js")]
extern "C" {
    #[wasm_bindgen(js_name = widthEms)]
    pub fn width_ems(text: &str) -> f32;
    fn coverage(text: &str, pixels_per_em: f32, area: &[i32]) -> Vec<u8>;
}

pub fn draw(text: &str, stencil: &mut Stencil) {
    let area = [stencil.bounds.min, stencil.bounds.size()].map(|pair| pair.to_array());
    stencil.coverage = coverage(text, stencil.pixels_per_em, area.as_flattened());
}
