//! Which files of a folder make up the site. The build script uses this too.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Every file below `folder` that is not hidden, with the name that a URL would give it.
pub fn list_files(folder: &Path) -> walkdir::Result<Vec<(String, PathBuf)>> {
    let visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let below = entry.path().iter().skip(folder.iter().count());
            let parts: Vec<_> = below.map(|part| part.to_string_lossy()).collect();
            files.push((parts.join("/"), entry.path().to_owned()));
        }
    }
    Ok(files)
}
