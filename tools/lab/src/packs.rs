//! `clash-lab export` and `clash-lab pack`: a pack's folder, and its single file.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clash_shared::ruleset::{Pack, PackEntry, Ruleset};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A built-in fighter, such as knight, or a pack: a .fighter file, a zip or a folder
    fighter: String,
    /// The folder to make
    folder: PathBuf,
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// The pack's folder, or a zip of it
    pack: PathBuf,
    /// The file to write [default: its name and .fighter, beside it]
    file: Option<PathBuf>,
}

pub fn export(args: &ExportArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (source, folder) = (Path::new(&args.fighter), args.folder.display());
    let pack = match Ruleset::newest().hero(&args.fighter) {
        Ok(hero) if !source.is_file() => Pack::of_built_in(hero.id)?,
        Err(unknown) if !source.exists() && source.extension().is_none() => {
            return Err(unknown).context(args.fighter.clone());
        }
        _ => clash_pack_files::read(source)?,
    };
    let is_free = fs::read_dir(&args.folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_free, "{folder} is not empty, and is left as it is");
    fs::create_dir_all(&args.folder).with_context(|| folder.to_string())?;
    for (name, text) in pack.to_folder() {
        fs::write(args.folder.join(name), text).with_context(|| folder.to_string())?;
    }
    Ok(writeln!(out, "Made {folder}. Drop it on the game to play it.")?)
}

pub fn pack(args: &PackArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (pack, source) = (clash_pack_files::read(&args.pack)?, args.pack.canonicalize()?);
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let stem = if source.is_dir() { &name } else { PackEntry::stem(&name) };
    let beside = source.with_file_name(stem).with_added_extension(Pack::EXTENSION);
    let file = args.file.as_ref().unwrap_or(&beside);
    let is_source = file.canonicalize().is_ok_and(|file| file == source);
    ensure!(!is_source, "{} is a single file already", args.pack.display());
    fs::write(file, pack.to_single_file()).with_context(|| file.display().to_string())?;
    Ok(writeln!(out, "Wrote {}", file.display())?)
}
