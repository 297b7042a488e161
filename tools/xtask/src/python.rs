//! The Python package: its lints, tests and benchmark, each in a virtual environment in the target folder.

use std::{fs, path::PathBuf, process::Command};

use anyhow::Context;

use crate::{
    browser::{self, Network},
    shell::{Run, command, command_of, executable, files_in, root, target_dir},
    tools,
};

const TRAINING_STEPS: &str = "2000000";

struct Venv(PathBuf);

impl Venv {
    /// It has the tests' packages, and `more`.
    fn with(name: &str, more: &[&str]) -> anyhow::Result<Self> {
        let venv = Self(target_dir().join(name));
        if !venv.program("pip").exists() {
            tools::python()?;
            command("python3 -m venv").arg(&venv.0).run()?;
        }
        venv.module("pip install --quiet --requirement requirements-test.txt").args(more).run()?;
        Ok(venv)
    }

    fn program(&self, name: &str) -> PathBuf {
        let folder = self.0.join(if cfg!(windows) { "Scripts" } else { "bin" });
        folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn python(&self) -> Command {
        let mut python = command_of(self.program("python"));
        python.current_dir(package()).env("CARGO_TARGET_DIR", target_dir());
        python.env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        python
    }

    /// With `-P`, the package's source is not imported in place of what is installed.
    fn module(&self, line: &str) -> Command {
        let mut python = self.python();
        python.args(["-P", "-m"]).args(line.split(' '));
        python
    }

    fn install_wheel(&self, profile: &str) -> anyhow::Result<()> {
        let wheels = self.0.join("wheels");
        fs::remove_dir_all(&wheels).ok();
        self.module(&format!("maturin build --locked --profile {profile} --out"))
            .arg(&wheels)
            .run()?;
        self.module("pip install --quiet --no-deps --force-reinstall")
            .args(files_in(&wheels)?)
            .run()
    }
}

fn package() -> PathBuf {
    root().join("tools/python")
}

pub fn lint() -> anyhow::Result<()> {
    let venv = Venv::with("python", &[])?;
    ["ruff format --check", "ruff check", "mypy"]
        .into_iter()
        .try_for_each(|line| venv.module(line).run())
}

/// The lab must have been built.
pub fn test() -> anyhow::Result<()> {
    let venv = Venv::with("python", &[])?;
    venv.install_wheel("dev")?;
    venv.module("pytest --quiet").env("CLASH_LAB", executable("debug", "clash-lab")).run()
}

pub fn bench() -> anyhow::Result<()> {
    let venv = Venv::with("python-bench", &["envpool"])?;
    venv.install_wheel("release")?;
    command("cargo build --locked --release -p clash-lab").run()?;
    let lab = "cargo run --release -p clash-lab -- bench --json --network networks/rules-3.network";
    let costs: serde_json::Value =
        serde_json::from_str(&command(lab).read().context("clash-lab failed")?)?;
    let decisions =
        costs["environment_decisions_per_second"].as_f64().context("the lab gave no rate")?;
    // A step has a decision of each side.
    venv.python().args(["-P", "bench.py", &(decisions / 2.0).to_string()]).run()
}

/// Installs the last commit by its git URL, trains with Stable-Baselines3, and has the result join a room.
pub fn soak() -> anyhow::Result<()> {
    let venv = Venv::with("python-soak", &["stable-baselines3"])?;
    let url = format!("git+file://{}#subdirectory=tools/python", root().display());
    venv.module("pip install --no-deps --force-reinstall").arg(url).run()?;
    let (example, model) = (package().join("examples/sb3.py"), venv.0.join("model.zip"));
    venv.python().arg(&example).arg("train").arg(&model).arg(TRAINING_STEPS).run()?;
    let bot = format!(
        "bot:'{}' '{}' play '{}'",
        venv.program("python").display(),
        example.display(),
        model.display()
    );
    browser::command_for("node client/e2e/bot-trial.js", Network::most_private())?.arg(bot).run()
}
