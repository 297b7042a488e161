//! A value with its place in the file. It wraps `toml`'s own, which has no schema.

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ruleset::within::schema;

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
pub struct Spanned<T>(toml::Spanned<T>);

schema!([T: JsonSchema] Spanned<T>, |generator| T::json_schema(generator));

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.get_ref().fmt(formatter)
    }
}

impl<T> Spanned<T> {
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }

    pub fn get_ref(&self) -> &T {
        self.0.get_ref()
    }

    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}
