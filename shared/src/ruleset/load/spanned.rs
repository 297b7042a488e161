//! A value with its place in the file.

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ruleset::within::schema;

/// The value, and where it starts and ends. `node.rs` knows this type by its name.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spanned<T>(T, usize, usize);

schema!([T: JsonSchema] Spanned<T>, |generator| T::json_schema(generator));

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.get_ref().fmt(formatter)
    }
}

impl<T> Spanned<T> {
    pub fn span(&self) -> Range<usize> {
        self.1..self.2
    }

    pub fn get_ref(&self) -> &T {
        &self.0
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}
