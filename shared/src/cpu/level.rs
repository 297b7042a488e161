//! What sets the levels apart. The figures are in `assets/cpu/levels.toml`.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{Cues, Leaning};
use crate::{network::KINDS, player::LOOK_TICKS, ruleset::Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Beginner,
    Easy,
    #[default]
    Normal,
    Hard,
    Master,
}

/// A level, or a blend of two that are neighbours: 0 is Beginner, and each level adds 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Skill(u32);

const SKILL_PER_LEVEL: u32 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Traits {
    rating: i32,
    sight_ticks: u32,
    dwell_percent: u32,
    rest_ticks: u32,
    mercy_ticks: u32,
    string_ticks: u32,
    #[serde(deserialize_with = "Leaning::read_written")]
    leanings: Vec<Leaning>,
}

#[derive(Deserialize)]
struct Table {
    levels: [Traits; Level::ALL.len()],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Source { path: "levels.toml", text: include_str!("../../../assets/cpu/levels.toml") }
        .parse()
        .expect("a test reads it")
});

impl Level {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Easy, Self::Normal, Self::Hard, Self::Master];

    pub fn rating(self) -> i32 {
        TABLE.levels[self as usize].rating
    }
}

impl From<Level> for Skill {
    fn from(level: Level) -> Self {
        Self(level as u32 * SKILL_PER_LEVEL)
    }
}

impl Skill {
    /// This many levels lower, and at least Beginner.
    pub fn eased(self, levels: u32) -> Self {
        Self(self.0.saturating_sub(levels.saturating_mul(SKILL_PER_LEVEL)))
    }

    /// The level that it is nearest to.
    pub fn level(self) -> Level {
        Level::ALL[((self.0 + SKILL_PER_LEVEL / 2) / SKILL_PER_LEVEL) as usize]
    }

    /// How old the newest thing that it knows about its opponent is.
    pub fn sight_ticks(self) -> u32 {
        self.blend(|traits| traits.sight_ticks).next_multiple_of(LOOK_TICKS)
    }

    /// How often it carries on as it was, when it could have decided anew.
    pub(super) fn dwell_percent(self) -> u32 {
        self.blend(|traits| traits.dwell_percent)
    }

    /// About how long it leaves between one string and the next.
    pub(super) fn rest_ticks(self) -> u32 {
        self.blend(|traits| traits.rest_ticks)
    }

    /// How much longer it leaves for an opponent who is not attacking.
    pub(super) fn mercy_ticks(self) -> u32 {
        self.blend(|traits| traits.mercy_ticks)
    }

    /// How long after a string's first attack it may still add to it.
    pub(super) fn string_ticks(self) -> u32 {
        self.blend(|traits| traits.string_ticks)
    }

    /// What it does not know, and the mistakes that it makes, as biases.
    pub(super) fn biases(self, cues: &Cues) -> [i32; KINDS] {
        let [(lower, of_lower), (upper, of_upper)] = self
            .parts()
            .map(|(traits, share)| (Leaning::sum(&traits.leanings, cues), share as i32));
        std::array::from_fn(|kind| {
            (lower[kind] * of_lower + upper[kind] * of_upper) / SKILL_PER_LEVEL as i32
        })
    }

    fn blend(self, figure: fn(&Traits) -> u32) -> u32 {
        let parts = self.parts().map(|(traits, share)| figure(traits) * share);
        parts.iter().sum::<u32>() / SKILL_PER_LEVEL
    }

    /// The two levels that it lies between, each with its share.
    fn parts(self) -> [(&'static Traits, u32); 2] {
        let (lower, share) = (self.0 / SKILL_PER_LEVEL, self.0 % SKILL_PER_LEVEL);
        [(lower, SKILL_PER_LEVEL - share), (self.0.div_ceil(SKILL_PER_LEVEL), share)]
            .map(|(level, share)| (&TABLE.levels[level as usize], share))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the levels are beginner, easy, normal, hard and master")]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .into_iter()
            .find(|level| level.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or(UnknownLevel)
    }
}
