//! `clash-corpus`: checks a corpus by mutation, and records the cases that it lacks.

mod players;
mod record;

use std::{fs, path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::Parser;
use clash_corpus::mutation::{self, Mutant};
use clash_shared::ruleset::Ruleset;
use rayon::prelude::*;

/// Adds cases to a corpus until it plays every move in every way, and fails for every number in the
/// rules that is changed by 1. It never alters a case. It prints the changes that it could not expose.
#[derive(Parser)]
#[command(name = "clash-corpus", version)]
struct Args {
    /// The version of the built-in rules
    rules: u16,
    /// The corpus, which may be an empty file
    file: PathBuf,
    /// How many seeded fights to try
    #[arg(long, default_value_t = 2000)]
    fights: u64,
    /// The seed of the first of them
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> ExitCode {
    clash_cli::run(|args: Args| {
        let rules = Ruleset::built_in(args.rules).context("those rules are not built in")?;
        let name = || args.file.display().to_string();
        let mut corpus = clash_corpus::parse(&fs::read_to_string(&args.file).with_context(name)?)?;
        corpus.iter().try_for_each(|case| case.check(rules))?;
        record::meet_goals(rules, &mut corpus)?;

        let files = Ruleset::built_in_files(args.rules);
        let survives = |mutant: &Mutant| mutant.survives(&files, &corpus);
        let survivors = mutation::mutants(&files).into_par_iter().filter(survives).collect();
        let seeds = args.seed..args.seed.saturating_add(args.fights);
        for survivor in record::expose_mutants(rules, survivors, seeds, &mut corpus)? {
            println!("{survivor}");
        }
        fs::write(&args.file, clash_corpus::write(&corpus)?).with_context(name)
    })
}
