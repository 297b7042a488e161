//! Cuts the settings' text into statements. Each is parsed as TOML by itself, so that a damaged one costs
//! only its own setting.

use std::collections::BTreeMap;

use serde_json::Value;
use toml::Spanned;

/// A value that has not closed after this many lines is taken to be damaged.
const MAX_VALUE_LINES: usize = 200;

pub struct Statement {
    /// As it was written, on one line or several.
    pub text: String,
    pub line_number: usize,
}

pub fn statements(text: &str) -> Vec<Statement> {
    let lines: Vec<_> =
        text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).collect();
    let (mut statements, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let may_run_on = split(lines[start]).is_some_and(|(_, value)| {
            ["[", "{", "\"\"\"", "'''"].iter().any(|opening| value.starts_with(opening))
        });
        let is_whole = |&count: &usize| {
            split(&lines[start..start + count].join("\n"))
                .is_some_and(|(_, value)| as_toml(value).is_some())
        };
        let most_lines = if may_run_on { MAX_VALUE_LINES.min(lines.len() - start) } else { 0 };
        let count = (1..=most_lines).find(is_whole).unwrap_or(1);
        statements.push(Statement {
            text: lines[start..start + count].join("\n"),
            line_number: start + 1,
        });
        start += count;
    }
    statements
}

/// A statement's name, in lower case, and all that follows its equals sign.
pub fn split(statement: &str) -> Option<(String, &str)> {
    let (name, value) =
        statement.split_once('=').filter(|_| !statement.trim_start().starts_with('#'))?;
    Some((name.trim().trim_matches(['"', '\'']).to_lowercase(), value.trim()))
}

/// A value, and the comment after it. `is_word` says that the setting is usually text.
pub fn parse_value(text: &str, is_word: bool) -> Option<(Value, &str)> {
    // A name such as 0x10 or 2026-12-25 means what it says, and not TOML's number or date.
    let strict = as_toml(text).filter(|(value, _)| !is_word || value.is_string());
    strict.or_else(|| as_loose(text, is_word)).map(|(value, end)| (value, &text[end..]))
}

pub fn write_value(value: &Value) -> String {
    toml::Value::try_from(value).expect("no setting is null").to_string()
}

/// The value at the start of `text`, and where it ends.
fn as_toml(text: &str) -> Option<(Value, usize)> {
    const KEY: &str = "v=";
    let mut table: BTreeMap<String, Spanned<Value>> =
        toml::from_str(&format!("{KEY}{text}")).ok()?;
    let value = table.remove("v").filter(|_| table.is_empty())?;
    let end = value.span().end - KEY.len();
    Some((value.into_inner(), end))
}

/// What version 1 has always accepted besides TOML: JSON's escapes, `TRUE` in any case, and words without quotes.
fn as_loose(text: &str, is_word: bool) -> Option<(Value, usize)> {
    let as_json = |json: &str| {
        let mut values = serde_json::Deserializer::from_str(json).into_iter::<Value>();
        Some((values.next()?.ok()?, values.byte_offset()))
    };
    let as_word = || {
        let word = text.split('#').next()?.trim_end();
        let value = as_json(&word.to_lowercase()).filter(|&(_, end)| end == word.len());
        value.or((is_word && !word.starts_with(['"', '\''])).then(|| (word.into(), word.len())))
    };
    let ends_well = |&(_, end): &(Value, usize)| {
        text.get(end..).is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('#'))
    };
    [as_json(text), as_json(&text.replace('\'', "\"")), as_word()]
        .into_iter()
        .flatten()
        .find(ends_well)
}
