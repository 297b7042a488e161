//! Every sound and both pieces of music, as recipes that render to samples. It opens no device:
//! a browser plays the samples through Web Audio, and a desktop through [`Mixer`].

mod effects;
mod hits;
mod mixer;
mod music;
mod recipe;
mod voice;

pub use effects::Effect;
pub use hits::{Blow, Layer, WHOOSH_LEAD_SECONDS};
pub use mixer::{LIMITER_RANGE, Levels, MAX_PLAYING, Mixer, Playback, limit};
pub use music::Track;
pub use recipe::{Recipe, Rendering};

pub const SAMPLE_RATE: u32 = 48_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Effect(Effect),
    /// All of a hit that comes with contact or after it. Tiers are 1 to 4.
    Hit {
        blow: Blow,
        tier: u8,
    },
    Music(Track),
}

impl Sound {
    /// Soonest needed first.
    pub fn all() -> impl Iterator<Item = Self> {
        let hits = (1..=4).flat_map(|tier| Blow::ALL.map(|blow| Self::Hit { blow, tier }));
        Effect::ALL.map(Self::Effect).into_iter().chain(hits).chain(Track::ALL.map(Self::Music))
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> usize {
        Self::all().position(|sound| sound == self).expect("tiers are 1 to 4")
    }

    pub fn recipe(self) -> Recipe {
        match self {
            Self::Effect(effect) => effect.recipe(),
            Self::Hit { blow, tier } => hits::recipe(blow, tier),
            Self::Music(track) => track.recipe(),
        }
    }

    /// The share of its level that the music gives up as this plays.
    pub fn duck(self) -> f32 {
        match self {
            Self::Hit { tier: 4, .. } | Self::Effect(Effect::Finisher | Effect::Knockout) => 0.9,
            Self::Hit { tier: 3, .. } | Self::Effect(Effect::GuardBreak) => 0.65,
            Self::Hit { tier: 2, .. } => 0.3,
            _ => 0.0,
        }
    }
}
