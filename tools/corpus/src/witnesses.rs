//! A change's witness is a case that fails with that change. With each witness written down, showing
//! that a change is caught takes one short fight and not a search.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use clash_shared::ruleset::Ruleset;

use crate::{Case, mutation::Mutant};

/// For each of [`crate::mutation::mutants`] in turn, the position in the corpus of a case that fails with it.
pub type Witnesses = Vec<Option<usize>>;

/// Stands for a change that has no witness.
const NONE: &str = "-";

/// Each line is a file's path, and then for each change to that file its witness's position, or `-`.
pub fn parse(text: &str) -> anyhow::Result<Witnesses> {
    let words = text.lines().flat_map(|line| line.split_whitespace().skip(1));
    words.map(|word| Ok(if word == NONE { None } else { Some(word.parse()?) })).collect()
}

pub fn write(mutants: &[Mutant], witnesses: &Witnesses) -> String {
    let pairs: Vec<_> = mutants.iter().zip(witnesses).collect();
    let mut text = String::new();
    for file in pairs.chunk_by(|(first, _), (second, _)| first.number.path == second.number.path) {
        let words = file.iter().map(|(_, case)| case.map_or(NONE.into(), |case| case.to_string()));
        text += &format!("{} {}\n", file[0].0.number.path, words.collect::<Vec<_>>().join(" "));
    }
    text
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The changed rules do not load, so the change could never go unnoticed.
    Refused,
    /// Its witness fails with it.
    Caught,
    /// The changed rules load, and it has no witness.
    Uncaught,
}

/// Checks changes against their witnesses. It loads only the fighters that each fight needs, because
/// loading them all would take longer than the fight does.
pub struct Checker {
    files: Vec<(&'static str, String)>,
    /// Rules do not load without a hero and an enemy, so the first of each fills in where a fight has none.
    heroes: Vec<String>,
    spare_enemy: String,
}

impl Checker {
    pub fn new(rules: &Ruleset) -> Self {
        let files = Ruleset::built_in_files(rules.id.version).into_iter();
        let needed = files.filter(|(path, _)| !path.ends_with("/tactics.toml"));
        // A `rival` line may name a fighter that is left out, so it is commented out. The `#` overwrites
        // a letter, because a mutant finds its number by byte offset.
        let files = needed.map(|(path, text)| (path, text.replace("\nrival =", "\n#ival =")));
        Self {
            files: files.collect(),
            heroes: rules.heroes().iter().map(|hero| hero.id.to_string()).collect(),
            spare_enemy: rules.enemies()[0].id.to_string(),
        }
    }

    /// Checks that every case passes with only its own fighters loaded. One that failed would seem to
    /// catch every change.
    pub fn check_unchanged(&self, corpus: &[Case]) -> anyhow::Result<()> {
        let mut loaded = BTreeMap::new();
        for case in corpus {
            let files = self.files_for(case);
            let paths: Vec<_> = files.iter().map(|&(path, _)| path).collect();
            if !loaded.contains_key(&paths) {
                loaded.insert(paths.clone(), Ruleset::load(files)?.into());
            }
            case.check(&loaded[&paths])?;
        }
        Ok(())
    }

    /// It is an error if the change has a witness that does not catch it.
    pub fn judge(&self, mutant: &Mutant, witness: Option<&Case>) -> anyhow::Result<Verdict> {
        let Some(case) = witness else {
            let files = self.files_with(mutant.fighter_id().as_slice(), false);
            let loads = mutant.rules(&files).is_some();
            return Ok(if loads { Verdict::Uncaught } else { Verdict::Refused });
        };
        let files = self.files_for(case);
        let rules = mutant.rules(&files).with_context(|| format!("{mutant} does not load"))?;
        ensure!(case.first_difference(&rules)?.is_some(), "{} passes with {mutant}", case.name);
        Ok(Verdict::Caught)
    }

    fn files_for(&self, case: &Case) -> Vec<(&'static str, &str)> {
        let fighters = case.start.fighters.each_ref().map(String::as_str);
        self.files_with(&fighters, case.start.run.is_some())
    }

    /// The files that belong to no fighter, those of `fighters`, and for the roof those of every enemy.
    fn files_with(&self, fighters: &[&str], is_rooftop: bool) -> Vec<(&'static str, &str)> {
        let has_hero = self.heroes.iter().any(|hero| fighters.contains(&hero.as_str()));
        let is_spare = |id: &str| id == self.spare_enemy || !has_hero && id == self.heroes[0];
        let is_needed = |path: &str| match path.split('/').nth(1) {
            Some(id) if fighters.contains(&id) || is_spare(id) => true,
            Some(_) => is_rooftop && path.starts_with("enemies/"),
            None => true,
        };
        let needed = self.files.iter().filter(|(path, _)| is_needed(path));
        needed.map(|(path, text)| (*path, &**text)).collect()
    }
}
