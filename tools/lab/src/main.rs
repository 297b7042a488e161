//! `clash-lab`: the rules with no window, for scripts, tuning and bug reports.

mod bench;
mod check;
mod combos;
mod duel;
mod frames;
mod ghost;
mod learn;
mod meta;
mod packs;
mod ratings;
mod replay;
mod review;
mod rules;
mod script;
mod sim;
mod situations;
mod spar;
mod versus;
mod waves;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;

#[derive(Parser)]
#[command(name = "clash-lab", version, about, propagate_version = true)]
enum Command {
    /// Play a script of inputs, and print one JSON line after each tick
    Sim(sim::Args),
    /// Print every move's data, with its advantage measured by simulation
    Frames(frames::Args),
    /// Train a network to play, on every core
    Learn(learn::Args),
    /// Play two players against each other over all pairings, and print how often the first wins
    Versus(versus::Args),
    /// Play a player against each one-note script
    Gauntlet(versus::GauntletArgs),
    /// Play the levels and the rivals against each other, and print their ratings and styles
    Ratings(ratings::Args),
    /// Make an opponent that plays as one side of some replays did
    Ghost(ghost::Args),
    /// Have a player play itself, and print win rates, each move's share and the oddest matches
    Meta(meta::Args),
    /// Solve three common situations as zero-sum games, and print each side's best mix
    Situations(situations::Args),
    /// Search for each fighter's most damaging true combos
    Combos(combos::Args),
    /// Check a replay by playing it, and print its result
    Replay(replay::Args),
    /// Print a duel's statistics, and advice for the moments that cost each side the most
    Review(replay::Args),
    /// Have a player play itself, and save it as a replay
    Spar(spar::Args),
    /// Have the CPU play Rooftop, and print how each wave went
    Waves(waves::Args),
    /// Check a player-made fighter, search it for loops and unblockables, and play it against the roster
    Check(check::Args),
    /// Copy a built-in fighter, or unpack a pack's single file or zip, into a new folder
    Export(packs::ExportArgs),
    /// Make a pack's single file from its folder or zip
    Pack(packs::PackArgs),
    /// Measure the cost of a tick, a snapshot and a full rollback
    Bench(bench::Args),
}

fn main() -> ExitCode {
    clash_cli::run(|command| {
        let mut out = BufWriter::new(io::stdout().lock());
        match command {
            Command::Sim(args) => sim::run(&args, &mut out)?,
            Command::Frames(args) => frames::run(&args, &mut out)?,
            Command::Situations(args) => situations::run(&args, &mut out)?,
            Command::Combos(args) => combos::run(&args, &mut out)?,
            Command::Replay(args) => replay::run(&args, &mut out)?,
            Command::Review(args) => review::run(&args, &mut out)?,
            Command::Spar(args) => spar::run(&args, &mut out)?,
            Command::Waves(args) => waves::run(&args, &mut out)?,
            Command::Check(args) => check::run(&args, &mut out)?,
            Command::Export(args) => packs::export(&args, &mut out)?,
            Command::Pack(args) => packs::pack(&args, &mut out)?,
            Command::Bench(args) => bench::run(&args, &mut out)?,
            Command::Learn(args) => learn::run(&args, &mut out)?,
            Command::Versus(args) => versus::run(&args, &mut out)?,
            Command::Gauntlet(args) => versus::gauntlet(&args, &mut out)?,
            Command::Ratings(args) => ratings::run(&args, &mut out)?,
            Command::Ghost(args) => ghost::run(&args, &mut out)?,
            Command::Meta(args) => meta::run(&args, &mut out)?,
        }
        Ok(out.flush()?)
    })
}
