//! The rulesets in `assets/rules/`, which every program carries.

#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, OnceLock},
};

use include_dir::{Dir, include_dir};

use super::{Id, RulesId, RulesVersion, Ruleset, load::Looks};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/rules");

type Versions = BTreeMap<RulesVersion, BuiltIn>;

#[derive(Default)]
struct BuiltIn {
    files: Vec<(&'static str, &'static str)>,
    /// The files are parsed only when they are first needed.
    loaded: OnceLock<Arc<Ruleset>>,
}

fn versions() -> &'static Versions {
    static VERSIONS: LazyLock<Versions> = LazyLock::new(read_folders);
    #[cfg(test)]
    if let Some(made_up) = tests::MADE_UP.get() {
        return made_up;
    }
    &VERSIONS
}

fn read_folders() -> Versions {
    let (mut versions, mut folders) = (Versions::new(), Vec::from_iter(FOLDERS.dirs()));
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let files = folder.files().filter_map(|file| {
            let (version, path) = file.path().to_str()?.split_once('/')?;
            Some((RulesVersion(version.parse().ok()?), path, file.contents_utf8()?))
        });
        for (version, path, text) in files.filter(|&(_, path, _)| super::is_rules_file(path)) {
            versions.entry(version).or_default().files.push((path, text));
        }
    }
    versions
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} are not built into this version of the game")]
pub struct UnknownRules(pub RulesId);

impl Ruleset {
    /// Oldest first.
    pub fn built_in_versions() -> impl DoubleEndedIterator<Item = RulesVersion> {
        versions().keys().copied()
    }

    pub fn built_in(version: RulesVersion) -> Option<&'static Arc<Self>> {
        Some(versions().get(&version)?.loaded.get_or_init(|| {
            let rules = Self::load_with(Self::built_in_files(version), Looks::ReadWhenDrawn);
            Arc::new(rules.unwrap_or_else(|error| panic!("assets/rules/{version}/{error}")))
        }))
    }

    /// The files of a built-in ruleset, as [`Self::load`] takes them.
    pub fn built_in_files(version: RulesVersion) -> Vec<(&'static str, &'static str)> {
        versions().get(&version).map(|rules| rules.files.clone()).unwrap_or_default()
    }

    /// Rules 1. Stored data that names no rules was made under these.
    pub fn classic() -> &'static Arc<Self> {
        Self::built_in(RulesVersion::CLASSIC).expect("rules 1 is never removed")
    }

    /// What a new fight is played by.
    pub fn newest() -> &'static Arc<Self> {
        Self::built_in(Self::newest_version()).expect("it is one of the built-in versions")
    }

    /// This is known without loading those rules.
    pub fn newest_version() -> RulesVersion {
        Self::built_in_versions().next_back().expect("rules 1 is never removed")
    }

    /// What a new fight can be played by: Standard, and Classic. The versions between are kept for what was stored.
    pub fn offered_versions() -> [RulesVersion; 2] {
        [Self::newest_version(), RulesVersion::CLASSIC]
    }

    /// Whether somebody could fight as this one under some version of the rules.
    pub fn can_be_picked(id: Id) -> bool {
        let mut newest_first = Self::built_in_versions().rev().filter_map(Self::built_in);
        id.is_pack() || newest_first.any(|rules| rules.hero(&id).is_ok())
    }

    /// The built-in ruleset that a match's terms or a replay name.
    pub fn named(id: RulesId) -> Result<&'static Arc<Self>, UnknownRules> {
        Self::built_in(id.version).filter(|rules| rules.id == id).ok_or(UnknownRules(id))
    }
}
