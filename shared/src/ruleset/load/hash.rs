//! The hash that names a ruleset.
//!
//! It is taken over the values that the files hold, and not over their text or the structs that they
//! become. So comments, layout and the order of keys do not change it, and nor does a field that the
//! schema gains later. Replays store it, so the encoding here never changes.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};
use xxhash_rust::xxh64::Xxh64;

/// One file's share of what is hashed.
pub struct Encoded {
    path: String,
    bytes: Vec<u8>,
}

impl Encoded {
    pub fn new(path: &str, table: &DeTable) -> Self {
        let mut bytes = Vec::new();
        write_text(&mut bytes, b'f', path);
        write_table(&mut bytes, table);
        Self { path: path.into(), bytes }
    }
}

/// The files are taken in the order of their paths.
pub fn of<'a>(files: impl Iterator<Item = &'a Encoded>) -> u64 {
    let mut hash = Xxh64::new(0);
    let by_path = BTreeMap::from_iter(files.map(|file| (&*file.path, &*file.bytes)));
    by_path.into_values().for_each(|bytes| hash.update(bytes));
    hash.digest()
}

fn write_table(bytes: &mut Vec<u8>, table: &DeTable) {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|&(key, _)| key.get_ref());
    write_number(bytes, b't', entries.len() as i64);
    for (key, value) in entries {
        write_text(bytes, b'k', key.get_ref());
        write_value(bytes, value.get_ref());
    }
}

fn write_value(bytes: &mut Vec<u8>, value: &DeValue) {
    match value {
        DeValue::Table(table) => write_table(bytes, table),
        DeValue::Array(values) => {
            write_number(bytes, b'a', values.len() as i64);
            values.iter().for_each(|value| write_value(bytes, value.get_ref()));
        }
        DeValue::String(text) => write_text(bytes, b's', text),
        DeValue::Boolean(flag) => write_number(bytes, b'b', (*flag).into()),
        DeValue::Integer(digits) => {
            let number = i64::from_str_radix(digits.as_str(), digits.radix());
            write_number(bytes, b'i', number.unwrap_or_default());
        }
        // No field that affects play takes these, so a file that has one was already refused.
        DeValue::Float(_) | DeValue::Datetime(_) => {}
    }
}

fn write_text(bytes: &mut Vec<u8>, tag: u8, text: &str) {
    write_number(bytes, tag, text.len() as i64);
    bytes.extend(text.bytes());
}

fn write_number(bytes: &mut Vec<u8>, tag: u8, number: i64) {
    bytes.push(tag);
    bytes.extend(number.to_le_bytes());
}
