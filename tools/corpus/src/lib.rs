//! The corpus: short recorded fights, with a digest of every tick. A released ruleset must play each
//! of them as it did when they were recorded.

mod case;
pub mod coverage;
mod digest;
pub mod mutation;
pub mod witnesses;

use std::collections::BTreeSet;

pub use case::{Case, Practice, Start};

/// The corpus of a released version, with one case on each line.
pub fn of_version(version: u16) -> Option<&'static str> {
    match version {
        1 => Some(include_str!("../rules-1.jsonl")),
        2 => Some(include_str!("../rules-2.jsonl")),
        _ => None,
    }
}

pub fn parse(corpus: &str) -> anyhow::Result<Vec<Case>> {
    Ok(corpus.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// The lines of a list such as `rules-2.equivalent`, without its comments.
pub fn listed(list: &str) -> BTreeSet<&str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

pub fn write(corpus: &[Case]) -> anyhow::Result<String> {
    corpus.iter().map(|case| Ok(serde_json::to_string(case)? + "\n")).collect()
}
