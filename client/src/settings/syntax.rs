//! Reads the settings one statement at a time, so that a damaged one costs only its own setting.

use std::collections::BTreeMap;

use serde_json::Value;
use toml::Spanned;
use toml_parser::{Source, lexer::TokenKind};

/// A list that has not closed after this many of TOML's tokens is taken to be damaged.
const MAX_TOKENS: usize = 10_000;

pub struct Statement {
    /// As it was written, on one line or several.
    pub text: String,
    pub line_number: usize,
}

pub fn statements(text: &str) -> Vec<Statement> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut statements, mut rest, mut line_number) = (Vec::new(), &*text, 1);
    while let Some(line) = rest.lines().next() {
        let is_sound = |text: &&str| split(text).and_then(|(_, value)| as_toml(value)).is_some();
        let text = first_statement(rest).filter(is_sound).unwrap_or(line);
        statements.push(Statement { text: text.into(), line_number });
        line_number += text.split('\n').count();
        rest = rest.get(text.len() + 1..).unwrap_or_default();
    }
    statements
}

/// It ends with the first line that leaves no bracket or string open.
fn first_statement(text: &str) -> Option<&str> {
    let mut depth = 0;
    for token in Source::new(text).lex().take(MAX_TOKENS) {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            TokenKind::Newline | TokenKind::Eof if depth <= 0 => {
                return text.get(..token.span().start());
            }
            _ => {}
        }
    }
    None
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
