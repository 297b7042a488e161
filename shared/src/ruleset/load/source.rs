//! One file of a ruleset, and errors that say where in it something is wrong.

use std::{fmt, ops::Range};

use serde::de::DeserializeOwned;
use toml::{Spanned, de::DeTable};

use super::{Encoded, node::Node};

/// An error quotes what it could not read, and that may be as long as the file.
const MAX_CAUSE_CHARS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct BadRules {
    /// From the ruleset's folder.
    pub file: String,
    /// `None` if the fault is the whole file's, as when it is missing.
    pub line: Option<usize>,
    pub cause: String,
}

impl BadRules {
    pub fn of_file(file: &str, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string().replace(char::is_control, " ");
        Self { file: file.into(), line: None, cause: cause.chars().take(MAX_CAUSE_CHARS).collect() }
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn table(self) -> Result<Spanned<DeTable<'a>>, BadRules> {
        DeTable::parse(self.text).map_err(|error| {
            let error = self.error(error.span().unwrap_or_default(), error.message());
            let line = error.line.and_then(|line| self.text.lines().nth(line - 1));
            match line.and_then(pasting_slip) {
                Some(slip) => BadRules { cause: format!("{}; {slip}", error.cause), ..error },
                None => error,
            }
        })
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, BadRules> {
        self.read(&self.table()?)
    }

    /// For a file that affects play, and so goes into the ruleset's hash.
    pub(super) fn parse_and_encode<T: DeserializeOwned>(self) -> Result<(T, Encoded), BadRules> {
        let table = self.table()?;
        Ok((self.read(&table)?, Encoded::new(self.path, table.get_ref())))
    }

    fn read<T: DeserializeOwned>(self, table: &Spanned<DeTable>) -> Result<T, BadRules> {
        let parsed = T::deserialize(Node::root(table));
        parsed.map_err(|error| self.error(error.span.unwrap_or_default(), error.cause))
    }

    /// Blames the line on which the bytes in `span` begin.
    pub fn error(self, span: Range<usize>, cause: impl fmt::Display) -> BadRules {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        BadRules { line: Some(line), ..BadRules::of_file(self.path, cause) }
    }

    pub fn ensure(
        self,
        holds: bool,
        span: Range<usize>,
        cause: impl fmt::Display,
    ) -> Result<(), BadRules> {
        if holds { Ok(()) } else { Err(self.error(span, cause)) }
    }
}

/// What a word processor, a web page or a chat has left in a line that is not TOML. Such a line looks right, so
/// the parser's own words would not lead anyone to the fault.
fn pasting_slip(line: &str) -> Option<&'static str> {
    let is_odd_space = |letter: char| {
        !letter.is_ascii() && letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
    };
    if line.starts_with("```") {
        Some("delete the lines of ```")
    } else if line.contains(['“', '”', '„']) {
        Some("this line has curly quotes, so type straight ones")
    } else if line.contains(is_odd_space) {
        Some("this line has a no-break, wide or invisible space, so type it again")
    } else {
        None
    }
}
