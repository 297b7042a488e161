//! The rules as a value: policies, tuning and fighters, read from a folder of TOML files.
//!
//! The fight reads a [`Ruleset`] and knows no fighter by name. `docs/rules-format.md` describes the files.

mod built_in;
mod command;
mod fighter;
mod id;
mod load;
pub mod look;
mod moves;
mod pack;
mod policies;
mod rooftop;
mod tactics;
mod tuning;
mod within;

use std::{
    fmt,
    ops::{Index, Range},
    sync::Arc,
};

use serde::Deserialize;

use crate::input::Input;
pub use built_in::UnknownRules;
pub use command::{Command, Situation};
pub use fighter::{Counter, Enemy, Fighter, FighterIndex, MAX_COUNTERS, Reset, Tactic};
pub use id::{Id, RulesId, RulesVersion};
pub(crate) use load::Source;
pub use load::{
    BadRules, FIGHTER_FILES, MAX_FILE_BYTES, affects_play, fighter_schema, is_rules_file,
};
pub use moves::*;
pub use pack::{Pack, PackEntry, PackFiles};
pub use policies::*;
pub use rooftop::{RooftopTuning, WaveTuning};
pub use tactics::{CpuStyle, Step, Trial};
pub use tuning::{DamageCurve, ImpactTuning, RagdollTuning, Tuning};

/// It never changes once it is loaded, and has been checked so that no tick of it can panic.
#[derive(Clone)]
pub struct Ruleset {
    pub id: RulesId,
    /// What `id` would be without the packs.
    pub base_id: RulesId,
    /// The player-made fighters that are among its heroes, after all the others.
    pub packs: Vec<Pack>,
    pub name: String,
    pub policies: Policies,
    pub tuning: Tuning,
    pub rooftop: RooftopTuning,
    /// The first that matches is the one that pays.
    pub named_combos: Vec<NamedCombo>,
    pub returned_shot: ReturnedShot,
    /// The heroes, the enemies, and then any bosses. There is at least one hero and one enemy.
    fighters: Vec<Fighter>,
    /// Where the enemies are among those.
    enemies: Range<usize>,
    /// The buttons that these rules use. The fight ignores the rest.
    pub buttons: Input,
    /// What it takes to add a fighter without reading the other files again.
    common: Arc<load::Common>,
}

/// A sequence of hits that earns a callout, and extra damage on its last hit.
#[derive(Clone, Debug)]
pub struct NamedCombo {
    pub name: String,
    pub sequence: Vec<Class>,
    pub bonus: i32,
}

/// What any shot does once it has been struck back at its thrower's team.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReturnedShot {
    #[serde(with = "within::Name")]
    pub name: String,
    pub on_hit: OnHit,
    pub on_block: OnBlock,
}

#[derive(Debug, thiserror::Error)]
#[error("the fighters are {0}")]
pub struct UnknownFighter(String);

impl Ruleset {
    /// The heroes, the enemies, and then any bosses.
    pub fn fighters(&self) -> &[Fighter] {
        &self.fighters
    }

    /// The fighters that people can pick, in the order that menus show them.
    pub fn heroes(&self) -> &[Fighter] {
        &self.fighters[..self.enemies.start]
    }

    /// Rooftop's enemies, in the order that they first appear.
    pub fn enemies(&self) -> &[Fighter] {
        &self.fighters[self.enemies.clone()]
    }

    /// Those whom only Arcade's CPU plays.
    pub fn bosses(&self) -> &[Fighter] {
        &self.fighters[self.enemies.end..]
    }

    /// A hero, an enemy or a boss.
    pub fn fighter(&self, id: &str) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| &*fighter.id == id)
    }

    /// Finds a hero by an id that someone may have typed, in any letter case.
    pub fn hero(&self, id: &str) -> Result<&Fighter, UnknownFighter> {
        let found = self.heroes().iter().find(|hero| hero.id.eq_ignore_ascii_case(id.trim()));
        found.ok_or_else(|| {
            let ids: Vec<_> = self.heroes().iter().map(|hero| &*hero.id).collect();
            UnknownFighter(ids.join(", "))
        })
    }
}

impl Index<FighterIndex> for Ruleset {
    type Output = Fighter;

    fn index(&self, index: FighterIndex) -> &Fighter {
        &self.fighters[usize::from(index.0)]
    }
}

impl Index<MoveIndex> for Ruleset {
    type Output = Move;

    fn index(&self, index: MoveIndex) -> &Move {
        &self[index.fighter].moves[usize::from(index.slot)]
    }
}

/// Two rulesets are equal if they play alike, however they look.
impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Ruleset {}

impl fmt::Debug for Ruleset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.id)
    }
}
