//! The fighters and their moves, as data. The fight reads these tables and knows no fighter by name.

mod knight;
mod mage;
mod moves;
mod ninja;

use std::{fmt, str::FromStr};

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

pub use moves::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Contiguous, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Fighter {
    #[default]
    Knight,
    Ninja,
    Mage,
}

/// Everything that sets one fighter apart.
#[derive(Debug)]
pub struct FighterData {
    pub name: &'static str,
    pub plays_as: &'static str,
    pub walk_px_per_s: i32,
    pub jump_px_per_s: i32,
    pub gravity_px_per_s2: i32,
    /// 100 for an ordinary body, and lower for one that flies less far.
    pub weight_percent: i32,
    pub style: Style,
    pub moves: MoveSet,
}

/// How the CPU likes to play a fighter.
#[derive(Debug)]
pub struct Style {
    /// Distances that it tries to keep, each for a while.
    pub spacing_px: &'static [i32],
    /// What it thinks a point of its own health is worth, against one of its opponent's.
    pub caution_percent: i32,
    pub favourites: &'static [MoveId],
}

impl Fighter {
    pub const ALL: [Self; 3] = [Self::Knight, Self::Ninja, Self::Mage];

    pub fn data(self) -> &'static FighterData {
        match self {
            Self::Knight => &knight::KNIGHT,
            Self::Ninja => &ninja::NINJA,
            Self::Mage => &mage::MAGE,
        }
    }

    pub fn get_move(self, id: MoveId) -> &'static Move {
        self.data().moves.get(id)
    }

    /// The next fighter in the ring, whom the CPU plays unless told otherwise.
    pub fn rival(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.data().name)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the fighters are {}", Fighter::ALL.map(|fighter| fighter.data().name.to_lowercase()).join(", "))]
pub struct UnknownFighter;

impl FromStr for Fighter {
    type Err = UnknownFighter;

    fn from_str(name: &str) -> Result<Self, UnknownFighter> {
        let named = |fighter: &Self| fighter.data().name.eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or(UnknownFighter)
    }
}
