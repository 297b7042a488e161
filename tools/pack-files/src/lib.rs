//! Reads a player-made fighter from the disk, for the desktop client, the server and the lab.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use clash_shared::ruleset::{BadRules, Pack, PackFiles, is_rules_file};

/// Far more than a pack's folder holds. It stops the search of a folder that was named by mistake.
const MAX_ENTRIES: usize = 1000;

/// Whether this is meant as a pack, sound or not.
pub fn is_pack(path: &Path) -> bool {
    path.is_dir()
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Pack::EXTENSION))
}

/// Reads and checks a pack's folder or its single file. Errors name files by their paths.
pub fn read(path: &Path) -> Result<Pack, BadRules> {
    read_files(path)?.check(&path.display().to_string())
}

pub fn read_files(path: &Path) -> Result<PackFiles, BadRules> {
    if !path.is_dir() {
        return read_text(path).map(PackFiles::SingleFile);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path).map_err(blame(path))?.take(MAX_ENTRIES) {
        let entry = entry.map_err(blame(path))?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_rules_file(&name) {
            files.push((name, read_text(&entry.path())?));
        }
    }
    files.sort();
    Ok(PackFiles::Folder(files))
}

fn read_text(path: &Path) -> Result<String, BadRules> {
    let refusal = |cause| BadRules::of_file(&path.display().to_string(), cause);
    if !fs::metadata(path).map_err(blame(path))?.is_file() {
        return Err(refusal("it is not a file".into()));
    }
    let (file, mut bytes) = (File::open(path).map_err(blame(path))?, Vec::new());
    file.take(Pack::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(blame(path))?;
    if bytes.len() > Pack::MAX_BYTES {
        return Err(refusal(format!("a pack is at most {} KiB", Pack::MAX_BYTES >> 10)));
    }
    String::from_utf8(bytes).map_err(|_| refusal("it is not UTF-8 text; save it as that".into()))
}

fn blame(path: &Path) -> impl Fn(io::Error) -> BadRules {
    move |error| BadRules::of_file(&path.display().to_string(), error)
}
