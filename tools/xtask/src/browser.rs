//! Runs scripts that drive the game in Chromium.

use std::process::Command;

use anyhow::Context;

use crate::{
    play,
    shell::{Run, command, executable, target_dir},
    tools,
};

/// Builds the game, and prepares `line` to find it: on a network of its own, if one can be made.
pub fn command_for(line: &str) -> anyhow::Result<Command> {
    tools::node_packages()?;
    tools::device_headers()?;
    let chromium = tools::chromium()?;
    let site = play::build_site()?;
    // This builds the programs with the features that the tests use, and so their dependencies only once.
    command("cargo test --locked --workspace --no-run --quiet").run()?;
    let mut prepared = command(line);
    if tools::network_namespaces() {
        prepared = command(&format!("unshare --net sh tools/xtask/isolate.sh {line}"));
    }
    prepared
        .env("CLASH_CHROMIUM", chromium)
        .envs(tools::headless_shell().map(|shell| ("CLASH_HEADLESS_SHELL", shell)))
        .env("CLASH_DESKTOP", executable("debug", "clash-circuit"))
        .env("CLASH_LAB", executable("debug", "clash-lab"))
        .env("CLASH_SERVER", executable("debug", "clash-signaling"))
        .env("CLASH_WEB", site);
    Ok(prepared)
}

pub fn make_contact_sheets() -> anyhow::Result<()> {
    let frames = command("cargo lab frames --json").read().context("clash-lab could not be run")?;
    let folder = target_dir().join("sheets");
    command_for("node client/e2e/sheet.js")?
        .arg(&folder)
        .arg(frames.split_whitespace().collect::<Vec<_>>().join(" "))
        .run()?;
    println!("The sheets are in {}", folder.display());
    Ok(())
}
