use bevy::prelude::*;

/// An sRGB colour with its opacity multiplied in. With no opacity left it adds light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba(Vec4);

impl Rgba {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const CLEAR: Self = Self(Vec4::ZERO);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0))
    }

    pub fn alpha(self, opacity: f32) -> Self {
        Self(self.0 * opacity.clamp(0.0, 1.0))
    }

    /// The same colour as light, which brightens what is behind it and hides nothing.
    pub fn light(self, strength: f32) -> Self {
        Self(self.alpha(strength).0.with_w(0.0))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0.lerp(other.0, amount.clamp(0.0, 1.0)))
    }

    pub(super) fn bytes(self) -> [u8; 4] {
        self.0.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}
