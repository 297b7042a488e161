//! Plays replays as wasm. `cargo xtask soak` builds it, and `compare.mjs` calls it.

#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn ending_of(replay: &str) -> Result<String, String> {
    clash_soak::ending_of(replay).map_err(|refusal| refusal.to_string())
}

fn main() {
    for replay in std::env::args().skip(1) {
        println!("{:?}", ending_of(&replay));
    }
}
