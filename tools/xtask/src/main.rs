//! `cargo xtask`: everything needed to play, test and ship, from a machine with only Rust on it.

mod archive;
mod bench;
mod browser;
mod dist;
mod languages;
mod play;
mod python;
mod shaders;
mod shell;
mod shrink;
mod soak;
mod stages;
mod test;
mod tools;
mod web;
mod wine;

use std::process::ExitCode;

use clap::Parser;

use browser::Network;
use shell::Run;

#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version, about, propagate_version = true)]
enum Task {
    /// Install what is missing, build the game, and serve it on port 3536; add --share for distant friends
    Play(play::Args),
    /// Install what is missing, then run the lints and tests that need no system service; `test system` runs the rest
    Test(test::Args),
    /// Leave in dist/ the server with the game inside, the game for a static host, the desktop client, and archives
    Dist(dist::Args),
    /// Rebuild the game and the server that `play` and the browser tests use, and do nothing more
    Build,
    /// Photograph every move in the real client, on a contact sheet for each fighter
    Sheets,
    /// Film the README's capture and the invitation's picture again; it needs ffmpeg and img2webp
    Capture,
    /// Measure one part of the product
    Bench { subject: bench::Subject },
    /// Play 10,000 matches under lag and loss, compare replays as wasm, simulate 100,000 evenings, fuzz every target, and train a bot in Python
    Soak(soak::Args),
}

fn main() -> ExitCode {
    clash_cli::run(|task| match task {
        Task::Play(args) => play::run(args),
        Task::Test(args) => test::run(&args),
        Task::Sheets => browser::make_contact_sheets(),
        Task::Bench { subject } => bench::run(subject),
        Task::Soak(args) => soak::run(&args),
        Task::Capture => {
            browser::command_for("node client/e2e/capture.js", Network::most_private())?.run()
        }
        Task::Dist(args) => dist::run(&args),
        Task::Build => play::build().map(drop),
    })
}
