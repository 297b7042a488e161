//! `clash-lab`: the rules with no window, for scripts, tuning and bug reports.

mod frames;
mod script;
mod sim;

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
}

fn main() -> ExitCode {
    clash_cli::run(|command| {
        let mut out = BufWriter::new(io::stdout().lock());
        match command {
            Command::Sim(args) => sim::run(&args, &mut out)?,
            Command::Frames(args) => frames::run(&args, &mut out)?,
        }
        Ok(out.flush()?)
    })
}
