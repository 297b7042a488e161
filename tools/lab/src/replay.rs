//! `clash-lab replay`: checks a replay by playing it, and prints its result.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use clash_shared::{
    cpu::Persona,
    fight::{Fight, Outcome},
    replay::{MAX_BYTES, Replay},
    report::{RoofReport, checksum_text},
    room::Name,
    ruleset::{Id, RulesVersion},
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::rules;

#[derive(clap::Args)]
pub struct Args {
    /// A .clash file, a file that holds a replay's link, or - for standard input
    file: PathBuf,
    /// The rules that it must have been made with: a version, or a folder [default: those that it names]
    #[arg(long, value_name = "VERSION|DIR")]
    rules: Option<String>,
    /// Print a JSON object instead of sentences
    #[arg(long)]
    pub json: bool,
}

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
struct Summary<'a> {
    format_version: u8,
    rules_version: RulesVersion,
    rules_hash: String,
    fighters: [Id; 2],
    names: &'a [Name; 2],
    online: bool,
    played_at: u64,
    ticks: u32,
    result: Option<Outcome>,
    wins: [u8; 2],
    hp: Vec<i32>,
    checksum: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rooftop: Option<RoofReport>,
}

impl Args {
    pub fn of(file: PathBuf) -> Self {
        Self { file, rules: None, json: false }
    }

    /// The replay, which has been checked by playing it, and its last state.
    pub fn read(&self) -> anyhow::Result<(Replay, Fight)> {
        let name = || self.file.display().to_string();
        let source: Box<dyn Read> = if self.file.as_os_str() == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.file).with_context(name)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(name)?;
        let wanted = self.rules.as_deref().map(rules::load).transpose()?;
        let replay = Replay::from_file(&bytes, wanted.as_ref()).with_context(name)?;
        let made_with = &replay.setup.rules;
        if let Some(wanted) = wanted.filter(|wanted| wanted != made_with) {
            bail!("{} was made with {}, and not with {}", name(), made_with.id, wanted.id);
        }
        let (_, fight) = replay.play().with_context(name)?;
        Ok((replay, fight))
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (replay, fight) = args.read()?;
    let rules = &replay.setup.rules;
    let [first, second] = replay.setup.fighters.map(|fighter| &rules[fighter]);
    let summary = Summary {
        format_version: replay.format_version(),
        rules_version: rules.id.version,
        rules_hash: checksum_text(rules.id.hash),
        fighters: [first.id, second.id],
        names: &replay.metadata.names,
        online: replay.metadata.online,
        played_at: replay.metadata.played_at,
        ticks: fight.tick(),
        result: fight.result(),
        wins: fight.round().wins,
        hp: fight.heroes().iter().map(|body| body.hp).collect(),
        checksum: checksum_text(fight.checksum()),
        rooftop: RoofReport::of(rules, &fight),
    };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?);
    }
    let Summary { wins, ticks, checksum, rooftop, .. } = summary;
    let result = match fight.result().map(Outcome::winner) {
        Some(Some(side)) => format!("player {} wins {}-{}", side + 1, wins[side], wins[1 - side]),
        Some(None) => "a draw".into(),
        None => "no result".into(),
    };
    let story = match rooftop {
        Some(RoofReport { wave, score, rank, .. }) => {
            format!("Rooftop: wave {wave}, score {score}, rank {rank}")
        }
        None => format!("{first} against {second}: {result}"),
    };
    let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    Ok(writeln!(out, "{story} after {seconds:.1} s ({ticks} ticks), checksum {checksum}")?)
}

/// A network is not overwritten: it took minutes to make, and is easily named here by mistake.
pub fn save(replay: &Replay, path: &Path) -> anyhow::Result<()> {
    let is_player = path.is_file() && clash_players::read_file(path, Persona::from_file).is_ok();
    anyhow::ensure!(
        !is_player,
        "{} holds a network or a ghost, and is left as it is",
        path.display()
    );
    std::fs::write(path, replay.to_bytes()).with_context(|| path.display().to_string())
}
