//! A player-made fighter: the three files of a fighter's folder, checked, and kept as one compressed text.
//! `docs/making-a-fighter.md` describes its forms.

mod files;
mod search;
mod single_file;
mod zip;

use std::{fmt, sync::Arc};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512_256};

pub use files::PackFiles;
pub use search::PackEntry;

use super::{BadRules, Id, RulesVersion, Ruleset};
use single_file::{join, split};

/// What a pack of format 1 is written for. Stored packs and replays rely on it, so later rules that take
/// packs need a new format.
const RULES_VERSION: RulesVersion = RulesVersion(2);
const COMPRESSION_LEVEL: u8 = 9;
/// The `file` of an error that is about none of a pack's files in particular.
const WHOLE_PACK: &str = Pack::EXTENSION;

/// There is no way to make one that has not been checked.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pack {
    id: Id,
    name: Arc<str>,
    compressed: Arc<[u8]>,
}

impl Pack {
    /// The extension of a pack's single file.
    pub const EXTENSION: &str = "fighter";
    /// The most text that a pack's files may hold together.
    pub const MAX_BYTES: usize = 96 << 10;
    /// As base64, this much still fits in one of a room's messages.
    pub const MAX_COMPRESSED_BYTES: usize = 11 << 10;
    /// How many a device keeps, and how many a server offers.
    pub const MAX_KEPT: usize = 12;

    /// The rules that every pack is checked against, and plays by.
    pub fn rules() -> &'static Arc<Ruleset> {
        Ruleset::built_in(RULES_VERSION).expect("released rules are never removed")
    }

    /// Its fighter's id, which is a hash of its files. Any edit makes another fighter.
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes the files of a fighter's folder, each with its proper name. Errors name those files.
    fn from_parts<'a>(
        parts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, BadRules> {
        Self::checked(&join(parts)?, None)
    }

    /// Errors give a line of the whole file.
    fn from_single_file(text: &str) -> Result<Self, BadRules> {
        let sections = split(text)?;
        Self::from_parts(sections.iter().map(|section| (section.name, section.text))).map_err(
            |error| match (sections.iter().find(|section| section.name == error.file), error.line) {
                (Some(section), Some(line)) => {
                    BadRules { line: Some(section.mark_line + line), ..refusal(error.cause) }
                }
                _ if error.file == WHOLE_PACK => error,
                _ => refusal(error),
            },
        )
    }

    /// A built-in fighter of [`Self::rules`], as a start for a new one.
    pub fn of_built_in(id: Id) -> Result<Self, BadRules> {
        let (files, folder) = (Ruleset::built_in_files(RULES_VERSION), format!("fighters/{id}/"));
        Self::from_parts(
            files.iter().filter_map(|&(path, text)| Some((path.strip_prefix(&folder)?, text))),
        )
    }

    /// Reads it as a replay or a message holds it.
    pub fn from_compressed(compressed: &[u8]) -> Result<Self, BadRules> {
        let text = decompress(compressed).ok_or_else(|| refusal("it is damaged, or too large"))?;
        Self::checked(&text, Some(compressed))
    }

    pub fn compressed(&self) -> &[u8] {
        &self.compressed
    }

    pub fn to_single_file(&self) -> String {
        decompress(&self.compressed).expect("it was checked as it was made")
    }

    /// The name and the text of each file of its folder.
    pub fn to_folder(&self) -> Vec<(String, String)> {
        let text = self.to_single_file();
        let sections = split(&text).expect("it was checked as it was made");
        sections.iter().map(|section| (section.name.into(), section.text.into())).collect()
    }

    fn checked(text: &str, compressed: Option<&[u8]>) -> Result<Self, BadRules> {
        let id =
            Id::of_pack(Sha512_256::digest(text).first_chunk().expect("the hash has 32 bytes"));
        let (sections, folder) = (split(text)?, format!("fighters/{id}/"));
        let paths: Vec<_> = sections.iter().map(|section| folder.clone() + section.name).collect();
        let own = paths.iter().zip(&sections).map(|(path, section)| (&**path, section.text));
        let common = Ruleset::built_in_files(RULES_VERSION)
            .into_iter()
            .filter(|&(path, _)| path == "poses.toml");
        let mut files: Vec<(&str, &str)> = common.collect();
        files.extend(own);
        let fighter = Self::rules()
            .load_fighter(files)
            .map_err(|error| BadRules { file: error.file.replace(&folder, ""), ..error })?;

        let compressed: Arc<[u8]> = compressed
            .map_or_else(|| compress_to_vec(text.as_bytes(), COMPRESSION_LEVEL).into(), Arc::from);
        if compressed.len() > Self::MAX_COMPRESSED_BYTES {
            let (size, most) = (compressed.len(), Self::MAX_COMPRESSED_BYTES);
            return Err(refusal(format_args!(
                "it compresses to {size} bytes, and a pack to at most {most}"
            )));
        }
        Ok(Self { id, name: fighter.name.into(), compressed })
    }
}

impl Ruleset {
    /// [`Pack::rules`], with these fighters as well. Their order, and any that comes twice, make no difference.
    ///
    /// # Panics
    /// If there are more than twice [`Pack::MAX_KEPT`].
    pub fn with_packs(packs: impl IntoIterator<Item = Pack>) -> Arc<Self> {
        let mut packs = Vec::from_iter(packs);
        packs.sort_by_key(Pack::id);
        packs.dedup();
        if packs.is_empty() {
            return Pack::rules().clone();
        }
        let in_folder = |pack: &Pack| {
            let id = pack.id;
            pack.to_folder()
                .into_iter()
                .map(move |(name, text)| (format!("fighters/{id}/{name}"), text))
        };
        let own: Vec<_> = packs.iter().flat_map(in_folder).collect();
        let mut files: Vec<(&str, &str)> = Ruleset::built_in_files(RULES_VERSION);
        files.extend(own.iter().map(|(path, text)| (&**path, &**text)));
        let rules = Self::load(files).expect("each pack was checked against these rules");
        Arc::new(Self { base_id: Pack::rules().id, packs, ..rules })
    }

    pub fn pack(&self, id: Id) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.id == id)
    }
}

/// An error about the pack as a whole.
fn refusal(cause: impl fmt::Display) -> BadRules {
    BadRules::of_file(WHOLE_PACK, cause)
}

fn too_much_text() -> BadRules {
    refusal(format_args!("a pack's files are at most {} KiB together", Pack::MAX_BYTES >> 10))
}

fn decompress(compressed: &[u8]) -> Option<String> {
    String::from_utf8(decompress_to_vec_with_limit(compressed, Pack::MAX_BYTES).ok()?).ok()
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Pack {}

impl fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.id)
    }
}

/// In a message or in storage, a pack is its compressed bytes as unpadded URL-safe base64.
impl TryFrom<String> for Pack {
    type Error = BadRules;

    fn try_from(letters: String) -> Result<Self, BadRules> {
        Self::from_compressed(&URL_SAFE_NO_PAD.decode(letters).map_err(refusal)?)
    }
}

impl From<Pack> for String {
    fn from(pack: Pack) -> Self {
        URL_SAFE_NO_PAD.encode(pack.compressed)
    }
}
