//! The corpus: short recorded fights, with a digest of every tick. A released ruleset must play each
//! of them as it did when they were recorded.

mod case;
pub mod coverage;
mod digest;
pub mod mutation;
pub mod witnesses;

use std::collections::BTreeSet;

pub use case::{Case, Practice, Start};

/// The text of a released version's corpus.
pub fn of_version(version: u16) -> Option<&'static str> {
    match version {
        1 => Some(include_str!("../rules-1.jsonl")),
        2 => Some(include_str!("../rules-2.jsonl")),
        3 => Some(include_str!("../rules-3.jsonl")),
        _ => None,
    }
}

/// Reads a corpus, which has one case on each line.
pub fn parse(corpus: &str) -> anyhow::Result<Vec<Case>> {
    Ok(corpus.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn write(corpus: &[Case]) -> anyhow::Result<String> {
    corpus.iter().map(|case| Ok(serde_json::to_string(case)? + "\n")).collect()
}

/// The goals and changes that a `.equivalent` file names, without its comments.
pub fn listed(list: &str) -> BTreeSet<&str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}
