//! `cargo xtask test`: the quickest checks first.

use std::thread;

use crate::{
    browser,
    shell::{Run, WASM_TARGET, command, root},
    tools,
    web::{self, Build},
};

const PLAYWRIGHT: &str = "npx --prefix client playwright test --config client/e2e";
/// As in `client/e2e/playwright.config.js`.
const PROJECTS: [&str; 3] = ["basic", "system-parallel", "system-serial"];
const OTHER_DESKTOPS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];
const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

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
        test_in_browsers(&args.playwright_args)?;
    }
    Ok(())
}

/// The suite's projects run at once, each on a network of its own, because much of their time goes to
/// waiting for matches that are played in real time.
fn test_in_browsers(playwright_args: &[String]) -> anyhow::Result<()> {
    let firefox = tools::other_engine("firefox-esr", "firefox-esr");
    let programs = [
        ("CLASH_GECKODRIVER", firefox.as_ref().and_then(|_| tools::geckodriver())),
        ("CLASH_FIREFOX", firefox),
        ("CLASH_WEBKIT_DRIVER", tools::other_engine("WebKitWebDriver", "webkit2gtk-driver")),
        ("CLASH_CORPUS", Some(web::example("clash-corpus", "in_browser", Build::Quick)?)),
    ];
    let mut runs = Vec::new();
    for project in PROJECTS {
        let mut run = browser::command_for(&format!("{PLAYWRIGHT} --project={project}"))?;
        // What was asked for may be in only one of the projects.
        run.args(playwright_args.first().map(|_| "--pass-with-no-tests"));
        run.envs(programs.iter().filter_map(|(variable, path)| Some((variable, path.as_ref()?))));
        run.args(playwright_args);
        runs.push(run);
    }
    thread::scope(|scope| {
        let running: Vec<_> = runs.iter_mut().map(|run| scope.spawn(|| run.run())).collect();
        running
            .into_iter()
            .try_for_each(|run| run.join().expect("running a command does not panic"))
    })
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
    let on_host = || command("cargo clippy --locked --workspace --all-targets");
    on_host().args(DENY_WARNINGS).run()?;
    on_host().arg("--no-default-features").args(DENY_WARNINGS).run()?;
    // One run for all of the other targets keeps every core busy.
    let mut elsewhere = command("cargo clippy --locked -p clash-circuit");
    for target in [WASM_TARGET].into_iter().chain(OTHER_DESKTOPS) {
        tools::rust_target(target)?;
        // Clippy links nothing, so `true` stands in for the C tools that a dependency's build script calls.
        let c_tools = ["CC", "AR"].map(|tool| (format!("{tool}_{target}"), "true"));
        elsewhere.args(["--target", target]).envs(c_tools);
    }
    elsewhere.args(DENY_WARNINGS).run()
}
