//! A backup as a file: one JSON object that holds the text of each stored file. `docs/settings.md` gives the format.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use crate::{platform::Opened, store::Texts};

pub const MAX_BYTES: usize = 8 << 20;
const FORMAT: &str = "Clash Circuit backup";
const VERSION: u32 = 1;
/// For somebody who opens the file to see what it is.
const WARNING: &str = "This file holds your secret player key. Whoever has it can play as you.";

#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    /// Seconds since 1970, in UTC.
    pub saved_at: u64,
    pub files: Texts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadBackup {
    NotABackup,
    TooLarge,
    Damaged,
    Newer,
}

/// What every version begins with.
#[derive(Deserialize)]
struct Heading {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Version1 {
    format: String,
    version: u32,
    #[serde(default)]
    warning: String,
    saved_at: u64,
    checksum: String,
    files: Texts,
}

impl Backup {
    pub const FILE_NAME: &str = "clash-circuit-backup.json";

    /// Whether the text is meant as a backup, sound or not.
    pub fn is_named_in(text: &str) -> bool {
        text.contains(&format!("\"{FORMAT}\""))
    }

    pub fn read(Opened { bytes, text }: &Opened) -> Result<Self, BadBackup> {
        if !Self::is_named_in(text) {
            return Err(BadBackup::NotABackup);
        }
        if bytes.len() > MAX_BYTES {
            return Err(BadBackup::TooLarge);
        }
        let Heading { version } = serde_json::from_str(text).map_err(|_| BadBackup::Damaged)?;
        if version > VERSION {
            return Err(BadBackup::Newer);
        }
        let Version1 { saved_at, checksum, files, .. } =
            serde_json::from_str(text).map_err(|_| BadBackup::Damaged)?;
        let backup = Self { saved_at, files };
        if checksum == backup.checksum() { Ok(backup) } else { Err(BadBackup::Damaged) }
    }

    pub fn to_text(&self) -> String {
        let written = Version1 {
            format: FORMAT.into(),
            version: VERSION,
            warning: WARNING.into(),
            saved_at: self.saved_at,
            checksum: self.checksum(),
            files: self.files.clone(),
        };
        serde_json::to_string_pretty(&written).expect("it is plain data") + "\n"
    }

    /// It is of the values, so the way that the JSON is laid out makes no difference.
    fn checksum(&self) -> String {
        let mut hash = Xxh64::new(0);
        for text in self.files.iter().flat_map(|(name, text)| [name, text]) {
            hash.update(text.as_bytes());
            hash.update(&[0]);
        }
        format!("{:016x}", hash.digest())
    }
}
