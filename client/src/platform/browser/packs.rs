//! Packs that are dropped on the page or offered by its server, reached through `web/packs.js` and `web/site.js`.

use wasm_bindgen::prelude::*;

use crate::platform::DroppedPack;

#[wasm_bindgen(raw_module = "./packs.js")]
extern "C" {
    #[wasm_bindgen(js_name = takePack)]
    fn take_json() -> Option<String>;
    #[wasm_bindgen(js_name = stopWatching)]
    pub fn stop_watching();
}

#[wasm_bindgen(raw_module = "./site.js")]
extern "C" {
    #[wasm_bindgen(js_name = offeredPacks)]
    pub fn offered() -> Vec<String>;
}

pub fn take_dropped() -> Option<DroppedPack> {
    let (name, files, is_edit) = serde_json::from_str(&take_json()?).ok()?;
    Some(DroppedPack { name, files: Ok(files), is_edit })
}
