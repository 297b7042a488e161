//! `cargo xtask play`.

use std::{
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::ensure;

use crate::{
    shell::{Run, command, executable, target_dir},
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

pub struct Built {
    pub server: PathBuf,
    pub site: PathBuf,
}

pub fn build_site() -> anyhow::Result<PathBuf> {
    let site = target_dir().join("site");
    web::build(Build::Quick, &site)?;
    Ok(site)
}

pub fn build() -> anyhow::Result<Built> {
    let site = build_site()?;
    command("cargo build --locked -p clash-signaling").run()?;
    Ok(Built { server: executable("debug", "clash-signaling"), site })
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    // After the first of the server's flags, clap leaves ours among them.
    let mut open = !args.no_open && !args.server_flags.iter().any(|flag| flag == NO_OPEN);
    args.server_flags.retain(|flag| flag != NO_OPEN);

    let built = build()?;
    let mut server = Command::new(built.server)
        .env("CLASH_WEB", built.site)
        .args(args.server_flags)
        .stdout(Stdio::piped())
        .spawn()?;
    for line in BufReader::new(server.stdout.take().expect("piped above")).lines() {
        let line = line?;
        println!("{line}");
        if let Some(url) = line.trim().strip_prefix("local:").filter(|_| open) {
            open = false;
            if let Err(error) = webbrowser::open(url.trim()) {
                eprintln!("No browser opened ({error}). Open the address yourself.");
            }
        }
    }
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}
