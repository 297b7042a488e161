//! The fighters and their moves, as data. The fight reads these tables and knows no fighter by name.

mod enemies;
mod knight;
mod mage;
mod moves;
mod ninja;

use std::{fmt, str::FromStr};

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

pub use enemies::{Enemy, PIPS, RETURNED_STONE, Tactic};
pub use moves::*;

use crate::{fight::MAX_HP, training::Step};

/// Replays store these by number, so a new one goes last. Enemies cannot be picked by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Contiguous, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Fighter {
    #[default]
    Knight,
    Ninja,
    Mage,
    #[serde(skip_deserializing)]
    Grunt,
    #[serde(skip_deserializing)]
    Dasher,
    #[serde(skip_deserializing)]
    Stick,
    #[serde(skip_deserializing)]
    Brute,
    #[serde(skip_deserializing)]
    Thrower,
    #[serde(skip_deserializing)]
    Machete,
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
    /// True combos of its own, by name, for Training.
    pub trials: &'static [(&'static str, &'static [Step])],
    /// `None` for those whom people play.
    pub enemy: Option<Enemy>,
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
    /// Those whom people play.
    pub const ALL: [Self; 3] = [Self::Knight, Self::Ninja, Self::Mage];
    /// In the order that they first appear.
    pub const ENEMIES: [Self; 6] =
        [Self::Grunt, Self::Dasher, Self::Stick, Self::Brute, Self::Thrower, Self::Machete];

    pub fn data(self) -> &'static FighterData {
        match self {
            Self::Knight => &knight::KNIGHT,
            Self::Ninja => &ninja::NINJA,
            Self::Mage => &mage::MAGE,
            Self::Grunt => &enemies::GRUNT,
            Self::Dasher => &enemies::DASHER,
            Self::Stick => &enemies::STICK,
            Self::Brute => &enemies::BRUTE,
            Self::Thrower => &enemies::THROWER,
            Self::Machete => &enemies::MACHETE,
        }
    }

    pub fn enemy(self) -> Option<&'static Enemy> {
        self.data().enemy.as_ref()
    }

    pub fn max_hp(self) -> i32 {
        self.enemy().map_or(MAX_HP, |enemy| PIPS * enemy.pip_hp)
    }

    pub fn size_percent(self) -> i32 {
        self.enemy().map_or(100, |enemy| enemy.size_percent)
    }

    pub fn get_move(self, id: MoveId) -> &'static Move {
        self.data().moves.get(id)
    }

    /// The next fighter in the ring, whom the CPU plays unless told otherwise.
    pub fn rival(self) -> Self {
        let next = Self::ALL
            .iter()
            .position(|&fighter| fighter == self)
            .map_or(0, |position| position + 1);
        Self::ALL[next % Self::ALL.len()]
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
