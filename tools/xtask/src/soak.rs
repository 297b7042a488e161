//! `cargo xtask soak`: the checks that take too long for every change.

use std::{env, fs, path::Path};

use anyhow::Context;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

use crate::{
    python,
    shell::{Run, command, executable, files_in, name_of, root, target_dir},
    tools,
    web::{self, Build},
};

#[derive(clap::Args)]
pub struct Args {
    /// Run just one part
    #[arg(value_enum)]
    only: Option<Part>,
    /// How many matches to play; a tenth of them are played again as wasm
    #[arg(long, default_value_t = 10_000)]
    matches: u32,
    /// How many evenings the server's rooms are simulated for
    #[arg(long, default_value_t = 100_000)]
    evenings: u32,
    /// How many garbled backups are restored
    #[arg(long, default_value_t = 5000)]
    backups: u32,
    /// How long each fuzz target runs
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    fuzz_seconds: u32,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Matches,
    Evenings,
    Fuzz,
    Python,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let wanted = |part| args.only.is_none_or(|only| only == part);
    if wanted(Part::Matches) {
        play_matches(args.matches)?;
    }
    if wanted(Part::Evenings) {
        command("cargo test --locked --release -p clash-signaling --lib simulation -- --nocapture")
            .env("CLASH_EVENINGS", args.evenings.to_string())
            .run()?;
    }
    if wanted(Part::Fuzz) {
        fuzz(args.fuzz_seconds)?;
        command("cargo test --locked --workspace --lib a_garbled_backup")
            .env("CLASH_BACKUPS", args.backups.to_string())
            .run()?;
    }
    if wanted(Part::Python) {
        python::soak()?;
    }
    Ok(())
}

fn play_matches(matches: u32) -> anyhow::Result<()> {
    tools::program("node", "nodejs")?;
    let wasm = web::example("clash-soak", "replays_as_wasm", Build::Quick)?;
    let replays = target_dir().join("soak-replays.txt");
    command(&format!(
        "cargo run --locked --release -p clash-soak -- --matches {matches} --replays"
    ))
    .arg(&replays)
    .run()?;
    command("node tools/soak/compare.mjs").args([wasm, replays]).run()
}

/// With no sanitizer, cargo-fuzz works on stable Rust. What it fuzzes has no unsafe code of ours.
fn fuzz(seconds: u32) -> anyhow::Result<()> {
    tools::program("c++", "g++")?;
    if !executable("tools/bin", "cargo-fuzz").exists() {
        command("cargo install --quiet --locked --debug cargo-fuzz@^0.13 --root")
            .arg(target_dir().join("tools"))
            .run()?;
    }
    let mut paths = vec![target_dir().join("tools/bin")];
    paths.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let folder = root().join("tools/fuzz");
    // It is outside the workspace, and would otherwise be built with the newest of every dependency.
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    for source in files_in(&folder.join("fuzz_targets"))? {
        let target = name_of(&source.with_extension(""));
        plant_samples(&target, &folder.join("corpus").join(&target))?;
        let mut run = command("cargo fuzz run --dev --sanitizer none --fuzz-dir tools/fuzz");
        run.env("PATH", env::join_paths(&paths)?);
        run.arg("--target-dir").arg(target_dir().join("fuzz"));
        // These targets are too slow for inputs to grow from a few bytes in the time that they have.
        run.args([&target, "--", "-len_control=0", "-timeout=60"]);
        run.arg(format!("-max_total_time={seconds}")).run()?;
    }
    Ok(())
}

/// A fuzzer would never come upon a whole file by itself, so it starts from the stored samples.
fn plant_samples(target: &str, corpus: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(corpus)?;
    let sample = |name| root().join("shared/tests/samples").join(name);
    let samples = match target {
        "replay" => files_in(&root().join("shared/tests/replays"))?,
        "pack" => vec![sample("format-1.fighter")],
        "zip" => vec![sample("abbot.zip")],
        "network" => vec![sample("format-1.network")],
        "ghost" => {
            let link = fs::read_to_string(sample("ghost.link"))?;
            let (_, text) = link.trim().split_once('=').context("the link holds no ghost")?;
            return Ok(fs::write(corpus.join("sample"), URL_SAFE_NO_PAD.decode(text)?)?);
        }
        _ => Vec::new(),
    };
    for sample in samples {
        fs::copy(&sample, corpus.join(name_of(&sample)))?;
    }
    Ok(())
}
