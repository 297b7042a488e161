//! The files that outlast a restart: the account with the authority, the certificate, and when the
//! authority may next be asked. Losing them would mean asking too often.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use tempfile::NamedTempFile;
use url::Url;

pub const ACCOUNT: &str = "account.json";
pub const CERTIFICATE: &str = "certificate.pem";
pub const BACKOFF: &str = "backoff.json";

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// Each authority has its own folder, so that a test certificate is never taken for a real one.
    pub fn open(data: &Path, domain: &str, directory: &Url) -> anyhow::Result<Self> {
        let authority = xxhash_rust::xxh64::xxh64(directory.as_str().as_bytes(), 0) as u32;
        let folder = data.join("certificates").join(format!("{domain}-{authority:08x}"));
        let writable = fs::create_dir_all(&folder).and_then(|()| NamedTempFile::new_in(&folder));
        writable.with_context(|| {
            let folder = folder.display();
            format!("cannot keep a certificate in {folder}; name a writable folder with --data")
        })?;
        Ok(Self { folder })
    }

    /// Gives `None` if there is no such file yet.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        let path = self.folder.join(name);
        let parsed = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            text => text.map_err(Into::into).and_then(|text| parse(&text)),
        };
        parsed.map(Some).with_context(|| {
            format!("cannot read {}; mend it, or delete it to start afresh", path.display())
        })
    }

    /// The file is replaced whole or not at all, and only its owner can read it.
    pub fn write(&self, name: &str, text: &str) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        let written = NamedTempFile::new_in(&self.folder).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            Ok(file.persist(&path).map(drop)?)
        });
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}
