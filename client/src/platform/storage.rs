//! What is kept between visits. The only way to write a file starts by reading it, so one that cannot be
//! read is never overwritten, and what another tab has added is seen.

use std::io;

use super::host::StoredFile;

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("{name} could not be read, and is left as it is: {cause}.")]
    Unreadable { name: &'static str, cause: io::Error },
    #[error("Storage is full or blocked.")]
    Unwritable,
}

/// A file that was never stored is empty.
pub fn read_stored(name: &'static str) -> Result<String, StorageError> {
    StoredFile::named(name).read().map_err(|cause| StorageError::Unreadable { name, cause })
}

/// Replaces a file's text with what `edit` makes of it, whole or not at all.
pub fn update_stored(
    name: &'static str,
    edit: impl FnOnce(&str) -> String,
) -> Result<(), StorageError> {
    update(&StoredFile::named(name), name, edit)
}

fn update(
    file: &StoredFile,
    name: &'static str,
    edit: impl FnOnce(&str) -> String,
) -> Result<(), StorageError> {
    let text = file.read().map_err(|cause| StorageError::Unreadable { name, cause })?;
    file.write(&edit(&text)).then_some(()).ok_or(StorageError::Unwritable)
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;

    #[test]
    fn a_file_that_cannot_be_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("replays.txt");
        // A symlink to itself makes a file that not even root can read.
        symlink(&path, &path).unwrap();
        let refusal = update(&StoredFile(Some(path.clone())), "replays.txt", |_| "new".into());
        assert!(refusal.unwrap_err().to_string().starts_with("replays.txt could not be read"));
        assert!(path.is_symlink());
    }

    #[test]
    fn a_file_is_created_or_read_as_an_editor_saved_it_and_a_link_to_it_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (path, link) = (folder.path().join("new/file"), folder.path().join("link"));
        update(&StoredFile(Some(path.clone())), "file", |text| format!("{text}first")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        symlink(&path, &link).unwrap();
        for saved in [&b"\xff\xfe\xe9\0"[..], b"\xfe\xff\0\xe9", b"\xef\xbb\xbf\xc3\xa9"] {
            fs::write(&path, saved).unwrap();
            update(&StoredFile(Some(link.clone())), "file", |text| format!("{text}!")).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "é!");
        }
    }
}
