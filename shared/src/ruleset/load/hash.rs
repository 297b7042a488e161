//! The hash that names a ruleset.
//!
//! It is taken over the values that the files hold, and not over their text or the structs that they
//! become. So comments, layout and the order of keys do not change it, and nor does a field that the
//! schema gains later. Replays store it, so the encoding here never changes.

use toml::de::{DeTable, DeValue};
use xxhash_rust::xxh64::xxh64;

use super::{BadRules, Source};

/// `sources` must be in the order of their paths.
pub fn of<'a>(sources: impl Iterator<Item = Source<'a>>) -> Result<u64, BadRules> {
    let mut bytes = Vec::new();
    for source in sources {
        write_text(&mut bytes, b'f', source.path);
        write_table(&mut bytes, source.table()?.get_ref());
    }
    Ok(xxh64(&bytes, 0))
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
