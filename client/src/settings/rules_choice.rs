//! Which version of the rules a player has chosen.

use clash_shared::ruleset::{RulesVersion, Ruleset};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub enum RulesChoice {
    /// It moves on to each new version that the game gains.
    Newest,
    Older(RulesVersion),
}

impl RulesChoice {
    /// One for each built-in version, newest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let older = Ruleset::built_in_versions().rev().skip(1).map(Self::Older);
        [Self::Newest].into_iter().chain(older)
    }

    pub fn version(self) -> RulesVersion {
        match self {
            Self::Newest => Ruleset::newest_version(),
            Self::Older(version) => version,
        }
    }
}

/// `true` is Classic, `false` is the newest, and any other version is its number.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    IsClassic(bool),
    Version(RulesVersion),
}

impl From<Stored> for RulesChoice {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::IsClassic(false) => Self::Newest,
            Stored::IsClassic(true) => Self::Older(RulesVersion::CLASSIC),
            Stored::Version(version) => Self::Older(version),
        }
    }
}

impl From<RulesChoice> for Stored {
    fn from(choice: RulesChoice) -> Self {
        match choice {
            RulesChoice::Newest => Self::IsClassic(false),
            RulesChoice::Older(RulesVersion::CLASSIC) => Self::IsClassic(true),
            RulesChoice::Older(version) => Self::Version(version),
        }
    }
}

#[test]
fn each_choice_is_stored_in_one_way() {
    let [classic, second] = [1, 2].map(|number| RulesChoice::Older(RulesVersion(number)));
    for (choice, text) in [(RulesChoice::Newest, "false"), (classic, "true"), (second, "2")] {
        assert_eq!(serde_json::to_string(&choice).unwrap(), text);
        assert_eq!(serde_json::from_str::<RulesChoice>(text).unwrap(), choice);
    }
}
