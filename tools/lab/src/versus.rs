//! `clash-lab versus` and `clash-lab gauntlet`: how often one player beats another, or each of the scripts.

use std::{io::Write, path::PathBuf};

use anyhow::ensure;
use clash_learn::Script;
use clash_players::Entrant;
use clash_shared::ruleset::Pack;
use serde::Serialize;

use crate::{
    duel::{self, Series, Standing},
    rules::RulesFlag,
};

#[derive(clap::Args)]
#[command(after_help = clash_players::HELP)]
pub struct Args {
    /// The player whose wins are counted
    #[arg(value_name = "PLAYER")]
    first: String,
    /// Its opponent
    #[arg(value_name = "OPPONENT")]
    second: String,
    /// Both play this pack in every match. Given again, the packs take turns
    #[arg(long, value_name = "PACK")]
    pack: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(after_help = clash_players::HELP)]
pub struct GauntletArgs {
    /// The player whose wins are counted
    player: String,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    rules: RulesFlag,
    /// Matches against each opponent
    #[arg(long, value_name = "N", default_value_t = 360, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// Another seed plays other matches
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    opponent: String,
    #[serde(flatten)]
    standing: Standing,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let Common { matches, seed, json, .. } = args.common;
    let most = 2 * Pack::MAX_KEPT;
    ensure!(args.pack.len() <= most, "--pack can be given at most {most} times");
    let packs = args.pack.iter().map(|path| clash_pack_files::read(path));
    let packs: Vec<_> = packs.collect::<Result<_, _>>()?;
    let rules = args.common.rules.or_newest()?;
    for pack in &packs {
        ensure!(pack.fits(&rules), "{} cannot be played under these rules", pack.name());
    }
    let rules = rules.with_packs(packs.clone());
    let pairings = if packs.is_empty() {
        duel::all_pairings(&rules)
    } else {
        let mirror = |pack: &clash_shared::ruleset::Pack| Ok([rules.hero(&pack.id())?.index; 2]);
        packs.iter().map(mirror).collect::<anyhow::Result<_>>()?
    };
    let (first, second) =
        (Entrant::named("PLAYER", &args.first)?, Entrant::named("OPPONENT", &args.second)?);
    let series = Series { rules: &rules, entrants: [&first, &second], pairings: &pairings, seed };
    let standing = series.standing(matches, &duel::progress_bar(matches.into()))?;
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&standing)?)?);
    }
    let Standing { wins, draws, losses, win_percent, win_percent_error, .. } = standing;
    let (first, second) = (&args.first, &args.second);
    writeln!(out, "{first} wins {win_percent:.1}% ± {win_percent_error:.1} against {second}")?;
    Ok(writeln!(
        out,
        "{wins} won, {draws} drawn and {losses} lost, in {:.1} s on average; {} timed out",
        standing.mean_seconds, standing.timeouts
    )?)
}

pub fn gauntlet(args: &GauntletArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let Common { matches, seed, json, .. } = args.common;
    let (rules, player) = (args.common.rules.or_newest()?, Entrant::named("PLAYER", &args.player)?);
    let (scripts, pairings) = (Script::all(&rules), duel::all_pairings(&rules));
    let progress = duel::progress_bar(scripts.len() as u64 * u64::from(matches));
    let play = |script| {
        let entrants = [&player, &Entrant::Script(script)];
        let series = Series { rules: &rules, entrants, pairings: &pairings, seed };
        Ok(Row {
            opponent: format!("script:{script}"),
            standing: series.standing(matches, &progress)?,
        })
    };
    let mut rows: Vec<_> = scripts.into_iter().map(play).collect::<anyhow::Result<_>>()?;
    drop(progress);
    rows.sort_by(|first, second| {
        first.standing.win_percent.total_cmp(&second.standing.win_percent)
    });
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&rows)?)?);
    }
    writeln!(out, "{:<34}{:>14}  seconds  time-outs", "against, worst first", "wins")?;
    for Row { opponent, standing } in rows {
        let Standing { win_percent, win_percent_error, mean_seconds, timeouts, .. } = standing;
        writeln!(
            out,
            "{opponent:<34}{win_percent:>6.1}% ± {win_percent_error:>4.1}{mean_seconds:>9.1}{timeouts:>11}"
        )?;
    }
    Ok(writeln!(out, "{matches} matches against each")?)
}
