//! A hit's seven layers. A bigger tier has more of them, at the same peak.

use std::ops::Range;

use crate::{
    Recipe,
    voice::{Voice, noise, rush, sine},
};

/// The whoosh is played by the swing, this long before it can connect, and so also by a miss.
pub const WHOOSH_LEAD_SECONDS: f32 = 0.06;
const PEAK: f32 = 0.7;

/// The kind of impact, which the picture marks with a star, a ring or a crack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blow {
    #[default]
    Punch,
    Kick,
    Slam,
}

impl Blow {
    pub const ALL: [Self; 3] = [Self::Punch, Self::Kick, Self::Slam];

    fn pitch(self) -> f32 {
        match self {
            Self::Punch => 1.25,
            Self::Kick => 1.0,
            Self::Slam => 0.82,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Whoosh,
    Click,
    Crack,
    Body,
    Sub,
    Debris,
    Tail,
}

impl Layer {
    pub const ALL: [Self; 7] =
        [Self::Whoosh, Self::Click, Self::Crack, Self::Body, Self::Sub, Self::Debris, Self::Tail];

    pub fn of_tier(tier: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |layer| match layer {
            Self::Whoosh | Self::Click | Self::Body => true,
            Self::Crack => tier >= 2,
            Self::Sub | Self::Debris => tier >= 3,
            Self::Tail => tier >= 4,
        })
    }

    /// When it sounds, in seconds from contact.
    pub fn span(self, blow: Blow, tier: u8) -> Range<f32> {
        let voices = self.voices(blow, tier);
        let lead = if self == Self::Whoosh { WHOOSH_LEAD_SECONDS } else { 0.0 };
        let start = voices.iter().map(|voice| voice.start_seconds).fold(f32::MAX, f32::min);
        start - lead..voices.iter().map(Voice::end_seconds).fold(0.0, f32::max) - lead
    }

    pub(crate) fn voices(self, blow: Blow, tier: u8) -> Vec<Voice> {
        let (pitch, size) = (blow.pitch(), f32::from(tier));
        match self {
            Self::Whoosh => {
                vec![rush(0.1, [420.0, 2400.0], 0.16).swelling(WHOOSH_LEAD_SECONDS).ringing(2.2)]
            }
            Self::Click => vec![noise(0.012).high_pass(3200.0 * pitch).gain(0.5)],
            Self::Crack => {
                let crack = rush(0.06 + 0.03 * size, [2600.0 * pitch, 900.0 * pitch], 0.1);
                vec![crack.ringing(1.6).driven(5.0).gain(0.42)]
            }
            Self::Body => vec![
                sine(290.0 * pitch, 0.09 * size).bending_to(86.0 * pitch, 0.06).driven(2.5),
                noise(0.07).low_pass(1300.0 * pitch).driven(3.0).gain(0.6),
            ],
            Self::Sub => vec![sine(78.0, 0.16 * size).bending_to(36.0, 0.3).driven(1.2).gain(0.75)],
            Self::Debris => {
                let mut dice = fastrand::Rng::with_seed(blow as u64);
                let chip = |number: u8| {
                    let along = (f32::from(number) + dice.f32()) / (4.0 * size);
                    let tick = noise(0.03).band_pass(1500.0 + 4500.0 * dice.f32()).ringing(5.0);
                    tick.gain(0.42 * (1.05 - along)).after(0.05 + 0.13 * size * along.powf(1.4))
                };
                (0..4 * tier).map(chip).collect()
            }
            Self::Tail => {
                let rumble = noise(1.7).swelling(0.05).low_pass(2400.0).sweeping_to(160.0, 1.3);
                let ring = sine(1760.0, 1.5).swelling(0.12);
                vec![rumble.gain(0.8).after(0.04), ring.gain(0.035).after(0.08)]
            }
        }
    }
}

pub(crate) fn recipe(blow: Blow, tier: u8) -> Recipe {
    let layers = Layer::of_tier(tier).filter(|&layer| layer != Layer::Whoosh);
    Recipe::new(PEAK, layers.flat_map(|layer| layer.voices(blow, tier)))
}
