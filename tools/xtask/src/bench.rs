//! `cargo xtask bench`.

use clap::ValueEnum;

use crate::{
    browser::{self, Network},
    dist, python,
    shell::{Run, command, executable, target_dir},
    tools,
    web::{self, Build},
};

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    /// Two headless clients play by each path between two routers, and at twelve round trips and loss rates
    Netcode,
    /// The server beside the stock matchbox_server, on loopback
    Server,
    /// The shipped game in Chromium: rollback, response, the cost of a frame, and memory
    Browser,
    /// The Python environments, beside the Rust one and envpool's
    Python,
}

pub fn run(subject: Subject) -> anyhow::Result<()> {
    match subject {
        Subject::Netcode => netcode(),
        Subject::Server => server(),
        Subject::Browser => in_the_browser(),
        Subject::Python => python::bench(),
    }
}

/// Only root can make the routers. On the host's network, the script leaves them out and says so.
fn netcode() -> anyhow::Result<()> {
    let network = match Network::most_private() {
        Network::OwnAsRoot => tools::network_programs().map(|()| Network::OwnAsRoot)?,
        _ => Network::Host,
    };
    browser::command_for("node client/e2e/netbench.js", network)?.run()
}

fn server() -> anyhow::Result<()> {
    command("cargo install --quiet matchbox_server@^0.15 --root")
        .arg(target_dir().join("tools"))
        .run()?;
    let (mut build, ours) = dist::server_build()?;
    build.run()?;
    command("cargo run --locked --release -p clash-signaling-bench --")
        .args([ours, executable("tools/bin", "matchbox_server")])
        .run()
}

fn in_the_browser() -> anyhow::Result<()> {
    let site = target_dir().join("bench/site");
    web::build(Build::Smallest, &site)?;
    let rollback = web::example("clash-circuit", "rollback_cost", Build::Smallest)?;
    let corpus = web::example("clash-corpus", crate::test::CORPUS_PAGE, Build::Smallest)?;
    browser::command_for("node client/e2e/bench.js", Network::most_private())?
        .arg(rollback)
        .env("CLASH_CORPUS", corpus)
        .env("CLASH_WEB", site)
        .run()
}
