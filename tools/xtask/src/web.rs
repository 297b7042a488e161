//! Builds the game for browsers: the wasm, its bindings and the page, each with compressed copies.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    languages, shaders,
    shell::{Run, WASM_TARGET, command, files_in, name_of, root, target_dir},
    shrink, tools,
};

/// A host may edit these, or a server write into them, so the service worker keeps no hash of them.
const EDITABLE: [&str; 2] = ["index.html", "site.json"];
pub const WORKER: &str = "worker.js";
/// It is written into the page, and is not a file of the site.
pub const LOADER: &str = "loader.js";
/// The CPU's, which the game fetches once it has started.
pub const NETWORK: &str = "cpu.network";
/// The files that start with this are fetched only when the workshop is opened.
pub const WORKSHOP: &str = "workshop-";
/// Only chat programs fetch it.
pub const CARD: &str = "card.jpg";
const BROTLI_WINDOW_BITS: i32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// Seconds to rebuild.
    Quick,
    /// The fewest bytes.
    Smallest,
}

impl Build {
    fn profile(self) -> &'static str {
        if self == Self::Quick { "web" } else { "web-dist" }
    }
}

/// One file of the site, and its size as brotli.
pub struct Sent {
    pub name: String,
    pub raw_bytes: usize,
    pub brotli_bytes: usize,
    pub gzip_bytes: usize,
}

/// Where `play` and the browser tests find the game.
pub fn quick_site() -> PathBuf {
    target_dir().join("site")
}

pub fn example_page(name: &str) -> PathBuf {
    target_dir().join("pages").join(name)
}

/// Replaces `site` with a fresh build.
pub fn build(build: Build, site: &Path) -> anyhow::Result<Vec<Sent>> {
    tools::rust_target(WASM_TARGET)?;
    let profile = build.profile();
    let wasm = target_dir().join(WASM_TARGET).join(profile).join("clash-circuit.wasm");
    if !wasm.exists() {
        eprintln!(
            "The first build compiles the engine: several minutes on two cores. Later ones compile only what has changed."
        );
    }
    command(&format!(
        "cargo build --locked -p clash-circuit --target {WASM_TARGET} --profile {profile}"
    ))
    .run()?;

    // It is built apart from the game, and so has none of the features that the engine turns on.
    command(&format!(
        "cargo rustc --locked -p clash-workshop --lib --crate-type cdylib --profile {profile}"
    ))
    .args(["--target", WASM_TARGET])
    .run()?;

    empty(site)?;
    bind(&wasm, "game", site)?;
    bind(&wasm.with_file_name("clash_workshop.wasm"), &format!("{WORKSHOP}model"), site)?;
    copy_page(site)?;
    if build == Build::Smallest {
        shrink::site(site)?;
    }
    fill_blanks(site)?;
    files_in(site)?.iter().map(|file| compress(file, build)).collect()
}

/// Builds an example as wasm, and gives a folder that serves it from an empty page.
pub fn example(package: &str, name: &str, build: Build) -> anyhow::Result<PathBuf> {
    tools::rust_target(WASM_TARGET)?;
    let (profile, folder) = (build.profile(), example_page(name));
    command(&format!("cargo build --locked -p {package} --example {name} --profile {profile}"))
        // With the game's features, it shares what has been built for the game.
        .args(["-p", "clash-circuit", "--target", WASM_TARGET])
        .run()?;
    let wasm = target_dir().join(format!("{WASM_TARGET}/{profile}/examples/{name}.wasm"));
    empty(&folder)?;
    bind(&wasm, "game", &folder)?;
    // Without an icon of its own, a browser would ask for one and log that it is missing.
    fs::write(folder.join("index.html"), r#"<link rel="icon" href="data:," />"#)?;
    Ok(folder)
}

fn empty(folder: &Path) -> anyhow::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

/// Writes the wasm into `folder` as a browser can load it, by way of `NAME.js`.
fn bind(wasm: &Path, name: &str, folder: &Path) -> anyhow::Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(false)
        .remove_producers_section(true)
        .generate(folder)
}

fn copy_page(site: &Path) -> anyhow::Result<()> {
    let web = root().join("client/web");
    for file in [files_in(&web)?, files_in(&web.join("workshop"))?].concat() {
        if file.extension().is_some_and(|extension| extension != "ts") {
            fs::copy(&file, site.join(file.file_name().unwrap_or_default()))?;
        }
    }
    fs::copy(root().join("networks/rules-3.network"), site.join(NETWORK))?;
    fs::copy(
        root().join("assets/fonts/BarlowCondensed-Bold.ttf"),
        site.join(format!("{WORKSHOP}font.ttf")),
    )?;
    shaders::build(site)
}

/// Writes the loader, the languages and the other files' hashes into the page and the service worker.
fn fill_blanks(site: &Path) -> anyhow::Result<()> {
    let (page, loader) = (site.join("index.html"), site.join(LOADER));
    let script = format!("\n{}", fs::read_to_string(&loader)?);
    fs::write(&page, fs::read_to_string(&page)?.replace("/* {{loader}} */", &script))?;
    fs::remove_file(loader)?;
    let language_blanks = languages::build(site)?;
    let mut hashes = BTreeMap::new();
    for file in files_in(site)? {
        hashes.insert(
            name_of(&file),
            format!("sha256-{}", STANDARD.encode(Sha256::digest(fs::read(&file)?))),
        );
    }
    let release = STANDARD.encode(&Sha256::digest(serde_json::to_string(&hashes)?)[..12]);
    hashes.retain(|name, _| !EDITABLE.contains(&&**name) && ![WORKER, CARD].contains(&&**name));
    // The worker would download all of them. The page keeps the one that it uses.
    let on_demand = [languages::PREFIX, languages::TYPEFACE, WORKSHOP];
    hashes.retain(|name, _| !on_demand.iter().any(|start| name.starts_with(start)));
    let scripts = hashes.keys().filter(|name| name.ends_with(".js"));
    let preloads: String =
        scripts.map(|name| format!("<link rel=\"modulepreload\" href=\"{name}\" />")).collect();
    let blanks = [
        ("{{release}}", release),
        ("{{files}}", serde_json::to_string(&hashes)?),
        ("<!-- {{preloads}} -->", preloads),
        // The page shows progress against this, because a compressed response does not tell it.
        ("{{wasm_bytes}}", site.join("game_bg.wasm").metadata()?.len().to_string()),
    ];
    let blanks =
        [&blanks.map(|(blank, value)| (blank.to_owned(), value)), &*language_blanks].concat();
    for path in ["index.html", WORKER].map(|name| site.join(name)) {
        let filled = blanks
            .iter()
            .fold(fs::read_to_string(&path)?, |text, (blank, value)| text.replace(blank, value));
        fs::write(path, filled)?;
    }
    Ok(())
}

fn compress(file: &Path, build: Build) -> anyhow::Result<Sent> {
    let (quality, level) =
        if build == Build::Quick { (3, Compression::fast()) } else { (11, Compression::best()) };
    let raw = fs::read(file)?;

    let mut brotli = Vec::new();
    let params = brotli::enc::BrotliEncoderParams {
        quality,
        lgwin: BROTLI_WINDOW_BITS,
        ..Default::default()
    };
    brotli::BrotliCompress(&mut &raw[..], &mut brotli, &params)?;
    fs::write(file.with_added_extension("br"), &brotli)?;

    let mut gzip = GzEncoder::new(Vec::new(), level);
    gzip.write_all(&raw)?;
    let gzip = gzip.finish()?;
    fs::write(file.with_added_extension("gz"), &gzip)?;

    Ok(Sent {
        name: name_of(file),
        raw_bytes: raw.len(),
        brotli_bytes: brotli.len(),
        gzip_bytes: gzip.len(),
    })
}
