//! `cargo xtask test`: the quickest checks first.

use crate::{
    play,
    shell::{Run, WASM_TARGET, command},
    tools,
};

/// Chromium makes no WebRTC connection with loopback alone, so the namespace gets a link that
/// leads nowhere, with an address reserved for documentation, and a default route over it.
const ISOLATE: &str = "ip link set lo up \
    && ip link add near type veth peer name far \
    && ip address add 192.0.2.1/24 dev near \
    && ip link set near up && ip link set far up \
    && ip route add default via 192.0.2.2 \
    && exec \"$@\"";

#[derive(clap::Args)]
pub struct Args {
    /// Run just one part
    #[arg(value_enum)]
    only: Option<Part>,
    /// Passed on to Playwright, such as a test file's name
    #[arg(last = true)]
    playwright_args: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Lint,
    Rust,
    Browser,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let wanted = |part| args.only.is_none_or(|only| only == part);
    if wanted(Part::Lint) {
        lint()?;
    }
    if wanted(Part::Rust) {
        command("cargo test --locked --workspace").run()?;
    }
    if wanted(Part::Browser) {
        test_in_browser(&args.playwright_args)?;
    }
    Ok(())
}

fn lint() -> anyhow::Result<()> {
    tools::rust_linters()?;
    tools::wasm_target()?;
    tools::node_packages()?;
    command("cargo fmt --all --check").run()?;
    command("npx eslint --max-warnings 0 .").run()?;
    command("npx tsc").run()?;
    command("cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    command(&format!(
        "cargo clippy --locked -p clash-circuit --target {WASM_TARGET} -- -D warnings"
    ))
    .run()
}

fn test_in_browser(playwright_args: &[String]) -> anyhow::Result<()> {
    tools::node_packages()?;
    let chromium = tools::chromium()?;
    let built = play::build()?;
    let mut playwright = if tools::network_namespaces() {
        let mut isolated = command("unshare --net sh -c");
        isolated.args([ISOLATE, "sh", "npx"]);
        isolated
    } else {
        command("npx")
    };
    playwright
        .args(["playwright", "test", "--config", "client/e2e"])
        .args(playwright_args)
        .env("CLASH_CHROMIUM", chromium)
        .env("CLASH_SERVER", built.server)
        .env("CLASH_WEB", built.site)
        .run()
}
