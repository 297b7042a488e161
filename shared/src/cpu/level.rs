//! What sets the levels apart.

use std::{fmt, str::FromStr};

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Contiguous, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Level {
    Beginner,
    Easy,
    #[default]
    Normal,
    Hard,
}

pub(super) struct Skill {
    /// How many guesses at the opponent it tries each plan against.
    pub guesses: usize,
    /// How far its judgement of a plan can be off, in hundredths of a point of health.
    pub score_noise: u32,
    /// How often it carries on as it was, when it could have decided anew.
    pub inattention_percent: u32,
    /// How often it thinks of a way out of a combo, each time that it could.
    pub escape_percent: u32,
    /// About how long it leaves between one attack and the next.
    pub rest_ticks: u32,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Easy, Self::Normal, Self::Hard];

    /// How old the newest thing that it knows about its opponent is.
    pub fn reaction_ticks(self) -> u32 {
        match self {
            Self::Beginner => 72,
            Self::Easy => 60,
            Self::Normal => 44,
            Self::Hard => 32,
        }
    }

    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Beginner => Skill {
                guesses: 1,
                score_noise: 900,
                inattention_percent: 70,
                escape_percent: 0,
                rest_ticks: 600,
            },
            Self::Easy => Skill {
                guesses: 1,
                score_noise: 650,
                inattention_percent: 68,
                escape_percent: 0,
                rest_ticks: 0,
            },
            Self::Normal => Skill {
                guesses: 1,
                score_noise: 500,
                inattention_percent: 50,
                escape_percent: 15,
                rest_ticks: 0,
            },
            Self::Hard => Skill {
                guesses: 4,
                score_noise: 100,
                inattention_percent: 0,
                escape_percent: 35,
                rest_ticks: 0,
            },
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the levels are beginner, easy, normal and hard")]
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
