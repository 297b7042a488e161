//! `clash-corpus`: records the cases that a corpus lacks, and the witness of each change to the rules.

mod drill;
mod goal_search;
mod players;
mod witness_search;

use std::{fs, path::PathBuf, process::ExitCode};

use anyhow::{Context, ensure};
use clap::Parser;
use clash_corpus::{mutation, witnesses};
use clash_shared::ruleset::{RulesVersion, Ruleset};

use witness_search::find_witnesses;

/// Adds cases to a corpus until it plays every move in every way, and fails for every number in the
/// rules that is changed by 1. It never alters a case. It prints what it found no fight for.
#[derive(Parser)]
#[command(name = "clash-corpus", version)]
struct Args {
    /// The version of the built-in rules
    rules: u16,
    /// The corpus, which may be an empty file; its .witnesses and .equivalent files are beside it
    file: PathBuf,
    /// How many seeded fights to try for each move
    #[arg(long, default_value_t = 2000)]
    fights: u64,
    /// The seed of the first of them
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> ExitCode {
    clash_cli::run(|args: Args| {
        let rules =
            Ruleset::built_in(RulesVersion(args.rules)).context("those rules are not built in")?;
        let name = || args.file.display().to_string();
        let mut corpus = clash_corpus::parse(&fs::read_to_string(&args.file).with_context(name)?)?;
        corpus.iter().try_for_each(|case| case.check(rules))?;
        let seeds = args.seed..args.seed.saturating_add(args.fights);
        let equivalent =
            fs::read_to_string(args.file.with_extension("equivalent")).unwrap_or_default();
        let equivalent = clash_corpus::listed(&equivalent);
        for goal in goal_search::meet_goals(rules, &equivalent, &seeds, &mut corpus)? {
            println!("{}", goal.describe(rules));
        }

        let mutants = mutation::mutants(&Ruleset::built_in_files(rules.id.version));
        let witness_file = args.file.with_extension("witnesses");
        let mut witnesses = match witness_file.exists() {
            true => witnesses::parse(&fs::read_to_string(&witness_file)?)?,
            false => vec![None; mutants.len()],
        };
        ensure!(witnesses.len() == mutants.len(), "{} is of other rules", witness_file.display());
        for mutant in
            find_witnesses(rules, &mutants, &equivalent, &seeds, &mut corpus, &mut witnesses)?
        {
            println!("{mutant}");
        }
        fs::write(&args.file, clash_corpus::write(&corpus)?).with_context(name)?;
        Ok(fs::write(witness_file, witnesses::write(&mutants, &witnesses))?)
    })
}
