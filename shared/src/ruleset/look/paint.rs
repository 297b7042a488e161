//! The colours that a part can be filled with.

use schemars::{JsonSchema, json_schema};
use serde::Deserialize;

use super::Decimal;
use crate::ruleset::within::schema;

const NAMED_COLORS: [(&str, Color); 8] = [
    ("main", Color::Main),
    ("accent", Color::Accent),
    ("glow", Color::Glow),
    ("dark", Color::Dark),
    ("steel", Color::Steel),
    ("dull_steel", Color::DullSteel),
    ("white", Color::White),
    ("clear", Color::Clear),
];

schema!([] Rgb, |_| json_schema!({ "type": "string", "format": "color", "names": [] }));
schema!([] Color, |_| {
    json_schema!({ "type": "string", "format": "color", "names": NAMED_COLORS.map(|(name, _)| name) })
});

/// Red, green and blue as `0xrrggbb`. A file writes it as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub u32);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_six_digits = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        let digits = text.strip_prefix('#').filter(is_six_digits);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Self).ok_or("expected a colour such as \"#3d84ff\"")
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub main: Rgb,
    pub accent: Rgb,
    /// The colour of its visor, its smears and its sparks.
    pub glow: Rgb,
}

/// A colour in Neon. Each also has its usual way of being printed in Ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Color {
    Main,
    Accent,
    Glow,
    Dark,
    Steel,
    DullSteel,
    White,
    /// Nothing in Neon, for a detail that only Ink shows.
    Clear,
    Fixed(Rgb),
}

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let named = NAMED_COLORS.iter().find(|(name, _)| *name == text).map(|&(_, color)| color);
        named.or_else(|| text.try_into().ok().map(Self::Fixed)).ok_or(
            "expected main, accent, glow, dark, steel, dull_steel, white, clear or \"#rrggbb\"",
        )
    }
}

/// How a colour is printed in Ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    Paper,
    Tone,
    Black,
    Red,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    pub color: Color,
    /// What `share` of it is replaced with. `None` darkens it.
    pub mix: Option<Color>,
    /// From 0 to 1.
    #[serde(default)]
    pub share: Decimal,
    /// `None` prints it as its colours usually are.
    pub ink: Option<Ink>,
}
