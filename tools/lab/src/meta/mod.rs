//! `clash-lab meta`: what the game is like when one player plays itself, with the error of every figure.

mod oddities;
mod report;
mod roof;
mod tally;
mod text;

use std::{io::Write, path::PathBuf, sync::Mutex};

use clash_players::Entrant;
use clash_shared::ruleset::{FighterIndex, Ruleset};

use crate::{
    duel::{self, Series},
    rules::RulesFlag,
};
use oddities::Oddities;
use report::Report;
use tally::{Groups, Watcher};

#[derive(clap::Args)]
#[command(after_help = clash_players::HELP)]
pub struct Args {
    /// Who plays both sides
    player: String,
    #[command(flatten)]
    rules: RulesFlag,
    /// Matches in each pairing
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// Rooftop runs for Hard and for each repeated string; 0 leaves the roof out [default: a twentieth of the matches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=10_000))]
    runs: Option<u32>,
    /// Another seed plays other matches
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Where to save the replay of each oddity
    #[arg(long, value_name = "DIR", default_value = "findings")]
    replays: PathBuf,
    /// Print a JSON object instead of tables
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (rules, player) = (args.rules.or_newest()?, Entrant::named("PLAYER", &args.player)?);
    let (pairings, oddities) = (pairings(&rules), Oddities::in_folder(&args.replays)?);
    let found = Mutex::new((Groups::default(), oddities));
    let progress = duel::progress_bar(pairings.len() as u64 * u64::from(args.matches));
    for (pairing, seed) in pairings.iter().zip(0..) {
        // Each pairing has seeds of its own, or their luck would go together.
        let seed = args.seed.wrapping_mul(pairings.len() as u32).wrapping_add(seed);
        let series = Series { rules: &rules, entrants: [&player; 2], pairings: &[*pairing], seed };
        series.map(args.matches, |number| {
            let mut watcher = Watcher::new(&rules);
            let played = series.play(number, |fight| watcher.watch(fight))?;
            let (groups, oddities) = &mut *found.lock().expect("counting does not panic");
            oddities.consider((seed, number), &played, &watcher.hits);
            groups.add(number, watcher.into_tally(*pairing, &played));
            progress.inc(1);
            Ok(())
        })?;
    }
    drop(progress);
    let (groups, oddities) = found.into_inner().expect("counting does not panic");
    let roof = roof::measure(&rules, args.runs.unwrap_or(args.matches.div_ceil(20)), args.seed);
    let report = Report::of(&rules, &pairings, args.matches, &groups, roof, oddities.save()?);
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    Ok(text::print(&report, out)?)
}

/// Every two heroes once, and then each against itself.
fn pairings(rules: &Ruleset) -> Vec<[FighterIndex; 2]> {
    let mut pairings = duel::all_pairings(rules);
    pairings.retain(|[first, second]| first <= second);
    pairings.sort_by_key(|&[first, second]| (first == second, first, second));
    pairings
}
