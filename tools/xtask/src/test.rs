//! `cargo xtask test`: the quickest checks first.

use crate::{
    browser,
    shell::{Run, WASM_TARGET, command, root},
    tools,
    web::{self, Build},
};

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
        browser::command_for("npx --prefix client playwright test --config client/e2e")?
            .env("CLASH_CORPUS", web::example("clash-corpus", "in_browser", Build::Quick)?)
            .args(&args.playwright_args)
            .run()?;
    }
    Ok(())
}

fn lint() -> anyhow::Result<()> {
    tools::rust_linters()?;
    tools::rust_target(WASM_TARGET)?;
    tools::node_packages()?;
    command("cargo fmt --all --check").run()?;
    for line in
        ["npx eslint --max-warnings 0 .", "npx tsc", "npx tsc --project tsconfig.worker.json"]
    {
        command(line).current_dir(root().join("client")).run()?;
    }
    command("cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    command(&format!(
        "cargo clippy --locked -p clash-circuit --target {WASM_TARGET} -- -D warnings"
    ))
    .run()
}
