//! Runs scripts that drive the game in Chromium.

use std::process::Command;

use anyhow::Context;

use crate::{
    shell::{Run, command, executable, target_dir},
    tools,
    web::{self, Build},
};

/// Where a script runs. A namespace of its own keeps all of its traffic on this machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Network {
    /// A namespace in which the script can also start daemons and make routers.
    OwnAsRoot,
    /// A namespace that most Linux systems let any user make.
    OwnAsUser,
    Host,
}

impl Network {
    pub fn most_private() -> Self {
        let can_make = |own: &Self| command(&format!("{} true", own.unshare())).read().is_some();
        [Self::OwnAsRoot, Self::OwnAsUser].into_iter().find(can_make).unwrap_or(Self::Host)
    }

    fn unshare(self) -> &'static str {
        if self == Self::OwnAsUser { "unshare --net --map-root-user" } else { "unshare --net" }
    }
}

/// Builds the Rust tests too. The programs then have the tests' features, so no dependency is built twice.
pub fn build_programs() -> anyhow::Result<()> {
    tools::device_headers()?;
    command("cargo test --locked --workspace --no-run").run()
}

/// Builds the game and its programs, and prepares `line` to find them.
pub fn command_for(line: &str, network: Network) -> anyhow::Result<Command> {
    web::build(Build::Quick, &web::quick_site())?;
    build_programs()?;
    prepare(line, network)
}

/// Installs what `line` needs, and tells it where the game and its programs are built.
pub fn prepare(line: &str, network: Network) -> anyhow::Result<Command> {
    tools::node_packages()?;
    let mut prepared = command(line);
    if network != Network::Host {
        tools::program("ip", "iproute2")?;
        prepared = command(&format!("{} sh tools/xtask/isolate.sh {line}", network.unshare()));
    }
    prepared
        .env("CLASH_CHROMIUM", tools::chromium()?)
        .envs(tools::headless_shell().map(|shell| ("CLASH_HEADLESS_SHELL", shell)))
        .env("CLASH_DESKTOP", executable("debug", "clash-circuit"))
        .env("CLASH_LAB", executable("debug", "clash-lab"))
        .env("CLASH_SERVER", executable("debug", "clash-signaling"))
        .env("CLASH_WEB", web::quick_site());
    Ok(prepared)
}

pub fn make_contact_sheets() -> anyhow::Result<()> {
    let frames = command("cargo lab frames --json").read().context("clash-lab could not be run")?;
    let folder = target_dir().join("sheets");
    command_for("node client/e2e/sheet.js", Network::most_private())?
        .arg(&folder)
        .arg(frames.split_whitespace().collect::<Vec<_>>().join(" "))
        .run()?;
    println!("The sheets are in {}", folder.display());
    Ok(())
}
