//! Resolves the ids by which one part of a ruleset refers to another.

use super::{BadRules, Source, Spanned};
use crate::ruleset::Id;

/// The ids of one kind of thing, in order. There are fewer than 256.
pub struct Names {
    /// As in "move".
    kind: &'static str,
    ids: Vec<Id>,
}

impl Names {
    pub fn new(kind: &'static str, ids: impl IntoIterator<Item = Id>) -> Self {
        Self { kind, ids: ids.into_iter().collect() }
    }

    /// Reads ids from where a file declares them, and refuses one that is used twice.
    pub fn declared<'a>(
        kind: &'static str,
        source: Source,
        ids: impl IntoIterator<Item = &'a Spanned<Id>>,
    ) -> Result<Self, BadRules> {
        let mut names = Self::new(kind, []);
        for id in ids {
            let cause = format_args!("another {kind} already has the id `{id}`");
            source.ensure(!names.ids.contains(id.get_ref()), id.span(), cause)?;
            names.ids.push(*id.get_ref());
        }
        Ok(names)
    }

    pub fn position(&self, source: Source, id: &Spanned<Id>) -> Result<u8, BadRules> {
        let position = self.ids.iter().position(|known| known == id.get_ref());
        position.map(|position| position as u8).ok_or_else(|| {
            let known: Vec<_> = self.ids.iter().map(|id| &**id).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            source.error(id.span(), format!("there is no {} `{id}`; there are {known}", self.kind))
        })
    }
}
