//! How a fighter is played: the CPU's style, and Training's trials. The tick reads neither.

use super::{FighterIndex, Id, MoveIndex};

#[derive(Clone, Debug)]
pub struct CpuStyle {
    /// Distances that it tries to keep, each for a while. There is at least one.
    pub spacing_px: Vec<i32>,
    /// Above 100 it guards more than the network would, and below 100 less.
    pub caution_percent: i32,
    pub favourites: Vec<MoveIndex>,
    /// Moves that it makes whenever one reaches, and then it attacks in no other way. They give a boss a pattern to learn.
    pub always: Vec<MoveIndex>,
}

impl Default for CpuStyle {
    fn default() -> Self {
        let (favourites, always) = Default::default();
        Self { spacing_px: vec![80, 160], caution_percent: 80, favourites, always }
    }
}

/// A combo for a player to land on Training's dummy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub fighter: FighterIndex,
    /// Progress is stored under it, so it never changes.
    pub id: Id,
    pub name: String,
    /// There is at least one.
    pub steps: Vec<Step>,
    /// The dummy blocks and recovers as soon as it can. Otherwise each hit need only continue the chain.
    pub is_true_combo: bool,
    pub dummy_hp: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Land(MoveIndex),
    /// At a full charge.
    Charged(MoveIndex),
    /// As the follow-up to an Overclock of the hit before.
    Overclocked(MoveIndex),
}

impl Step {
    pub fn move_index(self) -> MoveIndex {
        let (Self::Land(index) | Self::Charged(index) | Self::Overclocked(index)) = self;
        index
    }
}
