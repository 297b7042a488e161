//! `cargo xtask dist`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::ensure;
use flate2::{Compression, write::GzEncoder};

use crate::{
    shell::{Run, command, executable, root},
    tools,
    web::{self, Build, Sent},
};

/// For everything that a browser downloads to play, as brotli.
const BUDGET_BYTES: usize = 4_000_000;

pub fn run() -> anyhow::Result<()> {
    let dist = root().join("dist");
    let site = dist.join("web");
    let sent = web::build(Build::Smallest, &site)?;

    let (mut build, built) = server_build()?;
    build.env("CLASH_EMBED_WEB", &site).run()?;
    let server = dist.join(built.file_name().unwrap_or_default());
    fs::copy(built, &server)?;

    let name = format!(
        "clash-circuit-{}-{}-{}",
        env!("CARGO_PKG_VERSION"),
        env::consts::ARCH,
        env::consts::OS
    );
    let archive = dist.join(format!("{name}.tar.gz"));
    pack(&archive, Path::new(&name), &server, &site)?;
    println!("\nMade {}, {} and {}\n", server.display(), site.display(), archive.display());
    report(&sent)
}

/// The command that builds the server as it is shipped, and where that leaves it. On Linux it is linked
/// with musl, statically, and so runs on any distribution.
pub fn server_build() -> anyhow::Result<(Command, PathBuf)> {
    let mut cargo = command("cargo build --locked --release -p clash-signaling");
    let mut folder = "release".to_owned();
    if cfg!(target_os = "linux") {
        let target = format!("{}-unknown-linux-musl", env::consts::ARCH);
        tools::rust_target(&target)?;
        cargo.args(["--target", &target]);
        folder = format!("{target}/release");
    }
    Ok((cargo, executable(&folder, "clash-signaling")))
}

fn pack(archive: &Path, folder: &Path, server: &Path, site: &Path) -> anyhow::Result<()> {
    let mut tar =
        tar::Builder::new(GzEncoder::new(fs::File::create(archive)?, Compression::default()));
    tar.append_path_with_name(server, folder.join(server.file_name().unwrap_or_default()))?;
    tar.append_dir_all(folder.join("web"), site)?;
    tar.append_dir_all(folder.join("deploy"), root().join("signaling/deploy"))?;
    for licence in
        ["LICENSE-APACHE", "LICENSE-MIT", "assets/fonts/OFL.txt"].map(|name| root().join(name))
    {
        tar.append_path_with_name(&licence, folder.join(licence.file_name().unwrap_or_default()))?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

fn report(sent: &[Sent]) -> anyhow::Result<()> {
    println!("{:<18}{:>12}{:>12}{:>12}", "bytes", "raw", "gzip", "brotli");
    for Sent { name, raw_bytes, gzip_bytes, brotli_bytes } in sent {
        println!("{name:<18}{raw_bytes:>12}{gzip_bytes:>12}{brotli_bytes:>12}");
    }
    let total = |size: fn(&Sent) -> usize| sent.iter().map(size).sum::<usize>();
    let megabytes = |bytes: usize| bytes as f64 / 1e6;
    let download = total(|file| file.brotli_bytes);
    println!(
        "\nDownload: {:.2} MB as sent, of a budget of {} MB ({:.2} MB as gzip, over plain HTTP)",
        megabytes(download),
        megabytes(BUDGET_BYTES),
        megabytes(total(|file| file.gzip_bytes)),
    );
    ensure!(download <= BUDGET_BYTES, "the download is over its budget");
    Ok(())
}
