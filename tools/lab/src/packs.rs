//! `clash-lab export` and `clash-lab pack`: a pack's folder, and its single file.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clash_shared::ruleset::Pack;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A built-in fighter, such as knight, or a .fighter file
    fighter: String,
    /// The folder to make
    folder: PathBuf,
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// The pack's folder
    folder: PathBuf,
    /// The file to write [default: the folder's name and .fighter, beside it]
    file: Option<PathBuf>,
}

pub fn export(args: &ExportArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let (source, folder) = (Path::new(&args.fighter), args.folder.display());
    let pack = if source.is_file() || source.extension().is_some() {
        clash_pack_files::read(source)?
    } else {
        Pack::of_built_in(
            Pack::rules().hero(&args.fighter).with_context(|| args.fighter.clone())?.id,
        )?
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
    let pack = clash_pack_files::read(&args.folder)?;
    ensure!(args.folder.is_dir(), "{} is a single file already", args.folder.display());
    let beside = args.folder.canonicalize()?.with_added_extension(Pack::EXTENSION);
    let file = args.file.as_ref().unwrap_or(&beside);
    fs::write(file, pack.to_single_file()).with_context(|| file.display().to_string())?;
    Ok(writeln!(out, "Wrote {}", file.display())?)
}
