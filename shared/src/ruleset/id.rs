//! Stable names. Replays, settings and messages hold these, and never a name that is shown.

use std::{fmt, ops::Deref, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

const MAX_ID_BYTES: usize = 24;

/// Names a fighter, or one of a fighter's moves, counters or trials.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id(ArrayString<MAX_ID_BYTES>);

#[derive(Debug, thiserror::Error)]
#[error("an id is 1 to {MAX_ID_BYTES} lower-case letters, digits or underscores")]
pub struct BadId;

impl Id {
    pub(super) const PACK_PREFIX: &str = "pack_";

    /// The id of the player-made fighter whose files have this hash.
    pub(super) fn of_pack(hash: &[u8; 9]) -> Self {
        let text = Self::PACK_PREFIX.to_owned() + &hex::encode(hash);
        text.parse().expect("it has 23 letters and digits")
    }

    pub fn is_pack(&self) -> bool {
        self.starts_with(Self::PACK_PREFIX)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Id {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        let is_valid = !text.is_empty() && text.bytes().all(is_allowed);
        ArrayString::from(text).ok().filter(|_| is_valid).map(Self).ok_or(BadId)
    }
}

impl TryFrom<String> for Id {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().into()
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The number in a ruleset's `rules.toml`, which for built-in rules is also the name of their folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RulesVersion(pub u16);

impl RulesVersion {
    pub const CLASSIC: Self = Self(1);

    /// Classic was released before there were player-made fighters. Every later version takes them.
    pub fn takes_packs(self) -> bool {
        self > Self::CLASSIC
    }
}

impl fmt::Display for RulesVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Names a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesId {
    /// An altered copy keeps it, so only the hash tells them apart.
    pub version: RulesVersion,
    /// Of every value that affects play.
    #[serde(with = "hexadecimal")]
    pub hash: u64,
}

impl fmt::Display for RulesId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "rules {} ({:016x})", self.version, self.hash)
    }
}

/// JavaScript would round a JSON number this large, so the hash is sent as text.
mod hexadecimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}

super::within::schema!([] Id, |_| schemars::json_schema!({ "type": "string", "format": "id" }));
