//! `clash-lab balance`: win rates from whole matches, each decided by its seed alone.

mod pace;

use std::{io::Write, sync::Arc};

use clash_shared::{
    cpu::Level,
    ruleset::{Fighter, Ruleset},
    units::TICKS_PER_SECOND,
};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    duel::{self, Entrant},
    rules::RulesFlag,
    strategies::{Player, Strategy},
};
use pace::Pace;

/// The one group in which the first entrant is always player 1.
const SIDES: &str = "sides";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// Matches in each cell
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// Only the cells whose name contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Another seed plays other matches
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Print a JSON array instead of a table
    #[arg(long)]
    json: bool,
}

struct Cell {
    group: &'static str,
    name: String,
    entrants: [Entrant; 2],

    target_percent: [f64; 2],
}

#[derive(Serialize)]
struct Row {
    group: &'static str,
    name: String,
    matches: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    /// Of the first named. A draw is half a win between equals, and no win otherwise.
    win_percent: f64,
    target_percent: [f64; 2],
    on_target: bool,
    mean_seconds: f64,
    /// Between Hard CPUs.
    #[serde(flatten)]
    pace: Option<Pace>,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let wanted = args.only.as_deref().unwrap_or_default().to_lowercase();
    let rules = args.rules.or_newest()?;
    let mut cells = cells(&rules);
    cells.retain(|cell| format!("{} {}", cell.group, cell.name).to_lowercase().contains(&wanted));
    anyhow::ensure!(!cells.is_empty(), "no cell's name contains {wanted:?}");

    let progress = ProgressBar::new(cells.len() as u64 * u64::from(args.matches));
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")?);
    let rows: Vec<_> =
        cells.into_iter().map(|cell| cell.measure(&rules, args, &progress)).collect();
    progress.finish_and_clear();

    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?);
    }
    for group in rows.chunk_by(|first, second| first.group == second.group) {
        writeln!(out, "{:<46}  wins    target  seconds", group[0].group)?;
        for row in group {
            let Row { name, win_percent, target_percent: [least, most], .. } = row;
            let (target, seconds) = (format!("{least}-{most}%"), row.mean_seconds);
            let verdict = if row.on_target { "" } else { "  off target" };
            writeln!(out, "  {name:<44}{win_percent:>5.1}% {target:>9} {seconds:>8.1}{verdict}")?;
        }
    }
    for (name, pace) in rows.iter().filter_map(|row| Some((&row.name, row.pace.as_ref()?))) {
        writeln!(out, "{name}\n{pace}")?;
    }
    Ok(writeln!(out, "{} matches a cell", args.matches)?)
}

/// Every two heroes, once. Where one is the other's rival, the rival comes second.
fn pairings(rules: &Ruleset) -> impl Iterator<Item = [&Fighter; 2]> {
    let heroes = rules.heroes();
    heroes.iter().enumerate().flat_map(move |(position, first)| {
        heroes[position + 1..].iter().map(move |second| {
            if second.rival == first.index { [second, first] } else { [first, second] }
        })
    })
}

fn cells(rules: &Ruleset) -> Vec<Cell> {
    use Level::{Beginner, Easy, Hard, Normal};
    let cpu = |level| Entrant { player: Player::Cpu(level), fighter: None };
    let one_note = |plan| Entrant { player: Player::OneNote(plan), fighter: plan.fighter() };
    let mut cells = Vec::new();
    let mut add = |group, name, entrants, target_percent| {
        cells.push(Cell { group, name, entrants, target_percent });
    };
    for [first, second] in pairings(rules) {
        let entrants = [first, second].map(|fighter| Entrant::hard(Some(fighter.index)));
        add("pairings", format!("Hard {first} against Hard {second}"), entrants, [44.0, 56.0]);
    }
    add(SIDES, "player 1 against player 2, both Hard".into(), [cpu(Hard); 2], [46.0, 54.0]);
    for [better, worse] in [[Hard, Normal], [Normal, Easy], [Easy, Beginner]] {
        add("levels", format!("{better} against {worse}"), [better, worse].map(cpu), [75.0, 100.0]);
    }
    for strategy in Strategy::all(rules) {
        let name = format!("Hard against {}", strategy.name(rules));
        add("strategies", name, [cpu(Hard), one_note(strategy)], [85.0, 100.0]);
    }
    for (strategy, level, target) in [
        (Strategy::Mash, Easy, [25.0, 60.0]),
        (Strategy::WalkAndMash, Beginner, [70.0, 100.0]),
        (Strategy::Idle, Beginner, [0.0, 0.0]),
    ] {
        let name = format!("{} against {level}", strategy.name(rules));
        add("beginner", name, [one_note(strategy), cpu(level)], target);
    }
    cells
}

impl Cell {
    fn measure(self, rules: &Arc<Ruleset>, args: &Args, progress: &ProgressBar) -> Row {
        let play = |number| {
            progress.inc(1);
            duel::play(rules, self.entrants, self.group != SIDES, number, args.seed)
        };
        let played: Vec<_> = (0..args.matches).into_par_iter().map(play).collect();
        let count = |winner| played.iter().filter(|played| played.winner == winner).count() as u32;
        let (wins, draws, losses) = (count(Some(0)), count(None), count(Some(1)));

        let [least, most] = self.target_percent;
        let draw_worth = if least + most == 100.0 { 0.5 } else { 0.0 };
        let matches = f64::from(args.matches);
        let win_percent = 100.0 * (f64::from(wins) + f64::from(draws) * draw_worth) / matches;
        let ticks: f64 = played.iter().map(|played| f64::from(played.ticks)).sum();
        let is_hard = |entrant: &Entrant| matches!(entrant.player, Player::Cpu(Level::Hard));
        Row {
            pace: self.entrants.iter().all(is_hard).then(|| Pace::of(rules, &played)),
            group: self.group,
            name: self.name,
            matches: args.matches,
            wins,
            draws,
            losses,
            win_percent,
            target_percent: self.target_percent,
            on_target: (least..=most).contains(&win_percent),
            mean_seconds: ticks / matches / f64::from(TICKS_PER_SECOND),
        }
    }
}
