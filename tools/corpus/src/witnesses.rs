//! Which case catches each change to the rules. With that written down, showing that a change is caught
//! takes one short fight and not a search.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use clash_shared::ruleset::Ruleset;

use crate::{Case, mutation::Mutant};

/// For each of [`crate::mutation::mutants`] in turn, the position in the corpus of a case that fails with it.
pub type Witnesses = Vec<Option<usize>>;

/// Stands for a change that has no witness.
const NONE: &str = "-";

/// Each line is a file's path, and then a word for each change to that file.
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

/// A version's files, from which to load only the fighters that a fight needs. Reading all the rest
/// would take longer than the fight does.
pub struct Casting {
    files: Vec<(&'static str, String)>,
    /// Rules must have a hero and an enemy, even where a fight has no use for them.
    stand_ins: [String; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The changed rules do not load, so the change could never go unnoticed.
    Refused,
    Caught,
    Uncaught,
}

impl Casting {
    pub fn of(rules: &Ruleset) -> Self {
        let files = Ruleset::built_in_files(rules.id.version).into_iter();
        let needed = files.filter(|(path, _)| !path.ends_with("/tactics.toml"));
        // A rival may be left out, so that line becomes a comment. It keeps its length, and so every
        // number keeps its place.
        let files = needed.map(|(path, text)| (path, text.replace("\nrival =", "\n#ival =")));
        let stand_ins = [rules.heroes(), rules.enemies()].map(|group| group[0].id.to_string());
        Self { files: files.collect(), stand_ins }
    }

    /// Checks that leaving fighters out fails no case by itself, or every change would seem to be caught.
    pub fn check(&self, corpus: &[Case]) -> anyhow::Result<()> {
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

    pub fn judge(&self, mutant: &Mutant, witness: Option<&Case>) -> anyhow::Result<Verdict> {
        let Some(case) = witness else {
            let ids = [mutant.fighter_id().unwrap_or_default(), &self.stand_ins[0]];
            let loads = mutant.rules(&self.files_of(ids, false)).is_some();
            return Ok(if loads { Verdict::Uncaught } else { Verdict::Refused });
        };
        let files = self.files_for(case);
        let rules = mutant.rules(&files).with_context(|| format!("{mutant} does not load"))?;
        ensure!(case.first_difference(&rules)?.is_some(), "{} passes with {mutant}", case.name);
        Ok(Verdict::Caught)
    }

    fn files_for(&self, case: &Case) -> Vec<(&'static str, &str)> {
        self.files_of(case.start.fighters.each_ref().map(String::as_str), case.start.run.is_some())
    }

    fn files_of(&self, ids: [&str; 2], has_crowd: bool) -> Vec<(&'static str, &str)> {
        let is_needed = |path: &str| match path.split('/').nth(1) {
            Some(id) if ids.contains(&id) || id == self.stand_ins[1] => true,
            Some(_) => has_crowd && path.starts_with("enemies/"),
            None => true,
        };
        let needed = self.files.iter().filter(|(path, _)| is_needed(path));
        needed.map(|(path, text)| (*path, &**text)).collect()
    }
}
