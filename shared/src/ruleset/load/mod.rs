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

use schemars::generate::SchemaSettings;
use serde::Deserialize;

pub use folder::{FIGHTER_FILES, MAX_FILE_BYTES, affects_play, is_rules_file};
pub use source::BadRules;
pub(crate) use source::Source;

use super::{
    Class, Fighter, NamedCombo, Policies, ReturnedShot, RulesId, RulesVersion, Ruleset,
    within::{self, Damage, List, Within},
};
use crate::input::Input;
use folder::Folder;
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
    /// Checks one more fighter against these rules, without reading the others again. `files` are its own,
    /// and `poses.toml`.
    pub(super) fn load_fighter<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Fighter, BadRules> {
        fighter::load_alone(&Folder::new(files)?, self)
    }

    /// Takes the text of each file, with its path from the ruleset's folder and `/` between the names.
    pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, BadRules> {
        let folder = Folder::new(files)?;
        let file: RulesFile = folder.required("rules.toml")?.parse()?;
        let tuning = folder.required("tuning.toml")?.parse()?;
        let rooftop = folder.required("rooftop.toml")?.parse()?;
        let fighters = fighter::load_all(&folder, &tuning)?;
        let hash = hash::of(folder.sources().filter(|source| affects_play(source.path)))?;
        let named_combos = file.named_combos.0.into_iter().map(|combo| NamedCombo {
            name: combo.name,
            sequence: combo.sequence.0,
            bonus: combo.bonus.0,
        });
        let mut commands = fighters.iter().flat_map(|fighter| &fighter.commands);
        let mut buttons = Input::all();
        buttons.set(Input::THROW, commands.any(|(command, _)| command.button == Input::THROW));
        let first_enemy = fighters.iter().take_while(|fighter| !fighter.is_enemy()).count();
        let enemy_count = fighters.iter().filter(|fighter| fighter.is_enemy()).count();
        let id = RulesId { version: RulesVersion(file.version.0 as u16), hash };
        Ok(Self {
            buttons,
            base_id: id,
            packs: Vec::new(),
            id,
            name: file.name,
            policies: file.policies,
            tuning,
            rooftop,
            named_combos: named_combos.collect(),
            returned_shot: file.returned_shot,
            enemies: first_enemy..first_enemy + enemy_count,
            fighters,
        })
    }
}
