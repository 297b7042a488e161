//! The corpus: short recorded fights, with a digest of every tick. A released ruleset must play each
//! of them as it did when they were recorded.

mod case;
pub mod coverage;
mod digest;
pub mod mutation;

pub use case::{Case, Practice, Start};

/// One case on each line.
pub const RULES_1: &str = include_str!("../rules-1.jsonl");

pub fn parse(corpus: &str) -> anyhow::Result<Vec<Case>> {
    Ok(corpus.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn write(corpus: &[Case]) -> anyhow::Result<String> {
    corpus.iter().map(|case| Ok(serde_json::to_string(case)? + "\n")).collect()
}
