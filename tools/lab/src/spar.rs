//! `clash-lab spar`: a player plays itself, and the match is saved as a replay.

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use clash_players::Entrant;
use clash_shared::{
    fight::{Event, EventKind, Fight, Setup},
    player,
    replay::{Replay, ReplayMetadata},
    room::MAX_ROUNDS_TO_WIN,
    units::TICKS_PER_SECOND,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::rules::{self, RulesFlag};

#[derive(clap::Args)]
#[command(after_help = clash_players::HELP)]
pub struct Args {
    /// Where to save the replay
    file: PathBuf,
    #[command(flatten)]
    rules: RulesFlag,
    /// Player 1's fighter [default: by the seed]
    #[arg(long)]
    p1: Option<String>,
    /// Player 2's fighter [default: by the seed]
    #[arg(long)]
    p2: Option<String>,
    /// Who plays both sides
    #[arg(long, value_name = "PLAYER", default_value = "hard")]
    cpu: String,
    /// Rounds needed to win
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_ROUNDS_TO_WIN)))]
    rounds: u8,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Play this many seeds, and keep the match that has the busiest second
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    busiest_of: u32,
}

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
struct Summary {
    seed: u32,
    ticks: u32,
    /// Where its busiest second begins.
    busiest_tick: u32,
    /// The tiers of that second's hits, added up.
    busiest_tiers: u32,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.or_newest()?;
    let first = rules::hero(&rules, "--p1", args.p1.as_deref())?;
    let second = rules::hero(&rules, "--p2", args.p2.as_deref())?;
    let player = Entrant::named("--cpu", &args.cpu)?;
    let play = |number| {
        let seed = args.seed.wrapping_add(number);
        let by_seed = |divisor: usize| rules::hero_number(&rules, seed as usize / divisor);
        let fighters =
            [first.unwrap_or(by_seed(1)), second.unwrap_or(by_seed(rules.heroes().len()))];
        let setup = Setup { rounds_to_win: args.rounds, ..Setup::versus(&rules, fighters, seed) };
        let mut seated = [0, 1].map(|side| player.seated(&setup, side));
        let mut hits = Vec::new();
        let (end, inputs) = player::play_out(&setup, &mut seated, |fight| {
            hits.extend(fight.latest_events().filter(|event| event.kind() == EventKind::Hit));
        });
        (summarise(&end, &hits), Replay::new(setup, ReplayMetadata::default(), inputs))
    };
    let (numbers, busyness) =
        (0..args.busiest_of, |(summary, _): &(Summary, _)| (summary.busiest_tiers, summary.seed));
    let busiest = if player.plays_one_at_a_time() {
        numbers.map(play).max_by_key(busyness)
    } else {
        numbers.into_par_iter().map(play).max_by_key(busyness)
    };
    player.check()?;
    let (summary, replay) = busiest.context("no match")?;
    crate::replay::save(&replay, &args.file)?;
    Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?)
}

fn summarise(end: &Fight, hits: &[Event]) -> Summary {
    let seconds = hits.iter().enumerate().map(|(side, first)| {
        let within =
            hits[side..].iter().take_while(|hit| hit.tick < first.tick + TICKS_PER_SECOND as u32);
        (within.map(|hit| hit.tier() as u32).sum(), first.tick)
    });
    let (busiest_tiers, busiest_tick) = seconds.max().unwrap_or_default();
    Summary { seed: end.seed(), ticks: end.tick(), busiest_tick, busiest_tiers }
}
