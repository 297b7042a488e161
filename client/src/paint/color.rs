use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    #[default]
    Neon,
    /// A printed page: shapes are drawn as masks of black, tone and red, and a shader prints those.
    Ink,
}

/// A colour in both looks, each with its opacity multiplied in. With no opacity left it adds to what
/// is behind it: light in Neon, and an overprint in Ink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba {
    /// sRGB.
    neon: Vec4,
    /// How much black, tone and red.
    ink: Vec4,
}

impl Rgba {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000).printed_as(Self::INK);
    pub const CLEAR: Self = Self { neon: Vec4::ZERO, ink: Vec4::ZERO };

    // These show only in Ink.
    pub const PAPER: Self = Self::tone(0.0);
    pub const INK: Self = Self { ink: vec4(1.0, 0.0, 0.0, 1.0), ..Self::CLEAR };
    pub const RED: Self = Self { ink: vec4(0.0, 0.0, 1.0, 1.0), ..Self::CLEAR };

    /// Screentone, whose dots cover this share of the paper.
    pub const fn tone(coverage: f32) -> Self {
        Self { ink: vec4(0.0, coverage, 0.0, 1.0), ..Self::CLEAR }
    }

    /// A Neon colour. It prints as bare paper until it is told otherwise.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let neon = vec4(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0);
        Self { neon, ..Self::PAPER }
    }

    pub const fn printed_as(self, printed: Self) -> Self {
        Self { ink: printed.ink, ..self }
    }

    pub fn alpha(self, opacity: f32) -> Self {
        let opacity = opacity.clamp(0.0, 1.0);
        Self { neon: self.neon * opacity, ink: self.ink * opacity }
    }

    /// The same colour as light, which brightens what is behind it, hides nothing, and does not print.
    pub fn light(self, strength: f32) -> Self {
        Self { neon: self.alpha(strength).neon.with_w(0.0), ..Self::CLEAR }
    }

    pub const fn unprinted(self) -> Self {
        self.printed_as(Self::CLEAR)
    }

    pub fn is_ink_alone(self) -> bool {
        self.neon == Vec4::ZERO
    }

    /// Printed over the other inks, where it would otherwise take their place.
    pub fn overprinted(self) -> Self {
        Self { ink: self.ink.with_w(0.0), ..self }
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        Self { neon: self.neon.lerp(other.neon, amount), ink: self.ink.lerp(other.ink, amount) }
    }

    pub(super) fn bytes(self, look: Look, opacity: f32) -> [u8; 4] {
        let color = if look == Look::Ink { self.ink } else { self.neon };
        (color * (opacity * 255.0) + 0.5).to_array().map(|channel| channel as u8)
    }
}
