//! Everything that a player reads, in their language. The catalogues are in `assets/locales/`.
//!
//! The language is one value for the game's one thread, because nearly every function that draws needs it.

mod catalogue;
mod language;
mod names;
mod refusals;
#[cfg(test)]
mod tests;

use std::{
    cell::Cell,
    sync::{LazyLock, Mutex},
};

use bevy::prelude::*;
use fluent_bundle::FluentArgs;

pub use language::Language;
pub use names::{
    button, button_in_capitals, fighter, fighter_in_capitals, fighter_with_id, level, of_rules,
    persona,
};

pub use refusals::{bad_claim, bad_ghost, bad_pack, bad_replay, decline, refusal, unreadable};

use crate::{Frame, platform};
use catalogue::Catalogue;

/// A message in the player's language. With no variables it is a `&'static str`, and with some, as in
/// `tr!("call-round", number = 2)`, it is a `String`.
macro_rules! tr {
    ($id:literal) => {
        $crate::text::plain($id)
    };
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut variables = fluent_bundle::FluentArgs::new();
        $(variables.set(stringify!($name), $value);)+
        $crate::text::formatted($id, &variables)
    }};
}
pub(crate) use tr;

/// It is built in, so that there is something to show for whatever another catalogue lacks.
static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new(Language::English, include_str!("../../../assets/locales/en/game.ftl").into())
});
thread_local!(static SHOWN: Cell<Option<&'static Catalogue>> = const { Cell::new(None) });
/// A catalogue is never freed, so that its messages can be borrowed for good. Each is kept only once.
static LOADED: Mutex<Vec<&Catalogue>> = Mutex::new(Vec::new());

pub fn plugin(app: &mut App) {
    platform::language::start();
    show_downloaded_language();
    app.add_systems(Update, show_downloaded_language.before(Frame::Begin));
}

fn shown() -> &'static Catalogue {
    SHOWN.get().unwrap_or(&ENGLISH)
}

pub fn language() -> Language {
    shown().language
}

/// The typeface that came with the language, for a script that the built-in ones lack.
pub fn language_font() -> Option<&'static [u8]> {
    shown().font.get().map(Vec::as_slice)
}

/// The language that the page's link asks for. It comes before the stored choice until another is chosen.
pub fn language_of_link() -> Option<Language> {
    Language::from_tag(&platform::language::of_link()?)
}

/// Changes the language once it has been fetched. `None` follows the browser or the system.
pub fn choose(language: Option<Language>) {
    platform::language::choose(language.map(Language::tag));
}

fn show_downloaded_language() {
    let Some(platform::LanguageFiles { tag, messages, font }) = platform::language::take_chosen()
    else {
        return;
    };
    let language = Language::from_tag(&tag).unwrap_or(Language::English);
    let mut loaded = LOADED.lock().expect("nothing panics while holding it");
    if loaded.iter().all(|catalogue| catalogue.language != language) {
        loaded.push(Box::leak(Box::new(Catalogue::new(language, messages))));
    }
    let catalogue = loaded.iter().find(|catalogue| catalogue.language == language);
    SHOWN.set(catalogue.copied());
    if let Some(font) = font {
        shown().font.get_or_init(|| font);
    }
}

pub fn plain(id: &'static str) -> &'static str {
    shown().plain(id).or_else(|| ENGLISH.plain(id)).unwrap_or(id)
}

pub fn formatted(id: &'static str, variables: &FluentArgs) -> String {
    let message = shown().formatted(id, variables).or_else(|| ENGLISH.formatted(id, variables));
    message.unwrap_or_else(|| id.into())
}

pub fn saved_to(place: &platform::SavedTo) -> String {
    match place {
        platform::SavedTo::Browser => tr!("look-in-downloads").into(),
        platform::SavedTo::Path(path) => tr!("saved-to", place = &**path),
    }
}
