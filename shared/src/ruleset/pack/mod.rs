//! A player-made fighter: the three files of a fighter's folder, checked, and kept as one compressed text.
//! `docs/making-a-fighter.md` describes its forms.

mod files;
mod recent;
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

use super::{BadRules, Fighter, Id, RulesId, Ruleset};
use single_file::{join, split};

const COMPRESSION_LEVEL: u8 = 9;
/// The `file` of an error that is about none of a pack's files in particular.
const WHOLE_PACK: &str = Pack::EXTENSION;

/// What comes before the pack in a link.
const LINK_MARK: &str = "#pack=";

/// There is no way to make one that has not been checked.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pack {
    id: Id,
    name: Arc<str>,
    compressed: Arc<[u8]>,
    /// The newest built-in rules under which it loads.
    checked_under: RulesId,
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

    /// Its fighter's id, which is a hash of its files. Any edit makes another fighter.
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it can be played under these rules. Later rules may lack a rival or a pose that it names.
    pub fn fits(&self, rules: &Ruleset) -> bool {
        // Older rules are needed only for what was stored under them, so the pack is tried there when it is asked about.
        let loads = |older: &Arc<Ruleset>| self.fighter_under(older).is_ok();
        let version = rules.base_id.version;
        rules.base_id == self.checked_under
            || version < self.checked_under.version
                && version.takes_packs()
                && Ruleset::named(rules.base_id).is_ok_and(loads)
    }

    fn fighter_under(&self, rules: &Ruleset) -> Result<Arc<Fighter>, BadRules> {
        recent::fighter(rules, self.id, &self.to_single_file())
    }

    /// Takes the files of a fighter's folder, each with its proper name. Errors name those files.
    pub fn from_parts<'a>(
        parts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, BadRules> {
        Self::checked(&join(parts)?, None)
    }

    /// Errors give a line of the whole file.
    pub fn from_single_file(text: &str) -> Result<Self, BadRules> {
        let sections = split(text)?;
        let pack = Self::from_parts(sections.iter().map(|section| (section.name, section.text)));
        pack.map_err(|error| {
            let section = sections.iter().find(|section| section.name == error.file);
            match section.zip(error.line).map(|(section, line)| section.mark_line + line) {
                line @ Some(_) => BadRules { line, ..refusal(error.cause) },
                None if error.file == WHOLE_PACK => error,
                None => refusal(error),
            }
        })
    }

    /// The single file that these files of a folder make, unchecked.
    pub fn join<'a>(
        parts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<String, BadRules> {
        join(parts)
    }

    /// The fighter of a single file under the newest rules, for showing while it is edited. This is several times
    /// quicker than making a pack of it, but no fight can use it.
    pub fn preview(text: &str) -> Result<Fighter, BadRules> {
        load_fighter(Ruleset::newest(), Id::of_pack(&Default::default()), text)
    }

    /// A built-in fighter of the newest rules, as a start for a new one.
    pub fn of_built_in(id: Id) -> Result<Self, BadRules> {
        let files = Ruleset::built_in_files(Ruleset::newest_version());
        let folder = format!("fighters/{id}/");
        let own =
            files.iter().filter_map(|&(path, text)| Some((path.strip_prefix(&folder)?, text)));
        Self::from_parts(own)
    }

    /// Reads it as a replay or a message holds it.
    pub fn from_compressed(compressed: &[u8]) -> Result<Self, BadRules> {
        let text = decompress(compressed).ok_or_else(|| refusal("it is damaged, or too large"))?;
        Self::checked(&text, Some(compressed))
    }

    pub fn compressed(&self) -> &[u8] {
        &self.compressed
    }

    /// `page` is where the game is served.
    pub fn to_link(&self, page: &str) -> String {
        format!("{page}{LINK_MARK}{}", String::from(self.clone()))
    }

    /// `None` if the link holds none.
    pub fn from_link(link: &str) -> Option<Result<Self, BadRules>> {
        crate::link::read(link, LINK_MARK, |letters| letters.to_owned().try_into())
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

    /// A pack that is being made must fit the newest rules. One that was `compressed` earlier, for a replay,
    /// a room or a device, only has to fit some version.
    fn checked(text: &str, compressed: Option<&[u8]>) -> Result<Self, BadRules> {
        let id =
            Id::of_pack(Sha512_256::digest(text).first_chunk().expect("the hash has 32 bytes"));
        let load = |rules: &Ruleset| {
            Ok((recent::fighter(rules, id, text)?.name.as_str().into(), rules.id))
        };
        let (name, checked_under) = load(Ruleset::newest()).or_else(|error: BadRules| {
            let older = Ruleset::built_in_versions().rev().skip(1);
            let tried = older.filter(|version| compressed.is_some() && version.takes_packs());
            tried.filter_map(Ruleset::built_in).find_map(|rules| load(rules).ok()).ok_or(error)
        })?;

        let compressed: Arc<[u8]> = compressed
            .map_or_else(|| compress_to_vec(text.as_bytes(), COMPRESSION_LEVEL).into(), Arc::from);
        if compressed.len() > Self::MAX_COMPRESSED_BYTES {
            let (size, most) = (compressed.len(), Self::MAX_COMPRESSED_BYTES);
            let cause = format!("it compresses to {size} bytes, and a pack to at most {most}");
            return Err(refusal(cause));
        }
        Ok(Self { id, name, compressed, checked_under })
    }
}

impl Ruleset {
    /// These built-in rules, with each of the packs that fits them as one more hero. Their order, and any that
    /// comes twice, make no difference.
    ///
    /// # Panics
    /// If there are more than twice [`Pack::MAX_KEPT`].
    pub fn with_packs(self: &Arc<Self>, packs: impl IntoIterator<Item = Pack>) -> Arc<Self> {
        let mut packs = Vec::from_iter(packs.into_iter().filter(|pack| pack.fits(self)));
        packs.sort_by_key(Pack::id);
        packs.dedup();
        assert!(packs.len() <= 2 * Pack::MAX_KEPT, "too many packs");
        if packs.is_empty() {
            return self.clone();
        }
        let fighter =
            |pack: &Pack| Fighter::clone(&pack.fighter_under(self).expect("it fits these rules"));
        let mut rules = Self::clone(self);
        rules.set_pack_fighters(packs.iter().map(fighter).collect());
        Arc::new(Self { packs, ..rules })
    }

    /// The newest rules that all of these packs fit, with the packs. It shows them before a match's rules are known.
    pub fn fitting(packs: &[Pack]) -> Arc<Self> {
        let mut newest_first = Self::built_in_versions().rev().filter_map(Self::built_in);
        let rules = newest_first.find(|rules| packs.iter().all(|pack| pack.fits(rules)));
        rules.unwrap_or_else(Self::newest).with_packs(packs.iter().cloned())
    }

    pub fn pack(&self, id: Id) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.id == id)
    }
}

/// The pack's fighter, as it would be under these rules. Errors name the pack's own files.
fn load_fighter(rules: &Ruleset, id: Id, text: &str) -> Result<Fighter, BadRules> {
    let (folder, sections) = (format!("fighters/{id}/"), split(text)?);
    let paths: Vec<_> = sections.iter().map(|section| folder.clone() + section.name).collect();
    let files = paths.iter().zip(sections).map(|(path, section)| (&**path, section.text));
    let loaded = rules.load_fighter(files);
    loaded.map_err(|error| BadRules { file: error.file.replace(&folder, ""), ..error })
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
