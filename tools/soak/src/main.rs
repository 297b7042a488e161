//! `clash-soak`: the matches of `cargo xtask soak`.

mod network;
mod peer;
mod script;
mod server;
#[cfg(test)]
mod tests;

use std::{fs, ops::Range, path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::Parser;
use clash_shared::replay::Replay;
use rayon::prelude::*;

use network::{Network, Totals};
use script::Script;

/// One match in this many leaves its replay.
const REPLAY_SHARE: usize = 10;

/// Plays seeded matches between two of the game's sessions under lag and loss, and fails if any tick on
/// either side differs from the same fight with no network.
#[derive(Parser)]
#[command(name = "clash-soak", version)]
struct Args {
    /// How many matches to play
    #[arg(long, default_value_t = 10_000)]
    matches: u32,
    /// The seed of the first of them
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Write the first tenth of them here: on each line a seed, a replay, and how that ends
    #[arg(long)]
    replays: Option<PathBuf>,
}

fn main() -> ExitCode {
    clash_cli::run(|args: Args| {
        let seeds = args.seed..args.seed.saturating_add(args.matches);
        let play =
            |seed| Network::new(Script::of(seed)).play().with_context(|| format!("seed {seed}"));
        let totals = seeds.clone().into_par_iter().map(play);
        let Totals { ticks, rollbacks, messages, lost_messages } =
            totals.try_reduce(Totals::default, |first, second| Ok(first.plus(second)))?;
        println!(
            "{} matches with no desync: {ticks} ticks, {rollbacks} rollbacks, and {lost_messages} of {messages} messages lost.",
            seeds.len()
        );
        match &args.replays {
            Some(path) => fs::write(path, replays(seeds)?).context(path.display().to_string()),
            None => Ok(()),
        }
    })
}

/// Every tenth seed would skip some pairings, so these are the first ones.
fn replays(seeds: Range<u32>) -> anyhow::Result<String> {
    let line = |seed| {
        let Script { setup, inputs, .. } = Script::of(seed);
        let replay = Replay::new(setup, Default::default(), inputs).to_text();
        Ok(format!("{seed}\t{replay}\t{}\n", clash_soak::ending_of(&replay)?))
    };
    let count = seeds.len().div_ceil(REPLAY_SHARE);
    seeds.into_par_iter().take(count).map(line).collect()
}
