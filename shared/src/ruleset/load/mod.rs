//! Reads a ruleset's files, checks them, and resolves what they say of each other.

mod fighter;
mod folder;
mod hash;
mod look;
mod moves;
mod names;
mod node;
mod pack_limits;
mod source;
mod spanned;
mod tactics;
mod tracks;

use std::sync::Arc;

use schemars::generate::SchemaSettings;
use serde::Deserialize;

pub use folder::{FIGHTER_FILES, MAX_FILE_BYTES, affects_play, is_rules_file};
pub use hash::Encoded;
pub use look::{LazyAppearance, Looks};
pub use source::BadRules;
pub(crate) use source::Source;

use super::{
    Class, Fighter, FighterIndex, NamedCombo, Policies, ReturnedShot, RulesId, RulesVersion,
    Ruleset,
    within::{self, Damage, List, Within},
};
use crate::input::Input;
use folder::Folder;
use look::CommonPoses;
use names::Names;
use spanned::Spanned;

/// `rules.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    version: Within<1, 9999>,
    #[serde(with = "within::Name")]
    name: String,
    policies: Policies,
    #[serde(default)]
    named_combos: List<NamedComboEntry, 0, 16>,
    returned_shot: ReturnedShot,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedComboEntry {
    #[serde(with = "within::Name")]
    name: String,
    /// A fight remembers the last three hits.
    sequence: List<Class, 2, 3>,
    bonus: Damage,
}

/// What a ruleset keeps of the files that belong to no fighter.
pub struct Common {
    poses: Arc<CommonPoses>,
    encoded: [Encoded; 3],
}

/// Every field of a fighter's three files, with its range. Each file is named without its extension.
pub fn fighter_schema() -> schemars::Schema {
    let mut generator =
        SchemaSettings::default().with(|it| it.inline_subschemas = true).into_generator();
    schemars::json_schema!({
        "type": "object",
        "properties": {
            "fighter": generator.subschema_for::<fighter::FighterFile>(),
            "look": generator.subschema_for::<look::LookFile>(),
            "tactics": generator.subschema_for::<tactics::TacticsFile>(),
        },
    })
}

impl Ruleset {
    /// Takes the text of each file, with its path from the ruleset's folder and `/` between the names.
    pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, BadRules> {
        Self::load_with(files, Looks::ReadNow)
    }

    pub(super) fn load_with<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
        looks: Looks,
    ) -> Result<Self, BadRules> {
        let folder = Folder::new(files)?;
        let (file, rules_encoded) =
            folder.required("rules.toml")?.parse_and_encode::<RulesFile>()?;
        let (tuning, tuning_encoded) = folder.required("tuning.toml")?.parse_and_encode()?;
        let (rooftop, rooftop_encoded) = folder.required("rooftop.toml")?.parse_and_encode()?;
        let poses = Arc::new(CommonPoses::load(folder.required("poses.toml")?)?);
        let fighters = fighter::load_all(&folder, &tuning, &poses, looks)?;
        let named_combos = file.named_combos.0.into_iter().map(|combo| NamedCombo {
            name: combo.name,
            sequence: combo.sequence.0,
            bonus: combo.bonus.0,
        });
        let id = RulesId { version: RulesVersion(file.version.0 as u16), hash: 0 };
        let encoded = [rules_encoded, tuning_encoded, rooftop_encoded];
        let mut rules = Self {
            id,
            base_id: id,
            packs: Vec::new(),
            name: file.name,
            policies: file.policies,
            tuning,
            rooftop,
            named_combos: named_combos.collect(),
            returned_shot: file.returned_shot,
            fighters,
            enemies: 0..0,
            buttons: Input::all(),
            common: Arc::new(Common { poses, encoded }),
        };
        rules.follow_fighters();
        rules.base_id = rules.id;
        Ok(rules)
    }

    /// Checks one more fighter against these rules. `files` are its own. Its indices mean nothing yet.
    pub(super) fn load_fighter<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Fighter, BadRules> {
        fighter::load_alone(&Folder::new(files)?, self)
    }

    /// Puts the fighters of packs in place of any that it has. The rules are then the same as if their folders had been loaded with it.
    pub(super) fn set_pack_fighters(&mut self, mut added: Vec<Fighter>) {
        added.sort_by_cached_key(|it| fighter::listing_key(it.id, &it.name, it.order));
        let own_heroes = self.heroes().iter().filter(|hero| !hero.id.is_pack()).count();
        self.fighters.splice(own_heroes..self.enemies.start, added);
        for (fighter, index) in self.fighters.iter_mut().zip(0..) {
            fighter.renumber(FighterIndex(index));
        }
        self.follow_fighters();
    }

    /// Works out the fields that depend on which fighters there are.
    fn follow_fighters(&mut self) {
        let fighters = &self.fighters;
        let mut commands = fighters.iter().flat_map(|fighter| &fighter.commands);
        self.buttons.set(Input::THROW, commands.any(|(command, _)| command.button == Input::THROW));
        let first_enemy = fighters.iter().take_while(|fighter| !fighter.is_enemy()).count();
        let enemy_count = fighters.iter().filter(|fighter| fighter.is_enemy()).count();
        self.enemies = first_enemy..first_enemy + enemy_count;
        let of_fighters = fighters.iter().map(|fighter| &*fighter.encoded);
        self.id.hash = hash::of(of_fighters.chain(&self.common.encoded));
    }
}
