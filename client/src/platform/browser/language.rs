//! The language that the page has downloaded, reached through `web/language.js`.

use wasm_bindgen::prelude::*;

use crate::platform::LanguageFiles;

#[wasm_bindgen(raw_module = "./language.js")]
extern "C" {
    type Download;
    #[wasm_bindgen(method, getter)]
    fn tag(this: &Download) -> String;
    #[wasm_bindgen(method, getter)]
    fn game(this: &Download) -> String;
    #[wasm_bindgen(method, getter)]
    fn font(this: &Download) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = takeLanguage)]
    fn take_download() -> Option<Download>;
    #[wasm_bindgen(js_name = chooseLanguage)]
    pub fn choose(tag: Option<&str>);
    #[wasm_bindgen(js_name = followStoredLanguage)]
    pub fn follow_stored(tag: Option<&str>);
    #[wasm_bindgen(js_name = languageOfLink)]
    pub fn of_link() -> Option<String>;
    #[wasm_bindgen(js_name = hasLanguageFailed)]
    pub fn has_failed() -> bool;
}

/// The page chose the first language before it started the game.
pub fn start() {}

pub fn take_chosen() -> Option<LanguageFiles> {
    take_download().map(|download| LanguageFiles {
        tag: download.tag(),
        messages: download.game(),
        font: download.font(),
    })
}
