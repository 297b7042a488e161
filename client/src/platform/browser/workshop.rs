//! The workshop's interface, which is a part of the page, reached through `web/lazy-workshop.js`.

use wasm_bindgen::prelude::*;

pub const IS_AVAILABLE: bool = true;

#[wasm_bindgen(raw_module = "./lazy-workshop.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeOrder)]
    pub fn take_order() -> Option<String>;
    pub fn tell(news: &str);
}
