//! `cargo xtask dist`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::ensure;

use crate::{
    archive, languages,
    shell::{Run, command, executable, root, target_dir},
    tools,
    web::{self, Build, Sent},
    wine,
};

/// For all that an invitation fetches before READY, as brotli, in the largest language.
const BUDGET_BYTES: usize = 1_500_000;
/// What the server's headers add to each file.
const HEADER_BYTES: usize = 300;
const SERVER_BUDGET_BYTES: u64 = 12_000_000;
const WINDOWS_TARGET: &str = "x86_64-pc-windows-gnu";

#[derive(clap::Args)]
pub struct Args {
    /// Leave out the desktop client, and the server for another system
    #[arg(long)]
    server_only: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let dist = root().join("dist");
    let site = dist.join("web");
    let sent = web::build(Build::Smallest, &site)?;

    let mut programs = vec![build_server(server_build()?, &site, &dist)?];
    let mut servers = programs.clone();
    if !args.server_only {
        tools::device_headers()?;
        command("cargo build --locked --release -p clash-circuit").run()?;
        programs.push(copy_into(&dist, &executable("release", "clash-circuit"))?);
    }
    let mut made = vec![archive::pack(env::consts::ARCH, env::consts::OS, &programs, &dist)?];
    made.push(archive::pack_web(&site, &dist)?);
    if cfg!(target_os = "linux") && !args.server_only {
        let server = build_server(windows_server_build()?, &site, &dist)?;
        wine::check_server(&server)?;
        made.push(archive::pack("x86_64", "windows", std::slice::from_ref(&server), &dist)?);
        servers.push(server.clone());
        programs.push(server);
    }

    println!("\nMade {}, and:", site.display());
    for file in programs.iter().chain(&made) {
        println!("{:>8.1} MB  {}", file.metadata()?.len() as f64 / 1e6, file.display());
    }
    println!();
    // The budgets come last, so that there is something to look into when one is missed.
    report(&sent).and(servers.iter().try_for_each(|server| check_size(server)))
}

fn check_size(server: &Path) -> anyhow::Result<()> {
    let bytes = server.metadata()?.len();
    ensure!(
        bytes < SERVER_BUDGET_BYTES,
        "{} is {bytes} bytes, over its budget of {SERVER_BUDGET_BYTES}",
        server.display()
    );
    Ok(())
}

/// Builds a server with the game inside, and gives its path in `dist`.
fn build_server(
    (mut cargo, built): (Command, PathBuf),
    site: &Path,
    dist: &Path,
) -> anyhow::Result<PathBuf> {
    cargo.env("CLASH_EMBED_WEB", site).run()?;
    copy_into(dist, &built)
}

fn copy_into(folder: &Path, file: &Path) -> anyhow::Result<PathBuf> {
    let copy = folder.join(file.file_name().unwrap_or_default());
    fs::copy(file, &copy)?;
    Ok(copy)
}

fn cargo_for_server() -> Command {
    let mut cargo = command("cargo build --locked --profile server-dist -p clash-signaling");
    // Nothing unwinds through the parts that are in C, so they need no tables for it.
    cargo.env("TARGET_CFLAGS", "-fno-asynchronous-unwind-tables");
    cargo.args(["--features", "no-debug-logs"]);
    cargo
}

fn windows_server_build() -> anyhow::Result<(Command, PathBuf)> {
    tools::rust_target(WINDOWS_TARGET)?;
    tools::program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64")?;
    let mut cargo = cargo_for_server();
    cargo.args(["--target", WINDOWS_TARGET]);
    Ok((cargo, target_dir().join(WINDOWS_TARGET).join("server-dist/clash-signaling.exe")))
}

/// The command that builds the server as it is shipped, and where that leaves it. On Linux it is linked
/// with musl, statically, and so runs on any distribution.
pub fn server_build() -> anyhow::Result<(Command, PathBuf)> {
    let mut cargo = cargo_for_server();
    let mut folder = "server-dist".to_owned();
    if cfg!(target_os = "linux") {
        let target = format!("{}-unknown-linux-musl", env::consts::ARCH);
        tools::rust_target(&target)?;
        // A little of the cryptography is in C.
        tools::program("musl-gcc", "musl-tools")?;
        cargo.args(["--target", &target]).env(format!("CC_{target}"), "musl-gcc");
        folder = format!("{target}/server-dist");
    }
    Ok((cargo, executable(&folder, "clash-signaling")))
}

fn report(sent: &[Sent]) -> anyhow::Result<()> {
    println!("{:<18}{:>12}{:>12}{:>12}", "bytes", "raw", "gzip", "brotli");
    for Sent { name, raw_bytes, gzip_bytes, brotli_bytes } in sent {
        println!("{name:<18}{raw_bytes:>12}{gzip_bytes:>12}{brotli_bytes:>12}");
    }
    // Nothing waits for the pictures, the CPU's network, a typeface or the workshop, and a player needs at most one language.
    let is_waited_for = |name: &str| {
        ![web::NETWORK, web::CARD].contains(&name)
            && !name.starts_with(languages::TYPEFACE)
            && !name.starts_with(web::WORKSHOP)
            && !name.ends_with(".png")
    };
    let (languages, others): (Vec<_>, Vec<_>) = sent
        .iter()
        .filter(|file| is_waited_for(&file.name))
        .partition(|file| file.name.starts_with(languages::PREFIX));
    let largest_language = languages.into_iter().max_by_key(|file| file.brotli_bytes);
    let total = |size: fn(&Sent) -> usize| {
        others
            .iter()
            .copied()
            .chain(largest_language)
            .map(|file| size(file) + HEADER_BYTES)
            .sum::<usize>()
    };
    let megabytes = |bytes: usize| bytes as f64 / 1e6;
    let download = total(|file| file.brotli_bytes);
    println!(
        "\nAn invitation: {:.3} MB as sent, of a budget of {} MB ({:.2} MB as gzip, over plain HTTP)",
        megabytes(download),
        megabytes(BUDGET_BYTES),
        megabytes(total(|file| file.gzip_bytes)),
    );
    ensure!(download <= BUDGET_BYTES, "the download is over its budget");
    Ok(())
}
