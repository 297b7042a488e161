//! A desktop has every language built in.

use std::sync::Mutex;

use crate::platform::LanguageFiles;

macro_rules! messages {
    ($tag:literal) => {
        (
            $tag,
            concat!(
                include_str!(concat!("../../../../assets/locales/", $tag, "/game.ftl")),
                include_str!(concat!("../../../../assets/locales/", $tag, "/rules.ftl")),
            ),
        )
    };
}

/// The first is for a system that asks for none of them.
const LANGUAGES: [(&str, &str); 6] = [
    ("en", ""),
    messages!("es"),
    messages!("pt-BR"),
    messages!("fr"),
    messages!("de"),
    messages!("ja"),
];
const JAPANESE_FONT: &[u8] = include_bytes!("../../../../assets/locales/ja/font.otf");

static CHOSEN: Mutex<Option<LanguageFiles>> = Mutex::new(None);

/// The system's language is shown until the settings have been read.
pub fn start() {
    choose(None);
}

pub fn follow_stored(tag: Option<&str>) {
    choose(tag);
}

pub fn choose(tag: Option<&str>) {
    let (tag, messages) =
        best_match(tag.map(String::from).into_iter().chain(sys_locale::get_locales()));
    let font = (tag == "ja").then(|| JAPANESE_FONT.into());
    *CHOSEN.lock().expect("nothing panics while holding it") =
        Some(LanguageFiles { tag: tag.into(), messages: messages.into(), font });
}

pub fn take_chosen() -> Option<LanguageFiles> {
    CHOSEN.lock().expect("nothing panics while holding it").take()
}

/// Only a page's link can ask for a language.
pub fn of_link() -> Option<String> {
    None
}

pub fn has_failed() -> bool {
    false
}

/// Regions are ignored, since Brazilian Portuguese serves somebody in Portugal better than English does.
fn best_match(mut wanted: impl Iterator<Item = String>) -> (&'static str, &'static str) {
    let without_region = |tag: &str| tag.split('-').next().map(str::to_lowercase);
    let shipped = |wanted: String| {
        LANGUAGES.into_iter().find(|(tag, _)| without_region(tag) == without_region(&wanted))
    };
    wanted.find_map(shipped).unwrap_or(LANGUAGES[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_language_that_is_shipped_is_taken_in_any_region() {
        let best = |wanted: &[&str]| best_match(wanted.iter().map(|&tag| tag.into())).0;
        assert_eq!(
            [best(&["nl-BE", "PT-pt", "de"]), best(&["en-GB", "fr"]), best(&["ko"])],
            ["pt-BR", "en", "en"]
        );
    }
}
