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
    /// Otherwise the first entrant is always player 1.
    swaps_sides: bool,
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
        for Row {
            name, win_percent, target_percent: [least, most], on_target, mean_seconds, ..
        } in group
        {
            let (target, verdict) =
                (format!("{least}-{most}%"), if *on_target { "" } else { "  off target" });
            writeln!(
                out,
                "  {name:<44}{win_percent:>5.1}% {target:>9} {mean_seconds:>8.1}{verdict}"
            )?;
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
    let cpu = |level, fighter| Entrant { player: Player::Cpu(level), fighter };
    let one_note = |strategy: Strategy| Entrant {
        player: Player::OneNote(strategy),
        fighter: strategy.fighter(),
    };
    let cell = |group, name, entrants, target_percent| Cell {
        group,
        name,
        entrants,
        swaps_sides: true,
        target_percent,
    };
    let (hard, even) = (cpu(Level::Hard, None), [44.0, 56.0]);

    let pairings = pairings(rules).map(|[first, second]| {
        let entrants = [first, second].map(|fighter| cpu(Level::Hard, Some(fighter.index)));
        cell("pairings", format!("Hard {first} against Hard {second}"), entrants, even)
    });
    let sides = Cell {
        swaps_sides: false,
        ..cell("sides", "player 1 against player 2, both Hard".into(), [hard; 2], [46.0, 54.0])
    };
    let levels = [
        [Level::Hard, Level::Normal],
        [Level::Normal, Level::Easy],
        [Level::Easy, Level::Beginner],
    ]
    .map(|levels| {
        cell(
            "levels",
            format!("{} against {}", levels[0], levels[1]),
            levels.map(|level| cpu(level, None)),
            [75.0, 100.0],
        )
    });
    let strategies = Strategy::all(rules).into_iter().map(|strategy| {
        cell(
            "strategies",
            format!("Hard against {}", strategy.name(rules)),
            [hard, one_note(strategy)],
            [85.0, 100.0],
        )
    });
    let newcomers = [
        (Strategy::Mash, Level::Easy, [25.0, 60.0]),
        (Strategy::WalkAndMash, Level::Beginner, [70.0, 100.0]),
        (Strategy::Idle, Level::Beginner, [0.0, 0.0]),
    ];
    let newcomers = newcomers.map(|(strategy, level, target)| {
        let name = format!("{} against {level}", strategy.name(rules));
        cell("beginner", name, [one_note(strategy), cpu(level, None)], target)
    });
    pairings.chain([sides]).chain(levels).chain(strategies).chain(newcomers).collect()
}

impl Cell {
    fn measure(self, rules: &Arc<Ruleset>, args: &Args, progress: &ProgressBar) -> Row {
        let play = |number| {
            progress.inc(1);
            duel::play(rules, self.entrants, self.swaps_sides, number, args.seed)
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
