//! The interface's colours, each with the ink that it prints in, and its type.

use crate::paint::{Face, Rgba, TextStyle};

pub const NIGHT: Rgba = Rgba::hex(0x070b1e);
pub const PANEL: Rgba = Rgba::hex(0x0b1128);
pub const RAISED: Rgba = Rgba::hex(0x1a2447);
pub const BORDER: Rgba = Rgba::hex(0x6478a8).printed_as(Rgba::INK);
pub const TEXT: Rgba = Rgba::hex(0xf1f4ff).printed_as(Rgba::INK);
pub const MUTED: Rgba = Rgba::hex(0xa3b1d6).printed_as(Rgba::INK);
pub const GOLD: Rgba = Rgba::hex(0xffd166).printed_as(Rgba::RED);
pub const AMBER: Rgba = Rgba::hex(0xff9b42).printed_as(Rgba::RED);
pub const BLUE: Rgba = Rgba::hex(0x3b7bff).printed_as(Rgba::INK);
pub const CYAN: Rgba = Rgba::hex(0x62dcff).printed_as(Rgba::INK);
pub const PINK: Rgba = Rgba::hex(0xff4f8b).printed_as(Rgba::RED);
pub const VIOLET: Rgba = Rgba::hex(0xb48cff).printed_as(Rgba::INK);
pub const GREEN: Rgba = Rgba::hex(0x62f0b0).printed_as(Rgba::INK);

/// Player 1's colour and player 2's, as on their health bars.
pub const SIDES: [Rgba; 2] = [CYAN, PINK];

/// Titles and banners.
pub const fn display(size: f32) -> TextStyle {
    TextStyle::new(Face::Condensed, size, TEXT).slanted().tracked(0.03)
}

/// Buttons, names and small headings, in capitals.
pub const fn caps(size: f32, color: Rgba) -> TextStyle {
    TextStyle::new(Face::Condensed, size, color).tracked(0.07)
}

pub const fn prose(size: f32, color: Rgba) -> TextStyle {
    TextStyle::new(Face::Text, size, color)
}

pub const fn digits(size: f32, color: Rgba) -> TextStyle {
    TextStyle::new(Face::Mono, size, color)
}
