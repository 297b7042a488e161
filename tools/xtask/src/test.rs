//! `cargo xtask test`: the quickest checks first.

use std::process::Command;

use crate::{
    browser,
    shell::{Run, WASM_TARGET, command, root},
    tools,
    web::{self, Build},
};

const OTHER_DESKTOPS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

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
    tools::device_headers()?;
    if wanted(Part::Lint) {
        lint()?;
    }
    if wanted(Part::Rust) {
        command("cargo test --locked --workspace").run()?;
    }
    if wanted(Part::Browser) {
        let firefox = tools::other_engine("firefox-esr", "firefox-esr");
        let engines = [
            ("CLASH_GECKODRIVER", firefox.as_ref().and_then(|_| tools::geckodriver())),
            ("CLASH_FIREFOX", firefox),
            ("CLASH_WEBKIT_DRIVER", tools::other_engine("WebKitWebDriver", "webkit2gtk-driver")),
        ];
        browser::command_for("npx --prefix client playwright test --config client/e2e")?
            .env("CLASH_CORPUS", web::example("clash-corpus", "in_browser", Build::Quick)?)
            .envs(engines.into_iter().filter_map(|(variable, program)| Some((variable, program?))))
            .args(&args.playwright_args)
            .run()?;
    }
    Ok(())
}

fn lint() -> anyhow::Result<()> {
    tools::rust_linters()?;
    tools::node_packages()?;
    command("cargo fmt --all --check").run()?;
    for line in
        ["npx eslint --max-warnings 0 .", "npx tsc", "npx tsc --project tsconfig.worker.json"]
    {
        command(line).current_dir(root().join("client")).run()?;
    }
    clippy("--workspace --all-targets").run()?;
    clippy("--workspace --all-targets --no-default-features").run()?;
    for target in [WASM_TARGET].into_iter().chain(OTHER_DESKTOPS) {
        tools::rust_target(target)?;
        // Clippy links nothing, so `true` stands in for the C tools that a dependency's build script calls.
        let c_tools = ["CC", "AR"].map(|tool| (format!("{tool}_{target}"), "true"));
        clippy(&format!("-p clash-circuit --target {target}")).envs(c_tools).run()?;
    }
    Ok(())
}

fn clippy(flags: &str) -> Command {
    command(&format!("cargo clippy --locked {flags} -- -D warnings"))
}
