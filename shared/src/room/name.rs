//! What a player is called online.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// One short line of text, which may be empty. Whatever was typed or sent is cut down to that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const MAX_CHARS: usize = 16;

    /// This name, with a number after it if it could be mistaken for one of `taken`.
    pub fn distinct_from(&self, taken: &[&Self]) -> Self {
        let numbered = (2..).map(|number: u32| {
            let suffix = format!(" {number}");
            let stem: String = self.chars().take(Self::MAX_CHARS - suffix.len()).collect();
            Self::from(stem + &suffix)
        });
        let is_free = |name: &Self| {
            name.is_empty() || !taken.iter().any(|other| other.as_read().eq(name.as_read()))
        };
        [self.clone()].into_iter().chain(numbered).find(is_free).expect("the numbers never end")
    }

    /// As a replay keeps it, which has no other place for a bot's label.
    pub fn for_replay(&self, is_bot: bool) -> Self {
        labelled(self, is_bot).into()
    }

    /// What a reader goes by. Screens show names in capitals, so case is not part of it.
    fn as_read(&self) -> impl Iterator<Item = char> {
        let letters = self.chars().filter(|&letter| has_shape(letter)).map(narrow);
        letters.flat_map(char::to_uppercase).map(as_latin)
    }
}

/// A name as it is shown. A bot's label comes first, so that it is not lost where a name is cut short.
pub fn labelled(name: &str, is_bot: bool) -> String {
    if is_bot { format!("BOT {name}") } else { name.into() }
}

/// A Japanese or Chinese keyboard types full-width forms, which are ASCII at a fixed distance.
pub fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    }
}

/// Some Cyrillic and Greek capitals, and small capitals, look just like Latin ones. So do 0 and O, and 1, I and a small L.
fn as_latin(capital: char) -> char {
    let mut twins = "АВЕКМНОРСТУХІЈЅΑΒΕΖΗΙΚΜΝΟΡΤΥΧ01L|ᴀʙᴄᴅᴇɢʜᴊᴋʟᴍɴᴏᴘᴛᴜᴠᴡʏᴢ"
        .chars()
        .zip("ABEKMHOPCTYXIJSABEZHIKMNOPTYXOIIIABCDEGHJKIMNOPTUVWYZ".chars());
    twins.find(|&(twin, _)| twin == capital).map_or(capital, |(_, latin)| latin)
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        let shown: String =
            text.chars().filter(|letter| letter.is_whitespace() || is_shown(letter)).collect();
        if !shown.chars().any(has_shape) {
            return Self::default();
        }
        let words = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        Self(words.chars().take(Self::MAX_CHARS).collect::<String>().trim_end().into())
    }
}

/// Leaves out controls, blanks that are not spaces, and the marks that have no width or reorder the
/// text around them.
fn is_shown(character: &char) -> bool {
    !character.is_control()
        && !matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}')
}

/// Joiners, variation selectors and tags stay in a name, because Persian spelling and many emoji
/// need them. They draw nothing by themselves.
fn has_shape(character: char) -> bool {
    !character.is_whitespace()
        && !matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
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
            ("\u{3164}", ""),
            ("\u{200d} \u{fe0f}\u{2800}", ""),
            ("ééééééééééééééé éé", "ééééééééééééééé"),
        ] {
            assert_eq!(&*Name::from(typed.to_owned()), kept);
        }
    }

    #[test]
    fn a_name_that_reads_like_another_is_numbered() {
        let name = |text: &str| Name::from(text.to_owned());
        let taken = ["Alex", "alex 2", "", "sixteen letters!"].map(name);
        for (wanted, given) in [
            ("ALEX", "ALEX 3"),
            ("Al\u{200d}ex", "Al\u{200d}ex 3"),
            ("\u{410}lex", "\u{410}lex 3"),
            ("Ａlex", "Ａlex 3"),
            ("AIex", "AIex 3"),
            ("A l e x", "A l e x 3"),
            ("Alexa", "Alexa"),
            ("", ""),
            ("sixteen letters!", "sixteen letter 2"),
        ] {
            assert_eq!(&*name(wanted).distinct_from(&taken.each_ref()), given);
        }
    }
}
