//! Gamepads, through `web/pads.js`.

use wasm_bindgen::prelude::*;

use crate::platform::PadState;

#[wasm_bindgen(raw_module = "./pads.js")]
extern "C" {
    #[wasm_bindgen(js_name = pollPads)]
    fn poll_pads() -> Vec<f64>;
    pub fn rumble(id: u32, strength: f32, milliseconds: u16);
}

pub fn poll() -> Vec<PadState> {
    let (numbers, mut pads) = (poll_pads(), Vec::new());
    let mut rest = &numbers[..];
    while let [id, buttons, axis_count, after @ ..] = rest {
        let (axes, others) = after.split_at(*axis_count as usize);
        let axes = axes.iter().map(|&axis| axis as f32).collect();
        pads.push(PadState { id: *id as u32, buttons: *buttons as u32, axes });
        rest = others;
    }
    pads
}
