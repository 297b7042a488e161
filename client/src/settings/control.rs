//! Something that can be pressed, and its name in the settings file.

use std::{fmt, str::FromStr};

use bevy::{
    prelude::*,
    reflect::{Typed, enums::DynamicEnum},
};
use serde::{Deserialize, Serialize};

use crate::text::tr;

/// Keys go by their position, so layouts and Caps Lock make no difference. A pad's buttons and axes
/// are numbered as in the web's standard layout, or by the pad itself if it does not follow that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Control {
    Key(KeyCode),
    Button(u8),
    /// With whether it is pushed toward its positive end.
    Axis(u8, bool),
}

impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Key(key) => write!(formatter, "{key:?}"),
            Self::Button(number) => write!(formatter, "Button{number}"),
            Self::Axis(number, positive) => {
                write!(formatter, "Axis{number}{}", if positive { '+' } else { '-' })
            }
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("no key, button or axis has that name")]
pub struct UnknownControl;

impl FromStr for Control {
    type Err = UnknownControl;

    fn from_str(name: &str) -> Result<Self, UnknownControl> {
        let name = name.trim().to_lowercase();
        let button = || Some(Self::Button(name.strip_prefix("button")?.parse().ok()?));
        let axis = || {
            let number = name.strip_prefix("axis")?.strip_suffix(['+', '-'])?;
            Some(Self::Axis(number.parse().ok()?, name.ends_with('+')))
        };
        let key = || {
            let mut names = KeyCode::type_info().as_enum().ok()?.variant_names().iter();
            let variant = names.find(|variant| variant.eq_ignore_ascii_case(&name))?;
            (*variant != "Unidentified")
                .then(|| KeyCode::from_reflect(&DynamicEnum::new(*variant, ())))?
                .map(Self::Key)
        };
        button().or_else(axis).or_else(key).ok_or(UnknownControl)
    }
}

impl TryFrom<String> for Control {
    type Error = UnknownControl;

    fn try_from(name: String) -> Result<Self, UnknownControl> {
        name.parse()
    }
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        control.to_string()
    }
}

impl Control {
    /// What is printed on it, on a US keyboard or a standard pad.
    pub fn usual_label(self) -> String {
        use KeyCode::*;
        const BUTTONS: [&str; 16] = [
            "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3", "Up",
            "Down", "Left", "Right",
        ];
        const STICK: [[&str; 2]; 2] = [["Stick left", "Stick right"], ["Stick up", "Stick down"]];
        const MARKS: [(KeyCode, &str); 11] = [
            (Comma, ","),
            (Period, "."),
            (Slash, "/"),
            (Semicolon, ";"),
            (Quote, "'"),
            (Minus, "-"),
            (Equal, "="),
            (BracketLeft, "["),
            (BracketRight, "]"),
            (Backslash, "\\"),
            (Backquote, "`"),
        ];
        let known = match self {
            Self::Key(key) => {
                MARKS.into_iter().find(|&(marked, _)| marked == key).map(|(_, mark)| mark)
            }
            Self::Button(number) => BUTTONS.get(usize::from(number)).copied(),
            Self::Axis(number, positive) => {
                STICK.get(usize::from(number)).map(|ends| ends[usize::from(positive)])
            }
        };
        let name = self.to_string().replace("Numpad", "Pad ");
        let bare =
            ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
        translated(known.or(bare).unwrap_or(&name)).into()
    }
}

/// Most labels are printed on the key itself, and stay as they are.
fn translated(label: &str) -> &str {
    match label {
        "Space" => tr!("key-space"),
        "Up" => tr!("key-up"),
        "Down" => tr!("key-down"),
        "Left" => tr!("key-left"),
        "Right" => tr!("key-right"),
        "Stick up" => tr!("key-stick-up"),
        "Stick down" => tr!("key-stick-down"),
        "Stick left" => tr!("key-stick-left"),
        "Stick right" => tr!("key-stick-right"),
        _ => label,
    }
}
