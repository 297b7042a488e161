//! The twelve rivals, from `assets/cpu/rivals.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Leaning, Skill};
use crate::ruleset::{Id, Source, look::Palette};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    /// A player's record is stored under it, so it never changes.
    pub id: Id,
    pub name: String,
    pub fighter: Id,
    pub colors: Palette,
    /// These two are in English, and are translated as the rules' words are.
    pub style: String,
    pub weakness: String,
    /// As `clash-lab ratings` measures it.
    pub rating: i32,
    pub skill: Skill,
    #[serde(deserialize_with = "Leaning::read_written")]
    pub(super) leanings: Vec<Leaning>,
}

impl PartialEq for Rival {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Rival {
    /// Weakest first. The first half has one for each fighter, and so has the second.
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct Table {
            rivals: Vec<Rival>,
        }
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            Source { path: "rivals.toml", text: include_str!("../../../assets/cpu/rivals.toml") }
                .parse()
                .expect("a test reads it")
        });
        &TABLE.rivals
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|rival| &*rival.id == id)
    }
}
