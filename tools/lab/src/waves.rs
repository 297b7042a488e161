//! `clash-lab waves`: Rooftop played by the CPU, or by one-note scripts.

use std::{io::Write, path::PathBuf, sync::Arc};

use anyhow::ensure;
use clap::value_parser;
use clash_learn::Script;
use clash_players::Entrant;
use clash_shared::{
    cpu::Level,
    fight::{EventKind, Fight, Outcome, Rank, Run, Setup, Tier},
    input_log::InputLog,
    player,
    replay::{Replay, ReplayMetadata},
    ruleset::{Id, Ruleset},
    units::TICKS_PER_SECOND,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::rules::{self, RulesFlag};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Stop once this wave is cleared
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    until_wave: Option<u16>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    from_wave: u16,
    /// The hero [default: by the seed]
    #[arg(long)]
    fighter: Option<String>,
    /// A second hero
    #[arg(long, value_name = "FIGHTER")]
    partner: Option<String>,
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    cpu: Level,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE", conflicts_with = "seeds")]
    save: Option<PathBuf>,
    /// Play this many seeds with each level and each repeated attack, and print where they end
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    seeds: Option<u32>,
    /// With --seeds, only the players whose name contains this
    #[arg(long, value_name = "TEXT", requires = "seeds")]
    only: Option<String>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

/// Scripts are written against this and the next two: only ever add to them.
#[derive(Serialize)]
pub struct RunReport {
    seed: u32,
    fighter: Id,
    /// The one that it ended in.
    pub wave: u16,
    survived: bool,
    ticks: u32,
    score: u32,
    rank: Rank,
    lethal_hits_per_minute: f64,
    /// Among all the hits that landed.
    lethal_percent: f64,
    pub waves: Vec<WaveReport>,
}

#[derive(Default, Serialize)]
pub struct WaveReport {
    wave: u16,
    ticks: u32,
    enemies: u16,
    pub hits: u32,
    pub lethal_hits: u32,
    /// How often an enemy blocked what it had seen repeated.
    reads: u32,
    damage_taken: i32,
    hp: Vec<i32>,
}

#[derive(Serialize)]
struct CurveReport {
    player: String,
    /// The waves that runs ended in: the lowest, the quartiles and the highest.
    waves: [u16; 5],
    median_rank: Rank,
    best_rank: Rank,
    lethal_hits_per_minute: f64,
    lethal_percent: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.or_newest()?;
    let setup_for = setups(args, &rules)?;
    if let Some(seeds) = args.seeds {
        let curve = curve(args, &rules, setup_for, seeds);
        ensure!(!curve.is_empty(), "no player's name contains the text of --only");
        return print_curve(&curve, args.json, out);
    }
    let setup = setup_for(args.seed);
    let fighter = &rules[setup.fighters[0]];
    let (report, inputs) = play(&setup, &Entrant::Cpu(args.cpu.into()));
    if let Some(file) = &args.save {
        let replay = Replay::new(setup, ReplayMetadata::default(), inputs);
        crate::replay::save(&replay, file)?;
    }
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    writeln!(out, "wave  seconds  enemies  hits  lethal  reads  damage taken  hp")?;
    for wave in &report.waves {
        let WaveReport { wave, ticks, enemies, hits, lethal_hits, reads, damage_taken, hp } = wave;
        let seconds = minutes(*ticks) * 60.0;
        writeln!(
            out,
            "{wave:>4}{seconds:>9.1}{enemies:>9}{hits:>6}{lethal_hits:>8}{reads:>7}{damage_taken:>14}  {hp:?}"
        )?;
    }
    let RunReport { wave, score, rank, lethal_hits_per_minute, .. } = report;
    let fate = if report.survived { "survived" } else { "fell in" };
    Ok(writeln!(
        out,
        "The {fighter} {fate} wave {wave}: score {score}, rank {rank}, {lethal_hits_per_minute:.1} lethal hits a minute"
    )?)
}

/// Gives the setup for any seed, which also picks the hero if no flag does.
fn setups(args: &Args, rules: &Arc<Ruleset>) -> anyhow::Result<impl Fn(u32) -> Setup + Sync> {
    let fighter = rules::hero(rules, "--fighter", args.fighter.as_deref())?;
    let partner = rules::hero(rules, "--partner", args.partner.as_deref())?;
    let last_wave = args.until_wave.map(|wave| wave.max(args.from_wave));
    let run = Run { has_partner: partner.is_some(), first_wave: args.from_wave, last_wave };
    Ok(move |seed: u32| {
        let fighter = fighter.unwrap_or(rules::hero_number(rules, seed as usize));
        Setup::rooftop(rules, [fighter, partner.unwrap_or(fighter)], seed, run)
    })
}

fn minutes(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(60 * TICKS_PER_SECOND)
}

/// It stops at an hour, which is all that a replay holds.
pub fn play(setup: &Setup, player: &Entrant) -> (RunReport, InputLog) {
    let (rules, mut waves) = (&*setup.rules, Vec::new());
    let mut heroes: Vec<_> = (0..setup.players()).map(|side| player.seated(setup, side)).collect();
    let (fight, log) =
        player::play_out(setup, &mut heroes, |fight| tally(rules, &mut waves, fight));
    let roof = fight.roof().expect("it was set up as a run");
    let total = |count: fn(&WaveReport) -> u32| f64::from(waves.iter().map(count).sum::<u32>());
    let report = RunReport {
        seed: setup.seed,
        fighter: rules[setup.fighters[0]].id,
        wave: roof.wave().0,
        survived: fight.result() != Some(Outcome::P2),
        ticks: fight.tick(),
        score: roof.score,
        rank: roof.overall_rank(rules),
        lethal_hits_per_minute: total(|wave| wave.lethal_hits) / minutes(fight.tick()),
        lethal_percent: 100.0 * total(|wave| wave.lethal_hits) / total(|wave| wave.hits).max(1.0),
        waves,
    };
    (report, log)
}

fn tally(rules: &Ruleset, waves: &mut Vec<WaveReport>, fight: &Fight) {
    let Some(wave) = fight.roof().map(|roof| roof.wave()) else { return };
    if waves.last().is_none_or(|last| last.wave != wave.0) {
        let enemies = wave.enemies(rules, fight.players());
        waves.push(WaveReport { wave: wave.0, enemies, ..Default::default() });
    }
    let Some(report) = waves.last_mut() else { return };
    report.ticks += 1;
    report.hp.clear();
    report.hp.extend(fight.heroes().iter().map(|hero| hero.hp));
    for event in fight.latest_events() {
        report.reads += u32::from(event.kind() == EventKind::Read);
        if event.kind() == EventKind::Hit {
            report.hits += 1;
            report.lethal_hits += u32::from(event.tier() == Tier::Lethal);
            report.damage_taken +=
                if event.target() < fight.players() { event.damage.into() } else { 0 };
        }
    }
}

fn curve(
    args: &Args,
    rules: &Ruleset,
    setup_for: impl Fn(u32) -> Setup + Sync,
    seeds: u32,
) -> Vec<CurveReport> {
    use Script::{Block, BlockLow, Charge, Repeat};
    let repeated = Script::all(rules).into_iter().filter(|script| {
        matches!(script, Repeat(_) | Charge(_) | Script::String(_) | Block | BlockLow)
    });
    let levels = Level::ALL.map(|level| (format!("{level} CPU"), Entrant::Cpu(level.into())));
    let scripts = repeated.map(|script| (script.description(), Entrant::Script(script)));
    let wanted = args.only.as_deref().unwrap_or_default().to_lowercase();
    let summarise = |(name, player): (String, Entrant)| {
        let play_seed = |number| play(&setup_for(args.seed.wrapping_add(number)), &player).0;
        let runs: Vec<_> = (0..seeds).into_par_iter().map(play_seed).collect();
        let (mut waves, mut ranks): (Vec<_>, Vec<_>) =
            runs.iter().map(|run| (run.wave, run.rank)).unzip();
        waves.sort_unstable();
        ranks.sort_unstable();
        let mean =
            |figure: fn(&RunReport) -> f64| runs.iter().map(figure).sum::<f64>() / f64::from(seeds);
        CurveReport {
            player: name,
            waves: std::array::from_fn(|quartile| waves[(waves.len() - 1) * quartile / 4]),
            median_rank: ranks[ranks.len() / 2],
            best_rank: ranks[ranks.len() - 1],
            lethal_hits_per_minute: mean(|run| run.lethal_hits_per_minute),
            lethal_percent: mean(|run| run.lethal_percent),
        }
    };
    let players = levels.into_iter().chain(scripts);
    players.filter(|(name, _)| name.to_lowercase().contains(&wanted)).map(summarise).collect()
}

fn print_curve(curve: &[CurveReport], as_json: bool, out: &mut impl Write) -> anyhow::Result<()> {
    if as_json {
        return Ok(writeln!(out, "{}", serde_json::to_string(curve)?)?);
    }
    writeln!(
        out,
        "| Player | Median wave | Middle half | Range | Median rank | Best rank | Lethal hits a minute | Share of hits |"
    )?;
    writeln!(out, "|---|---|---|---|---|---|---|---|")?;
    for row in curve {
        let CurveReport { player, median_rank, best_rank, .. } = row;
        let CurveReport { lethal_hits_per_minute, lethal_percent, .. } = row;
        let [lowest, lower, median, upper, highest] = row.waves;
        writeln!(
            out,
            "| {player} | {median} | {lower}–{upper} | {lowest}–{highest} | {median_rank} | {best_rank} | {lethal_hits_per_minute:.1} | {lethal_percent:.0}% |"
        )?;
    }
    Ok(())
}
