//! Finds what the tasks need, and installs what is missing.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use crate::shell::{Run, command, executable, root, target_dir};

const BROWSERS: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

/// Each with the Debian package that it is in.
const NETWORK_PROGRAMS: [(&str, &str); 12] = [
    ("nft", "nftables"),
    ("openssl", "openssl"),
    ("nginx", "nginx"),
    ("caddy", "caddy"),
    ("turnserver", "coturn"),
    ("miniupnpd", "miniupnpd-nftables"),
    ("pebble", "pebble"),
    ("pg_ctlcluster", "postgresql"),
    ("pgbouncer", "pgbouncer"),
    ("faketime", "faketime"),
    ("curl", "curl"),
    ("socat", "socat"),
];

pub fn rust_target(target: &str) -> anyhow::Result<()> {
    let libraries = command(&format!("rustc --print target-libdir --target {target}")).read();
    if !libraries.is_some_and(|folder| Path::new(&folder).exists()) {
        let added = command(&format!("rustup target add {target}")).run();
        added.with_context(|| format!("Rust's {target} target is missing"))?;
    }
    Ok(())
}

pub fn rust_linters() -> anyhow::Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if command(&format!("cargo {subcommand} --version")).read().is_none() {
            command(&format!("rustup component add {component}")).run()?;
        }
    }
    Ok(())
}

/// What `cpal` and `gilrs` are built against on Linux.
pub fn device_headers() -> anyhow::Result<()> {
    if cfg!(target_os = "linux") && command("pkg-config --exists alsa libudev").read().is_none() {
        install_packages("the headers of ALSA and udev", "pkg-config libasound2-dev libudev-dev")?;
    }
    Ok(())
}

/// A program that is needed, with the Debian packages that give it.
pub fn program(name: &str, debian_packages: &str) -> anyhow::Result<()> {
    which::which(name).map(drop).or_else(|_| install_packages(name, debian_packages))
}

/// ESLint, TypeScript, Playwright, esbuild and Binaryen, at the lock file's versions.
pub fn node_packages() -> anyhow::Result<()> {
    if which::which("npm").is_err() {
        install_packages("Node.js 20 or later", "nodejs npm")?;
    }
    let lock = fs::read(root().join("client/package-lock.json"))?;
    let installed_from = root().join("client/node_modules/.installed-lock");
    if fs::read(&installed_from).ok().as_ref() != Some(&lock) {
        command("npm ci --no-audit --no-fund").current_dir(root().join("client")).run()?;
        fs::write(installed_from, lock)?;
    }
    Ok(())
}

/// Debian has the module that makes a virtual environment in a package of its own.
pub fn python() -> anyhow::Result<()> {
    if command("python3 -m ensurepip --version").read().is_none() {
        install_packages("Python 3.11 or later", "python3-venv")?;
    }
    Ok(())
}

/// The browser for tests: `CLASH_CHROMIUM`, or one that is installed, or Debian's.
pub fn chromium() -> anyhow::Result<PathBuf> {
    let installed = || BROWSERS.iter().find_map(|name| which::which(name).ok());
    if let Some(named) = env::var_os("CLASH_CHROMIUM") {
        return which::which(&named)
            .with_context(|| format!("CLASH_CHROMIUM is {}", named.display()));
    }
    if let Some(browser) = installed() {
        return Ok(browser);
    }
    install_packages("Chromium (or name one in CLASH_CHROMIUM)", "chromium")?;
    installed().context("Chromium was installed, but is not on the PATH")
}

/// Debian's build of Chromium with no interface, and Mesa for it to draw with. The tests run without it
/// too, but more slowly.
pub fn headless_shell() -> Option<PathBuf> {
    let name = "chromium-headless-shell";
    let is_wanted = env::var_os("CLASH_CHROMIUM").is_none();
    let packages = format!("{name} libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri");
    (is_wanted && program(name, &packages).is_ok()).then(|| which::which(name).ok()).flatten()
}

/// The program of a second browser engine, which shows its window on Xvfb.
pub fn other_engine(name: &str, debian_package: &str) -> anyhow::Result<PathBuf> {
    program("Xvfb", "xvfb libgl1-mesa-dri")?;
    program(name, debian_package)?;
    Ok(which::which(name)?)
}

/// Firefox's driver, which Debian does not package. It is built once, into the target folder.
pub fn geckodriver() -> anyhow::Result<PathBuf> {
    let driver = which::which("geckodriver").unwrap_or(executable("tools/bin", "geckodriver"));
    if !driver.exists() {
        command("cargo install --quiet --locked --debug geckodriver@0.37.1 --root")
            .arg(target_dir().join("tools"))
            .run()?;
    }
    Ok(driver)
}

/// The routers, proxies and databases that tests run on a network of their own.
pub fn network_programs() -> anyhow::Result<()> {
    for (name, package) in NETWORK_PROGRAMS {
        if which::which(name).is_ok() {
            continue;
        }
        let installed = install_packages(package, package);
        // Debian starts a server as it installs it, and nobody asked for one on this machine's network.
        if matches!(package, "nginx" | "caddy" | "coturn" | "postgresql" | "pgbouncer") {
            command(&format!("systemctl disable --now {package}")).read();
        }
        installed?;
    }
    Ok(())
}

fn install_packages(wanted: &str, debian_packages: &str) -> anyhow::Result<()> {
    if which::which("apt-get").is_err() {
        bail!("please install {wanted}: only Debian's packages are installed for you");
    }
    let sudo = if command("id -u").read().as_deref() == Some("0") { "" } else { "sudo " };
    command(&format!("{sudo}apt-get update -qq")).run()?;
    command(&format!("{sudo}apt-get install -y -qq --no-install-recommends {debian_packages}"))
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
}
