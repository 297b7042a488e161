//! `clash-lab check`: validates a player-made fighter, and then plays it to find what its maker would want to know.

mod loops;
mod poses;
mod recording;
mod unblockables;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use clash_shared::{
    cpu::Level,
    replay::Replay,
    ruleset::{BadRules, Fighter, Id, Ruleset},
};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::{duel::Series, players::Entrant};

#[derive(clap::Args)]
pub struct Args {
    /// The pack's folder, its zip or its single file
    pack: PathBuf,
    /// Matches against each built-in fighter, both played by the Hard CPU
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// Where to save the replay of each finding
    #[arg(long, value_name = "DIR", default_value = "findings")]
    replays: PathBuf,
    /// Print a JSON object instead of sentences
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    EndlessCombo,
    Unblockable,
    PoseMissesHitbox,
}

/// What a search has found.
struct Found {
    kind: Kind,
    move_id: Id,
    description: String,
    replay: Replay,
}

/// Scripts are written against these: only ever add to them.
#[derive(Serialize)]
struct Report {
    playable: bool,
    id: Id,
    name: String,
    findings: Vec<Finding>,
    win_percent: f64,
    against: Vec<Matchup>,
}

#[derive(Serialize)]
struct Finding {
    kind: Kind,
    #[serde(rename = "move")]
    move_id: Id,
    description: String,
    replay: PathBuf,
}

#[derive(Serialize)]
struct Matchup {
    fighter: Id,
    matches: u32,
    win_percent: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let pack = clash_pack_files::read(&args.pack);
    if let (Err(BadRules { file, line, cause }), true) = (&pack, args.json) {
        let error = serde_json::json!({ "file": file, "line": line, "cause": cause });
        writeln!(out, "{}", serde_json::json!({ "playable": false, "error": error }))?;
    }
    let pack = pack?;
    let rules = Ruleset::newest().with_packs([pack.clone()]);
    let fighter = rules.hero(&pack.id())?;

    let searches = [loops::search, unblockables::search, poses::search];
    let found: Vec<_> =
        searches.into_par_iter().flat_map_iter(|search| search(&rules, fighter)).collect();
    let against = against_roster(&rules, fighter, args.matches)?;
    let findings = found.into_iter().map(|found| found.save(&args.replays));
    let percents = against.iter().map(|matchup| matchup.win_percent);
    let report = Report {
        playable: true,
        id: fighter.id,
        name: fighter.name.clone(),
        findings: findings.collect::<anyhow::Result<_>>()?,
        win_percent: percents.sum::<f64>() / against.len() as f64,
        against,
    };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    report.print(args.matches, out)
}

fn against_roster(
    rules: &Arc<Ruleset>,
    fighter: &Fighter,
    matches: u32,
) -> anyhow::Result<Vec<Matchup>> {
    let matchup = |opponent: &Fighter| {
        let (hard, pairings) =
            (Entrant::Cpu(Level::Hard.into()), &[[fighter.index, opponent.index]]);
        let series = Series { rules, entrants: [&hard; 2], pairings, seed: 1 };
        let wins = series.standing(matches, &ProgressBar::hidden())?.wins;
        let win_percent = 100.0 * f64::from(wins) / f64::from(matches);
        Ok(Matchup { fighter: opponent.id, matches, win_percent })
    };
    rules.heroes().iter().filter(|hero| !hero.id.is_pack()).map(matchup).collect()
}

impl Found {
    fn save(self, folder: &Path) -> anyhow::Result<Finding> {
        let Self { kind, move_id, description, replay } = self;
        let subject = match kind {
            Kind::EndlessCombo => "endless",
            Kind::Unblockable => "unblockable",
            Kind::PoseMissesHitbox => "pose",
        };
        let path = folder.join(format!("{subject}-{move_id}.clash"));
        let saved = fs::create_dir_all(folder).and_then(|()| fs::write(&path, replay.to_bytes()));
        saved.with_context(|| path.display().to_string())?;
        Ok(Finding { kind, move_id, description, replay: path })
    }
}

impl Report {
    fn print(&self, matches: u32, out: &mut impl Write) -> anyhow::Result<()> {
        writeln!(out, "{} is playable.", self.name)?;
        if self.findings.is_empty() {
            writeln!(
                out,
                "No endless combo, unblockable set-up or pose that misses its hitbox was found."
            )?;
        }
        for Finding { description, replay, .. } in &self.findings {
            writeln!(out, "- {description}\n  See {}", replay.display())?;
        }
        let percent = self.win_percent;
        writeln!(out, "It wins {percent:.0}% against the roster, with --matches {matches}:")?;
        for Matchup { fighter, win_percent, .. } in &self.against {
            writeln!(out, "  {fighter:<8}{win_percent:>4.0}%")?;
        }
        Ok(())
    }
}
