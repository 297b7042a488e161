//! The languages that the game is shipped in.

use serde::{Deserialize, Serialize};

/// Each is stored in the settings under its tag, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "es")]
    Spanish,
    #[serde(rename = "pt-br")]
    Portuguese,
    #[serde(rename = "fr")]
    French,
    #[serde(rename = "de")]
    German,
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::English,
        Self::Spanish,
        Self::Portuguese,
        Self::French,
        Self::German,
        Self::Japanese,
    ];

    /// The name of its folder in `assets/locales/`.
    pub fn tag(self) -> &'static str {
        ["en", "es", "pt-BR", "fr", "de", "ja"][self as usize]
    }

    /// As its own speakers write it, so that they can find it from any other language.
    pub fn own_name(self) -> &'static str {
        ["ENGLISH", "ESPAÑOL", "PORTUGUÊS", "FRANÇAIS", "DEUTSCH", "日本語"][self as usize]
    }

    pub(super) fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.tag() == tag)
    }
}
