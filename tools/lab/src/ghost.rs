//! `clash-lab ghost`: an opponent that plays as one side of some replays did.

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use clash_shared::{cpu::Persona, ghost::GhostMaker, network};

use crate::replay;

#[derive(clap::Args)]
pub struct Args {
    /// Where to save it. The file is a PLAYER, and can be dropped on the game
    out: PathBuf,
    /// Three duels or more
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    /// Whose play to copy
    #[arg(long, value_enum, default_value_t = Side::P1)]
    side: Side,
    /// What to call it [default: that side's name in the first replay]
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    P1,
    P2,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let (path, side) = (args.out.display(), args.side as usize);
    // A forgotten OUT would make the first replay the file to write.
    let holds_a_ghost =
        || matches!(clash_players::read_file(&args.out, Persona::from_file), Ok(Persona::Ghost(_)));
    let is_taken = args.out.metadata().is_ok_and(|file| file.len() > 0) && !holds_a_ghost();
    ensure!(!is_taken, "{path} holds something other than a ghost, and is left as it is");
    let read = |file: &PathBuf| {
        let (replay, _) = replay::Args::of(file.clone()).read()?;
        ensure!(replay.setup.run.is_none(), "{} is a Rooftop run, and not a duel", file.display());
        Ok((replay, side))
    };
    let matches: Vec<_> = args.replays.iter().map(read).collect::<anyhow::Result<_>>()?;
    let name = args.name.clone().map_or(matches[0].0.metadata.names[side].clone(), Into::into);
    let network = network::built_in().context("this program has no network")?;
    let ghost = GhostMaker::new(name, matches)?.finish(network)?;
    fs::write(&args.out, ghost.to_link("") + "\n").with_context(|| path.to_string())?;
    Ok(writeln!(
        out,
        "{path} plays the {}, and was made from {} matches",
        ghost.fighter, ghost.matches
    )?)
}
