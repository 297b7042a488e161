//! What each tier of hit is given. Times are in ticks, and run through hit-stop.

use clash_shared::{
    fight::{Event, EventKind, Tier},
    ruleset::{Ruleset, look::Mark},
};
use clash_sound::Blow;

use crate::settings::Dials;

pub const NEGATIVE_TICKS: f32 = 7.0;
/// White at this opacity changes the relative luminance of any colour by less than the 0.1 at which
/// WCAG 2.3.1 counts a flash.
const FLASH_OPACITY: f32 = 0.1;
/// Between the shockwaves of tiers 2 and 3.
const SPECTACLE_RADIUS: f32 = 150.0;

/// An amount that is at its full strength on contact, and then fades.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    pub amount: f32,
    pub ticks: f32,
}

impl Pulse {
    /// How far through it is, while it lasts.
    pub fn progress(self, age_ticks: f32) -> Option<f32> {
        (self.amount > 0.0 && age_ticks < self.ticks).then(|| age_ticks / self.ticks)
    }

    fn scaled(self, share: f32) -> Self {
        Self { amount: self.amount * share, ..self }
    }

    pub fn at(self, age_ticks: f32) -> f32 {
        self.progress(age_ticks).map_or(0.0, |through| self.amount * (1.0 - through).powi(2))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Staging {
    /// A star for a punch, a ring for a kick, and a crack for a slam.
    pub blow: Blow,
    /// Its radius in pixels.
    pub mark: Pulse,
    /// Its radius in pixels.
    pub shockwave: Pulse,
    /// How many lines rush in on the hit from the edges of the screen.
    pub focus_lines: Pulse,
    pub word: &'static str,
    /// The word's size in pixels.
    pub lettering: Pulse,
    /// In pixels.
    pub shake: Pulse,
    /// The share by which the picture grows.
    pub zoom: Pulse,
    /// The opacity of white over the screen.
    pub flash: Pulse,
    /// How white the target turns.
    pub blanch: Pulse,
    /// How far Ink's masks slip, in points.
    pub misalignment: Pulse,
    pub negative_ticks: f32,
    /// The share of its sparks that are drawn.
    pub particles: f32,
}

impl Staging {
    pub fn of(rules: &Ruleset, event: &Event, dials: &Dials) -> Self {
        let blow = match rules.animation(event.move_index).mark {
            _ if event.is_returned_shot() => Blow::Slam,
            Mark::Punch => Blow::Punch,
            Mark::Kick => Blow::Kick,
            Mark::Slam => Blow::Slam,
        };
        let tier = if event.kind() == EventKind::Knockout { Tier::Lethal } else { event.tier() };
        let negative = if tier == Tier::Lethal { NEGATIVE_TICKS } else { 0.0 };
        let tier = tier as usize - 1;
        let by_tier = |dial: u8, amounts: [f32; 4], ticks: [u8; 4]| Pulse {
            amount: amounts[tier] * Dials::share(dial),
            ticks: ticks[tier].into(),
        };
        let small_word = ["TAK", "BAP", "WHUD"][blow as usize];
        let flashes = [0.5, 0.65, 0.8, 1.0].map(|share| share * FLASH_OPACITY);
        Self {
            blow,
            mark: by_tier(Dials::FULL, [30.0, 42.0, 56.0, 72.0], [20, 26, 32, 40]),
            shockwave: by_tier(Dials::FULL, [0.0, 110.0, 190.0, 420.0], [0, 34, 44, 64]),
            focus_lines: by_tier(dials.particles, [0.0, 0.0, 36.0, 72.0], [0, 0, 30, 64]),
            word: [small_word, if event.is_throw() { "HUP!" } else { "KRAK" }, "BOOM", "K.O."]
                [tier],
            lettering: by_tier(dials.lettering, [24.0, 46.0, 64.0, 88.0], [46, 72, 90, 116]),
            shake: by_tier(dials.shake, [1.5, 4.0, 7.0, 9.0], [20, 32, 44, 64]),
            zoom: by_tier(dials.zoom, [0.01, 0.04, 0.1, 0.2], [20, 32, 50, 116]),
            flash: by_tier(dials.flash, flashes, [10, 12, 14, 16]),
            blanch: by_tier(dials.flash.max(30), [0.9; 4], [20, 24, 30, 38]),
            misalignment: by_tier(dials.misalignment, [0.0, 3.0, 6.0, 8.0], [0, 28, 44, 72]),
            negative_ticks: negative * Dials::share(dials.negative),
            particles: Dials::share(dials.particles),
        }
    }

    /// Whether it changes enough of the screen to count as a flash, if others came close after it.
    pub fn is_spectacle(&self) -> bool {
        self.shockwave.amount > SPECTACLE_RADIUS
    }

    /// For a big hit soon after another. It keeps its mark and its word, and its large effects
    /// shrink or go.
    pub fn hushed(self) -> Self {
        Self {
            lettering: self.lettering.scaled(0.65),
            mark: self.mark.scaled(0.75),
            shockwave: self.shockwave.scaled(0.4),
            shake: self.shake.scaled(0.3),
            misalignment: self.misalignment.scaled(0.3),
            focus_lines: Pulse::default(),
            zoom: Pulse::default(),
            negative_ticks: 0.0,
            ..self
        }
    }

    /// For a kill in the middle of a wave, whose effects must not hide the next enemy's attack.
    pub fn in_passing(self) -> Self {
        Self {
            lettering: Pulse { ticks: 70.0, ..self.lettering.scaled(0.6) },
            mark: self.mark.scaled(0.75),
            shockwave: self.shockwave.scaled(0.5),
            shake: self.shake.scaled(0.5),
            zoom: self.zoom.scaled(0.18),
            misalignment: self.misalignment.scaled(0.6),
            focus_lines: self.focus_lines.scaled(0.4),
            ..self
        }
    }

    /// For the hits that lead up to the blow in a close-up, where even a mark would be a flash.
    pub fn sparks_only(self) -> Self {
        Self { blow: self.blow, particles: self.particles, ..Self::default() }
    }
}
