//! Plays a fighter to find what its maker would want to know. `clash-lab check` and the workshop both run this.

pub mod advantage;
pub mod attempts;
mod loops;
mod poses;
mod recording;
mod unblockables;

use std::sync::Arc;

use clash_shared::{
    cpu::{Cpu, Level},
    fight::Setup,
    player,
    replay::Replay,
    rng::Rng,
    ruleset::{Fighter, Id, Ruleset},
};
use serde::Serialize;

pub type Search = fn(&Arc<Ruleset>, &Fighter) -> Vec<Found>;

pub const SEARCHES: [Search; 3] = [loops::search, unblockables::search, poses::search];
/// How many matches are played against each built-in fighter, unless more are asked for.
pub const USUAL_MATCHES: u32 = 20;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    EndlessCombo,
    Unblockable,
    PoseMissesHitbox,
}

/// What a search has found.
pub struct Found {
    pub kind: Kind,
    pub move_id: Id,
    /// The number to change, as a path from the move in `fighter.toml`.
    pub field: &'static str,
    pub description: String,
    pub replay: Replay,
}

/// Those against whom a win rate is measured.
pub fn roster(rules: &Ruleset) -> impl Iterator<Item = &Fighter> {
    rules.heroes().iter().filter(|hero| !hero.id.is_pack())
}

/// Whether `fighter` wins the match with this number, when the Hard CPU plays both. They swap sides for each.
pub fn wins(rules: &Arc<Ruleset>, fighter: &Fighter, opponent: &Fighter, number: u32) -> bool {
    let (own_side, mut fighters) = (number as usize % 2, [opponent.index; 2]);
    fighters[own_side] = fighter.index;
    let setup =
        Setup::versus(rules, fighters, Rng::new(1 << 32 | u64::from(number)).next_u64() as u32);
    let mut seated = [0, 1].map(|side| Cpu::new(side, Level::Hard, setup.seed_of_side(side)));
    let (end, _) = player::play_out(&setup, &mut seated, |_| {});
    end.result().and_then(|result| result.winner()) == Some(own_side)
}
