//! Which files a ruleset's folder holds.

use std::collections::{BTreeMap, BTreeSet};

use super::{BadRules, Source};
use crate::ruleset::Id;

pub const MAX_FILE_BYTES: usize = 128 * 1024;
/// In each of [`HEROES`], [`ENEMIES`] and [`BOSSES`]. Packs are counted apart, so that they fit beside any roster.
const MAX_FIGHTERS: usize = 32;

pub const HEROES: &str = "fighters";
pub const ENEMIES: &str = "enemies";
pub const BOSSES: &str = "bosses";
const TOP_FILES: [&str; 4] = ["rules.toml", "tuning.toml", "rooftop.toml", "poses.toml"];
pub const FIGHTER_FILES: [&str; 3] = ["fighter.toml", "look.toml", "tactics.toml"];

/// Whether a file in a ruleset's folder is meant for the game. Notes, pictures and the hidden files
/// that editors and file managers leave are not.
pub fn is_rules_file(path: &str) -> bool {
    path.to_lowercase().ends_with(".toml") && !path.split('/').any(|name| name.starts_with('.'))
}

/// Whether the tick reads the file at this path. Only those go into a ruleset's hash, so a released
/// fighter's look, CPU and trials can still be improved.
pub fn affects_play(path: &str) -> bool {
    matches!(path, "rules.toml" | "tuning.toml" | "rooftop.toml") || path.ends_with("/fighter.toml")
}

pub struct Folder<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Folder<'a> {
    /// A file that would never be read is refused, because it is likely to be misnamed.
    pub fn new(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, BadRules> {
        let folder = Self(files.into_iter().collect());
        for Source { path, text } in folder.sources() {
            let is_known = match path.split('/').collect::<Vec<_>>()[..] {
                [name] => TOP_FILES.contains(&name),
                [HEROES | ENEMIES | BOSSES, _, name] => FIGHTER_FILES.contains(&name),
                _ => false,
            };
            if !is_known {
                let [top, fighters] = [TOP_FILES.join(", "), FIGHTER_FILES.join(", ")];
                let cause = format!(
                    "a ruleset has only {top}, and in {HEROES}/ID/, {ENEMIES}/ID/ or {BOSSES}/ID/, {fighters}"
                );
                return Err(BadRules::of_file(path, cause));
            }
            if text.len() > MAX_FILE_BYTES {
                let cause = format!("a file is at most {} KiB", MAX_FILE_BYTES / 1024);
                return Err(BadRules::of_file(path, cause));
            }
        }
        Ok(folder)
    }

    /// In the order of their paths.
    pub fn sources(&self) -> impl Iterator<Item = Source<'a>> {
        self.0.iter().map(|(&path, &text)| Source { path, text })
    }

    pub fn optional(&self, path: &str) -> Option<Source<'a>> {
        self.0.get_key_value(path).map(|(&path, &text)| Source { path, text })
    }

    pub fn required(&self, path: &str) -> Result<Source<'a>, BadRules> {
        self.optional(path).ok_or_else(|| BadRules::of_file(path, "this file is missing"))
    }

    /// The folders in one group. Only [`BOSSES`] may have none.
    pub fn fighter_ids(&self, group: &str) -> Result<Vec<Id>, BadRules> {
        let name_in = |path: &'a str| path.strip_prefix(group)?.split('/').nth(1);
        let names: BTreeSet<_> = self.0.keys().filter_map(|path| name_in(path)).collect();
        let packs = names.iter().filter(|name| name.starts_with(Id::PACK_PREFIX)).count();
        let count = packs.max(names.len() - packs);
        if count > MAX_FIGHTERS || count == 0 && group != BOSSES {
            let cause = format!("expected 1 to {MAX_FIGHTERS} folders, found {count}");
            return Err(BadRules::of_file(group, cause));
        }
        let parse = |name: &str| {
            name.parse().map_err(|error| {
                let cause = format!("a folder's name is its fighter's id, and {error}");
                BadRules::of_file(&format!("{group}/{name}"), cause)
            })
        };
        names.into_iter().map(parse).collect()
    }
}
