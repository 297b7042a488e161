//! The rulesets in `assets/rules/`, which every program carries.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, OnceLock},
};

use include_dir::{Dir, include_dir};

use super::{RulesId, RulesVersion, Ruleset};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/rules");

/// By version. Each is parsed only when it is first needed.
static LOADED: LazyLock<BTreeMap<RulesVersion, OnceLock<Arc<Ruleset>>>> = LazyLock::new(|| {
    let versions = FOLDERS.dirs().filter_map(|folder| folder.path().to_str()?.parse().ok());
    versions.map(|version| (RulesVersion(version), OnceLock::new())).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} are not built into this version of the game")]
pub struct UnknownRules(pub RulesId);

impl Ruleset {
    /// Oldest first.
    pub fn built_in_versions() -> impl DoubleEndedIterator<Item = RulesVersion> {
        LOADED.keys().copied()
    }

    pub fn built_in(version: RulesVersion) -> Option<&'static Arc<Self>> {
        Some(LOADED.get(&version)?.get_or_init(|| {
            let rules = Self::load(Self::built_in_files(version));
            Arc::new(rules.unwrap_or_else(|error| panic!("assets/rules/{version}/{error}")))
        }))
    }

    /// The files of a built-in ruleset, as [`Self::load`] takes them.
    pub fn built_in_files(version: RulesVersion) -> Vec<(&'static str, &'static str)> {
        let (mut files, root) = (Vec::new(), format!("{version}/"));
        let mut folders = Vec::from_iter(FOLDERS.get_dir(&root));
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().filter_map(|file| {
                Some((file.path().to_str()?.strip_prefix(&root)?, file.contents_utf8()?))
            }));
        }
        files.retain(|(path, _)| super::is_rules_file(path));
        files
    }

    /// Rules 1. Stored data that names no rules was made under these.
    pub fn classic() -> &'static Arc<Self> {
        Self::built_in(RulesVersion::CLASSIC).expect("rules 1 is never removed")
    }

    /// What a new fight is played by.
    pub fn newest() -> &'static Arc<Self> {
        Self::built_in(Self::newest_version()).expect("it is one of the built-in versions")
    }

    /// This is known without loading those rules, which takes a browser a tenth of a second.
    pub fn newest_version() -> RulesVersion {
        Self::built_in_versions().next_back().expect("rules 1 is never removed")
    }

    /// The built-in ruleset that a match's terms or a replay name.
    pub fn named(id: RulesId) -> Result<&'static Arc<Self>, UnknownRules> {
        Self::built_in(id.version).filter(|rules| rules.id == id).ok_or(UnknownRules(id))
    }
}
