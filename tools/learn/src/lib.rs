//! Teaches a [`Network`](clash_shared::network::Network) to play, by policy gradients against a league.
//!
//! Floating point is used only here. `docs/learning.md` gives the method and what it reaches.

mod batch;
mod chance;
mod environment;
mod league;
mod learner;
mod model;
mod optimiser;
mod policy;
mod script;
mod shard;
mod starts;
#[cfg(test)]
mod tests;
mod trainer;
mod variants;
mod whims;

pub use environment::{Conditions, Environment};
pub use league::{Opponent, Seating};
pub use script::{Script, ScriptPlayer, UnknownScript};
pub use shard::Score;
pub use trainer::{Progress, Trainer};
pub use variants::RulesFiles;
