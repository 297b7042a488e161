//! Runs scripts that drive the game in Chromium.

use std::process::Command;

use anyhow::Context;

use crate::{
    play,
    shell::{Run, command, executable, target_dir},
    tools,
};

/// Chromium makes no WebRTC connection with loopback alone, so the namespace gets a link that
/// leads nowhere, with an address reserved for documentation, and a default route over it.
/// It has no IPv6 address, whose late arrival would make Chromium abandon its requests.
const ISOLATE: &str = "ip link set lo up \
    && ip link add near type veth peer name far \
    && ip address add 192.0.2.1/24 dev near \
    && ip link set near addrgenmode none && ip link set far addrgenmode none \
    && ip link set near up && ip link set far up \
    && ip route add default via 192.0.2.2 \
    && exec \"$@\"";

/// Builds the game, and prepares `line` to find it: on a network of its own, if one can be made.
pub fn command_for(line: &str) -> anyhow::Result<Command> {
    tools::node_packages()?;
    let chromium = tools::chromium()?;
    let built = play::build()?;
    // This builds the desktop client with the features that the tests use, and so Bevy only once.
    command("cargo test --locked --workspace --no-run --quiet").run()?;
    let mut prepared = command(line);
    if tools::network_namespaces() {
        prepared = command("unshare --net sh -c");
        prepared.args([ISOLATE, "sh"]).args(line.split(' ')).env("CLASH_OWN_NETWORK", "1");
    }
    prepared
        .env("CLASH_CHROMIUM", chromium)
        .env("CLASH_DESKTOP", executable("debug", "clash-circuit"))
        .env("CLASH_LAB", executable("debug", "clash-lab"))
        .env("CLASH_SERVER", built.server)
        .env("CLASH_WEB", built.site);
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
