//! Builds the game into the server when `CLASH_EMBED_WEB` names its folder, as `cargo xtask dist` does.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

#[path = "src/web/site/listing.rs"]
mod listing;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=CLASH_EMBED_WEB");
    if env::var("CARGO_CFG_TARGET_ENV")? == "musl" {
        // This takes 0.4 MB off the shipped server, and keeps its addresses randomised.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    let mut entries = String::new();
    if let Some(folder) = env::var_os("CLASH_EMBED_WEB").map(PathBuf::from) {
        println!("cargo::rerun-if-changed={}", folder.display());
        for (name, path) in listing::list_files(&folder)? {
            if let Some(name) = name.strip_suffix(".br") {
                writeln!(entries, "({name:?}, include_bytes!({:?})),", path.canonicalize()?)?;
            }
        }
    }
    let table = PathBuf::from(env::var("OUT_DIR")?).join("embedded.rs");
    Ok(fs::write(table, format!("&[{entries}]"))?)
}
