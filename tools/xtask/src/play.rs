//! `cargo xtask play`.

use std::{
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::ensure;

use crate::{
    shell::{Run, command, executable},
    web::{self, Build},
};

const NO_OPEN: &str = "--no-open";

#[derive(clap::Args)]
pub struct Args {
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Passed on to clash-signaling, such as --listen 0.0.0.0:8000
    #[arg(allow_hyphen_values = true, value_name = "SERVER_FLAGS")]
    server_flags: Vec<String>,
}

/// Builds the game and the server, and gives the server's path.
pub fn build() -> anyhow::Result<PathBuf> {
    web::build(Build::Quick, &web::quick_site())?;
    // The tests optimise the rules, to simulate millions of ticks. A referee needs only 120 a second.
    command("cargo build --locked -p clash-signaling")
        .args(["--config", "profile.dev.package.clash-shared.opt-level=0"])
        .run()?;
    Ok(executable("debug", "clash-signaling"))
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    // After the first of the server's flags, clap leaves ours among them.
    let mut open = !args.no_open && !args.server_flags.iter().any(|flag| flag == NO_OPEN);
    args.server_flags.retain(|flag| flag != NO_OPEN);

    let mut server = Command::new(build()?)
        .env("CLASH_WEB", web::quick_site())
        .args(args.server_flags)
        .stdout(Stdio::piped())
        .spawn()?;
    for line in BufReader::new(server.stdout.take().expect("piped above")).lines() {
        let line = line?;
        println!("{line}");
        if let Some(url) = line.trim().strip_prefix("local:").filter(|_| open) {
            open = false;
            if let Err(error) = open::that_detached(url.trim()) {
                eprintln!("No browser opened ({error}). Open the address yourself.");
            }
        }
    }
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}
