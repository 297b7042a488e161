//! Which of the rules on offer a player has chosen.

use clash_shared::ruleset::{RulesVersion, Ruleset};
use serde::{Deserialize, Serialize};

/// It is stored as whether it is Classic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub enum RulesChoice {
    /// It moves on to each new version that the game gains.
    Newest,
    Classic,
}

impl RulesChoice {
    pub const ALL: [Self; 2] = [Self::Newest, Self::Classic];

    pub fn version(self) -> RulesVersion {
        Ruleset::offered_versions()[self as usize]
    }
}

impl From<bool> for RulesChoice {
    fn from(is_classic: bool) -> Self {
        Self::ALL[usize::from(is_classic)]
    }
}

impl From<RulesChoice> for bool {
    fn from(choice: RulesChoice) -> Self {
        choice == RulesChoice::Classic
    }
}
