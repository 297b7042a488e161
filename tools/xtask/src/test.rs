//! `cargo xtask test`: the quickest checks first.

use std::{process::Command, thread};

use anyhow::ensure;

use crate::{
    browser::{self, Network},
    python,
    shell::{Run, WASM_TARGET, command, root},
    stages::Stages,
    tools,
    web::{self, Build},
};

const PLAYWRIGHT: &str = "npx --prefix client playwright test --config client/e2e";
/// The page of the example that plays the corpora as wasm.
pub const CORPUS_PAGE: &str = "in_browser";
const OTHER_SYSTEMS: [&str; 3] = [WASM_TARGET, "x86_64-pc-windows-gnu", "aarch64-apple-darwin"];
const CLIPPY_ON_HOST: &str = "cargo clippy --locked --workspace --all-targets";
const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

#[derive(clap::Args)]
pub struct Args {
    /// What to run in place of the usual lints, Rust and Python tests, and basic browser tests
    #[arg(value_enum)]
    part: Option<Part>,
    /// Passed on to Playwright, such as a test file's name
    #[arg(last = true)]
    playwright_args: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// Every lint, Clippy included
    Lint,
    /// The Rust tests
    Rust,
    /// The Python package's tests
    Python,
    /// The browser tests that need only Chromium
    Basic,
    /// The basic browser tests, and as root on Linux the rest of them too
    Browser,
    /// All that the usual run leaves out: routers, proxies, PostgreSQL, other browsers, and Clippy
    System,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut stages = Stages::default();
    let outcome = run_stages(args, &mut stages);
    eprint!("\n{stages}");
    outcome
}

fn run_stages(Args { part, playwright_args }: &Args, stages: &mut Stages) -> anyhow::Result<()> {
    tools::device_headers()?;
    let network = Network::most_private();
    let basic = || playwright("basic", network, playwright_args);
    match part {
        None => {
            let mut basic = stages.time("installing", basic)?;
            stages.time("lints", lint)?;
            stages.time("building the Rust tests", browser::build_programs)?;
            // Each of these alone would leave a core idle for much of its time.
            stages.time("Rust tests, beside the web build", || at_once(test_rust, build_pages))?;
            stages.time("Python tests", python::test)?;
            stages.time("basic browser tests", || basic.run())
        }
        Some(Part::Lint) => {
            stages.time("lints", lint)?;
            stages.time("Clippy", clippy)
        }
        Some(Part::Rust) => stages.time("Rust tests", test_rust),
        Some(Part::Python) => {
            stages.time("building", browser::build_programs)?;
            stages.time("Python tests", python::test)
        }
        Some(Part::Basic | Part::Browser) => {
            stages.time("building", build)?;
            stages.time("basic browser tests", || basic()?.run())?;
            if matches!(part, Some(Part::Browser)) && network == Network::OwnAsRoot {
                return stages.time("system tests", || test_system(playwright_args));
            }
            eprintln!("The system tests were not run. They need root on Linux.");
            Ok(())
        }
        Some(Part::System) => {
            ensure!(
                network == Network::OwnAsRoot,
                "the system tests make network namespaces, and so need root on Linux"
            );
            stages.time("Clippy", clippy)?;
            stages.time("building", build)?;
            stages.time("system tests", || test_system(playwright_args))
        }
    }
}

/// Waits for both, and fails if either does.
fn at_once(
    first: impl FnOnce() -> anyhow::Result<()> + Send,
    second: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        first.join().expect("running a command does not panic").and(second)
    })
}

fn test_rust() -> anyhow::Result<()> {
    command("cargo test --locked --workspace").run()
}

fn build() -> anyhow::Result<()> {
    at_once(browser::build_programs, build_pages)
}

fn build_pages() -> anyhow::Result<()> {
    web::build(Build::Quick, &web::quick_site())?;
    web::example("clash-corpus", CORPUS_PAGE, Build::Quick).map(drop)
}

/// The command for one of the projects of `client/e2e/playwright.config.js`.
fn playwright(project: &str, network: Network, args: &[String]) -> anyhow::Result<Command> {
    let mut run = browser::prepare(&format!("{PLAYWRIGHT} --project={project}"), network)?;
    run.env("CLASH_CORPUS", web::example_page(CORPUS_PAGE));
    // What was asked for may be in another project.
    run.args(args.first().map(|_| "--pass-with-no-tests")).args(args);
    Ok(run)
}

/// The two projects run at once, each on a network of its own, because much of their time goes to
/// waiting for matches that are played in real time.
fn test_system(playwright_args: &[String]) -> anyhow::Result<()> {
    tools::network_programs()?;
    let engines = [
        ("CLASH_FIREFOX", tools::other_engine("firefox-esr", "firefox-esr")?),
        ("CLASH_GECKODRIVER", tools::geckodriver()?),
        ("CLASH_WEBKIT_DRIVER", tools::other_engine("WebKitWebDriver", "webkit2gtk-driver")?),
    ];
    let mut parallel = playwright("system-parallel", Network::OwnAsRoot, playwright_args)?;
    let mut serial = playwright("system-serial", Network::OwnAsRoot, playwright_args)?;
    at_once(|| parallel.envs(engines.clone()).run(), || serial.envs(engines.clone()).run())
}

fn lint() -> anyhow::Result<()> {
    tools::rust_linters()?;
    tools::node_packages()?;
    command("cargo fmt --all --check").run()?;
    python::lint()?;
    ["npx eslint --max-warnings 0 .", "npx tsc", "npx tsc --project tsconfig.worker.json"]
        .into_iter()
        .try_for_each(|line| command(line).current_dir(root().join("client")).run())
}

/// For the host with and without sound and pads, for browsers, and for the other desktops. Clippy shares nothing with
/// the tests' build, and would add minutes to the usual run.
fn clippy() -> anyhow::Result<()> {
    tools::rust_linters()?;
    command(CLIPPY_ON_HOST).args(DENY_WARNINGS).run()?;
    command(CLIPPY_ON_HOST).arg("--no-default-features").args(DENY_WARNINGS).run()?;
    // One run for all of the other targets keeps every core busy.
    let mut elsewhere = command("cargo clippy --locked -p clash-circuit");
    for target in OTHER_SYSTEMS {
        tools::rust_target(target)?;
        // Clippy links nothing, so `true` stands in for the C tools that a dependency's build script calls.
        let c_tools = ["CC", "AR"].map(|tool| (format!("{tool}_{target}"), "true"));
        elsewhere.args(["--target", target]).envs(c_tools);
    }
    elsewhere.args(DENY_WARNINGS).run()
}
