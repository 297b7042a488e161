//! What a player is called online.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// One short line of text, which may be empty. Whatever was typed or sent is cut down to that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 16;
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        let shown: String =
            text.chars().filter(|letter| letter.is_whitespace() || is_shown(letter)).collect();
        let words = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        Self(words.chars().take(Self::MAX_CHARS).collect::<String>().trim_end().into())
    }
}

/// Leaves out controls, and the marks that have no width or reorder the text around them. The two
/// joiners stay, because Persian spelling and many emoji need them.
fn is_shown(character: &char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_plain_text() {
        for (typed, kept) in [
            ("  Zoë \t Ann\n", "Zoë Ann"),
            ("<b>&amp;", "<b>&amp;"),
            ("a\u{200c}b\u{200d}c\u{200b}", "a\u{200c}b\u{200d}c"),
            ("a\u{0}\u{202e}b", "ab"),
            ("a \u{0} b", "a b"),
            ("ééééééééééééééé éé", "ééééééééééééééé"),
        ] {
            assert_eq!(&*Name::from(typed.to_owned()), kept);
        }
    }
}
