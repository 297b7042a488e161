//! Finds a pack among the paths in a folder or a zip, by their names alone.
//!
//! A path has `/` between its names, and a folder's path also ends with one.

use super::{Pack, PackFiles, refusal};
use crate::ruleset::{BadRules, FIGHTER_FILES};

/// Unzipping wraps a pack's folder in another, and that may be zipped and unzipped again.
const MAX_DEPTH: usize = 4;

/// What a file or a folder is to a pack, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackEntry {
    /// One of the files of a fighter's folder, with its proper name.
    Part(&'static str),
    /// A TOML file that is none of those, and so is likely to be misnamed.
    UnknownToml,
    SingleFile,
    Zip,
    Folder,
    /// A note or a picture, or something that an editor, a file manager or a zip tool has left.
    Other,
}

impl PackEntry {
    /// Letter case does not count, and nor does the `.txt` that editors and downloads add unseen.
    pub fn of(path: &str) -> Self {
        if path.split('/').any(|name| name.starts_with('.') || name == "__MACOSX") {
            return Self::Other;
        }
        let name = path[folder_of(path).len()..].to_ascii_lowercase();
        let bare = name.strip_suffix(".txt").unwrap_or(&name);
        match FIGHTER_FILES.into_iter().find(|&part| part == bare) {
            Some(part) => Self::Part(part),
            None if name.is_empty() => Self::Folder,
            None if name.ends_with(".toml") => Self::UnknownToml,
            None if name.ends_with(".zip") => Self::Zip,
            None if bare.ends_with(&format!(".{}", Pack::EXTENSION)) => Self::SingleFile,
            None => Self::Other,
        }
    }

    /// Whether it is to be read as a pack when it is dropped on the game, if only to say why it is not one.
    pub fn is_meant_as_pack(self) -> bool {
        !matches!(self, Self::UnknownToml | Self::Other)
    }

    /// A pack's name less its extension, which is the same for its folder, its zip and its single file.
    pub fn stem(name: &str) -> &str {
        let extension = match Self::of(name) {
            Self::Zip => name.rfind('.'),
            Self::SingleFile => name.to_ascii_lowercase().rfind(&format!(".{}", Pack::EXTENSION)),
            _ => None,
        };
        &name[..extension.unwrap_or(name.len())]
    }
}

/// With its `/`, or empty at the top.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The files of the one pack that is among `paths`, and any folders that have yet to be looked into.
pub fn wanted<'a>(paths: &[&'a str]) -> Result<Vec<&'a str>, BadRules> {
    if paths.len() > PackFiles::MAX_ENTRIES {
        return Err(refusal(format_args!("it holds more than {} files", PackFiles::MAX_ENTRIES)));
    }
    let mut paths = paths.to_vec();
    paths.retain(|path| path.matches('/').count() <= MAX_DEPTH);
    paths.sort_unstable();
    let is_part = |path: &str| matches!(PackEntry::of(path), PackEntry::Part(_));
    let homes = paths.iter().filter(|path| is_part(path)).map(|path| folder_of(path));
    let home = homes.min_by_key(|folder| folder.len());

    let (mut pack, mut wanted) = (home, Vec::new());
    for path in paths {
        match PackEntry::of(path) {
            entry if home == Some(folder_of(path)) => add_part(&mut wanted, path, entry)?,
            // Whatever else is in a fighter's folder, such as earlier drafts, is its maker's own business.
            _ if home.is_some_and(|home| path.starts_with(home)) => {}
            PackEntry::Folder => wanted.push(path),
            entry @ (PackEntry::Part(_) | PackEntry::SingleFile) => {
                let found = if entry == PackEntry::SingleFile { path } else { folder_of(path) };
                if let Some(other) = pack.replace(found) {
                    let cause =
                        format!("it holds both {other} and {found}; give one fighter at a time");
                    return Err(refusal(cause));
                }
                wanted.push(path);
            }
            _ => {}
        }
    }
    if wanted.is_empty() {
        let (first, extension) = (FIGHTER_FILES[0], Pack::EXTENSION);
        return Err(refusal(format_args!("it holds no {first} and no .{extension} file")));
    }
    Ok(wanted)
}

/// Takes something from the fighter's own folder, and refuses a file whose edits would never be read.
fn add_part<'a>(parts: &mut Vec<&'a str>, path: &'a str, entry: PackEntry) -> Result<(), BadRules> {
    let cause = match (entry, parts.iter().find(|other| PackEntry::of(other) == entry)) {
        (PackEntry::UnknownToml, _) => format!("a pack has only {}", FIGHTER_FILES.join(", ")),
        (PackEntry::Part(_), Some(twin)) => format!("{twin} is here too; keep only one of them"),
        (PackEntry::Part(_), None) => {
            parts.push(path);
            return Ok(());
        }
        _ => return Ok(()),
    };
    Err(BadRules::of_file(path, cause))
}
