//! How much of each intense effect a player wants.

use serde::{Deserialize, Serialize};

/// Each is a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dials {
    pub shake: u8,
    pub zoom: u8,
    pub flash: u8,
    pub negative: u8,
    pub misalignment: u8,
    pub particles: u8,
    pub lettering: u8,
}

impl Dials {
    pub const FULL: u8 = 100;

    pub const fn all(percent: u8) -> Self {
        Self {
            shake: percent,
            zoom: percent,
            flash: percent,
            negative: percent,
            misalignment: percent,
            particles: percent,
            lettering: percent,
        }
    }

    pub fn share(percent: u8) -> f32 {
        f32::from(percent.min(Self::FULL)) / f32::from(Self::FULL)
    }

    /// For Reduce flashes. Shaking black lines on white paper flickers too, so the camera holds still,
    /// and a large word that comes and goes is a flash.
    pub fn calmed(self) -> Self {
        Self { particles: self.particles / 2, lettering: self.lettering.min(55), ..Self::all(0) }
    }
}
