//! `cargo xtask bench`.

use clap::ValueEnum;

use crate::{
    browser, dist,
    shell::{Run, command, executable, target_dir},
};

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    /// Two headless clients play at each of twelve round trips and loss rates
    Netcode,
    /// The server beside the stock matchbox_server, on loopback
    Server,
}

pub fn run(subject: Subject) -> anyhow::Result<()> {
    match subject {
        Subject::Netcode => browser::command_for("node client/e2e/netbench.js")?.run(),
        Subject::Server => server(),
    }
}

fn server() -> anyhow::Result<()> {
    command("cargo install --quiet matchbox_server@0.15 --root")
        .arg(target_dir().join("tools"))
        .run()?;
    let (mut bench, _) = dist::server_build("bench --bench loopback")?;
    bench.env("CLASH_STOCK_SERVER", executable("tools/bin", "matchbox_server")).run()
}
