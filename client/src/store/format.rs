//! How a value is written as text.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::text::tr;

pub struct Format<T> {
    /// The error is the cause, which the store makes into a sentence.
    pub read: fn(&str) -> Result<T, String>,
    pub write: fn(&T) -> String,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(default)]
    version: u32,
    #[serde(flatten)]
    value: T,
}

impl<T: Serialize + DeserializeOwned> Format<T> {
    /// One JSON object on one line, with a version before its fields. A later version is refused.
    pub const fn json<const VERSION: u32>() -> Self {
        Self {
            read: |text| {
                let cause = |error: serde_json::Error| error.to_string();
                let Versioned::<Value> { version, value } =
                    serde_json::from_str(text).map_err(cause)?;
                if version > VERSION {
                    return Err(tr!("storage-newer").into());
                }
                serde_json::from_value(value).map_err(cause)
            },
            write: |value| {
                let versioned = Versioned { version: VERSION, value };
                serde_json::to_string(&versioned).expect("it is plain data") + "\n"
            },
        }
    }
}

/// One line of a file that lists things which are slow to read. It is read when first asked for, and written back as
/// it came, so a line from a later version is kept.
#[derive(Clone)]
pub struct Line<T> {
    pub text: String,
    parsed: OnceLock<T>,
}

impl<T> Line<T> {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), parsed: OnceLock::new() }
    }

    pub fn parsed(&self, parse: impl FnOnce(&str) -> T) -> &T {
        self.parsed.get_or_init(|| parse(&self.text))
    }

    pub fn join(lines: &[Self]) -> String {
        lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }
}

impl<T> PartialEq for Line<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
