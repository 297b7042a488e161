//! `clash-lab check`: validates a player-made fighter, and then plays it to find what its maker would want to know.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use clash_check::{Found, Kind, SEARCHES, USUAL_MATCHES};
use clash_shared::ruleset::{BadRules, Fighter, Id, Ruleset};
use rayon::prelude::*;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// The pack's folder, its zip or its single file
    pack: PathBuf,
    /// Matches against each built-in fighter, both played by the Hard CPU
    #[arg(long, default_value_t = USUAL_MATCHES, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// Where to save the replay of each finding
    #[arg(long, value_name = "DIR", default_value = "findings")]
    replays: PathBuf,
    /// Print a JSON object instead of sentences
    #[arg(long)]
    json: bool,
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

    let found: Vec<_> =
        SEARCHES.into_par_iter().flat_map_iter(|search| search(&rules, fighter)).collect();
    let against = against_roster(&rules, fighter, args.matches);
    let findings = found.into_iter().map(|found| Finding::save(found, &args.replays));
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

fn against_roster(rules: &Arc<Ruleset>, fighter: &Fighter, matches: u32) -> Vec<Matchup> {
    let matchup = |opponent: &Fighter| {
        let wins = (0..matches)
            .into_par_iter()
            .filter(|&number| clash_check::wins(rules, fighter, opponent, number));
        Matchup {
            fighter: opponent.id,
            matches,
            win_percent: 100.0 * wins.count() as f64 / f64::from(matches),
        }
    };
    clash_check::roster(rules).map(matchup).collect()
}

impl Finding {
    fn save(found: Found, folder: &Path) -> anyhow::Result<Self> {
        let Found { kind, move_id, description, replay, .. } = found;
        let subject = match kind {
            Kind::EndlessCombo => "endless",
            Kind::Unblockable => "unblockable",
            Kind::PoseMissesHitbox => "pose",
        };
        let path = folder.join(format!("{subject}-{move_id}.clash"));
        let saved = fs::create_dir_all(folder).and_then(|()| fs::write(&path, replay.to_bytes()));
        saved.with_context(|| path.display().to_string())?;
        Ok(Self { kind, move_id, description, replay: path })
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
