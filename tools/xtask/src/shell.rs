//! Where things are, and running other programs.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Read at run time, because one target folder may serve several checkouts.
pub fn root() -> PathBuf {
    let manifest_dir =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest_dir).ancestors().nth(2).expect("xtask is inside the workspace").to_owned()
}

pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn executable(profile_dir: &str, name: &str) -> PathBuf {
    target_dir().join(profile_dir).join(name).with_extension(env::consts::EXE_EXTENSION)
}

pub fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A command from words that hold no spaces, to run in the workspace's root.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let name = words.next().unwrap_or_default();
    // Windows finds `npm.cmd` only by its full name.
    let mut command = command_of(which::which(name).unwrap_or(name.into()));
    command.args(words);
    command
}

pub fn command_of(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // Cargo describes xtask in these. Build scripts that watch them would otherwise rerun
    // whenever builds by xtask and by hand alternate.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command
}

pub trait Run {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> anyhow::Result<()>;
    /// What it prints, if it runs and succeeds.
    fn read(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> anyhow::Result<()> {
        let program = Path::new(self.get_program()).file_name().unwrap_or_default();
        let words = [program].into_iter().chain(self.get_args()).map(|word| word.to_string_lossy());
        let line = words.collect::<Vec<_>>().join(" ");
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot run `{line}`"))?;
        ensure!(status.success(), "`{line}` failed");
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output =
            self.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
