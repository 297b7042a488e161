//! `--rules`: which ruleset a command plays by, and its fighters as flags name them.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use anyhow::{Context, ensure};
use clash_cli::InvalidValue;
use clash_learn::RulesFiles;
use clash_shared::{
    ruleset::{FighterIndex, MAX_FILE_BYTES, RulesVersion, Ruleset, is_rules_file},
    unicode,
};
use walkdir::WalkDir;

/// Far more than a ruleset has. It stops the search of a folder that was named by mistake.
const MAX_ENTRIES: usize = 2000;

#[derive(clap::Args)]
pub struct RulesFlag {
    /// A version of the built-in rules, or a folder like assets/rules/1 [default: the newest]
    #[arg(long, value_name = "VERSION|DIR")]
    rules: Option<String>,
}

impl RulesFlag {
    pub fn or_newest(&self) -> anyhow::Result<Arc<Ruleset>> {
        self.rules.as_deref().map_or_else(|| Ok(Ruleset::newest().clone()), load)
    }

    /// The files that [`Self::or_newest`] loads.
    pub fn files(&self) -> anyhow::Result<RulesFiles> {
        match self.rules.as_deref() {
            Some(flag) if !is_version(flag) => read_files(Path::new(flag)).map(RulesFiles),
            _ => Ok(RulesFiles::built_in(self.or_newest()?.id.version)),
        }
    }
}

/// Digits alone are a version, so a folder of that name is written as `./1`.
fn is_version(flag: &str) -> bool {
    flag.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn load(flag: &str) -> anyhow::Result<Arc<Ruleset>> {
    if !is_version(flag) {
        return read_folder(Path::new(flag)).map(Arc::new);
    }
    let built_in = flag.parse().ok().map(RulesVersion).and_then(Ruleset::built_in).cloned();
    let versions: Vec<_> =
        Ruleset::built_in_versions().map(|version| version.to_string()).collect();
    let cause = format!("give a folder, or a built-in version: {}", versions.join(", "));
    Ok(built_in.ok_or_else(|| InvalidValue::new("--rules", flag, cause))?)
}

fn read_files(folder: &Path) -> anyhow::Result<Vec<(String, String)>> {
    let shown = folder.display();
    ensure!(folder.join("rules.toml").exists(), "{shown} is not a folder with a rules.toml");
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).max_depth(3).follow_links(true);
    for (count, entry) in entries.into_iter().enumerate() {
        ensure!(count < MAX_ENTRIES, "{shown} holds more than {MAX_ENTRIES} files");
        let entry = entry?;
        let names: Vec<_> =
            entry.path().strip_prefix(folder)?.iter().map(|name| name.to_string_lossy()).collect();
        let name = names.join("/");
        if entry.file_type().is_file() && is_rules_file(&name) {
            let text =
                read_text(entry.path()).with_context(|| entry.path().display().to_string())?;
            files.push((name, text));
        }
    }
    Ok(files)
}

fn read_folder(folder: &Path) -> anyhow::Result<Ruleset> {
    let files = read_files(folder)?;
    let loaded = Ruleset::load(files.iter().map(|(name, text)| (&**name, &**text)));
    Ok(loaded.map_err(|mut error| {
        error.file = folder.join(&error.file).display().to_string();
        error
    })?)
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "a file is at most {} KiB", MAX_FILE_BYTES >> 10);
    Ok(unicode::decode(&bytes)?)
}

/// The hero that a flag such as `--p1` names, if it was given.
pub fn hero(rules: &Ruleset, flag: &str, id: Option<&str>) -> anyhow::Result<Option<FighterIndex>> {
    let find = |id| rules.hero(id).map_err(|error| InvalidValue::new(flag, id, error));
    Ok(id.map(find).transpose()?.map(|hero| hero.index))
}

/// The heroes in turn, for picking by a seed.
pub fn hero_number(rules: &Ruleset, number: usize) -> FighterIndex {
    rules.heroes()[number % rules.heroes().len()].index
}
