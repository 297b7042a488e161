//! Sound, through `web/speaker.js`.

use clash_sound::{LIMITER_RANGE, Levels, MAX_PLAYING, Playback, SAMPLE_RATE, limit};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = openSpeaker)]
    fn open_speaker(limiter_curve: &[f32], limiter_range: f32, max_playing: usize);
    #[wasm_bindgen(js_name = loadSound)]
    fn load_sound(index: usize, samples: &[f32], sample_rate: u32);
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(index: usize, rate: f32, pan: f32);
    #[wasm_bindgen(js_name = playMusic)]
    pub fn play_music(index: usize);
    #[wasm_bindgen(js_name = setLevels)]
    fn set_node_levels(effects: f32, music: f32, cutoff_hz: f32);
}

pub fn open() {
    let point = |step: i16| limit(f32::from(step) / 512.0 * LIMITER_RANGE);
    open_speaker(&(-512..=512).map(point).collect::<Vec<_>>(), LIMITER_RANGE, MAX_PLAYING);
}

pub fn load(index: usize, samples: &[f32]) {
    load_sound(index, samples, SAMPLE_RATE);
}

pub fn play(index: usize, Playback { rate, pan }: Playback) {
    play_sound(index, rate, pan);
}

pub fn set_levels(Levels { effects, music, cutoff_hz }: Levels) {
    set_node_levels(effects, music, cutoff_hz);
}
