//! Searches seeded fights for short ones that show a move in a way that a corpus lacks.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use clash_corpus::{
    Case,
    coverage::{self, Goal, Mode},
};
use clash_shared::ruleset::Ruleset;

use crate::players;

/// Of this many fights that meet a goal, the one that meets the most others for its length is kept.
const CHOICES: usize = 3;
/// Long enough after a hit to see where its victim goes.
const AFTERMATH_TICKS: u32 = 60;
/// A fight on the roof costs this many of the others.
const ROOF_COST: usize = 20;

/// Returns the goals that no seed met.
pub fn meet_goals(
    rules: &Arc<Ruleset>,
    seeds: &Range<u64>,
    corpus: &mut Vec<Case>,
) -> anyhow::Result<BTreeSet<Goal>> {
    let mut unmet = coverage::unmet_goals(rules, corpus)?;
    for goal in unmet.clone() {
        if !unmet.contains(&goal) {
            continue;
        }
        let cost = if goal.mode == Mode::Rooftop { ROOF_COST } else { 1 };
        let candidates = seeds.clone().step_by(cost).filter_map(|seed| {
            let (start, mut inputs) =
                players::fight_about(rules, goal.attack, goal.mode, seed).ok()?;
            let mut met =
                coverage::goals_met(rules, start.fight(rules).ok()?, inputs.iter().copied());
            let ticks = *met.get(&goal)? + AFTERMATH_TICKS;
            inputs.truncate(ticks as usize);
            met.retain(|goal, tick| *tick <= ticks && unmet.contains(goal));
            Some((start, inputs, met))
        });
        let best = candidates
            .take(CHOICES)
            .max_by_key(|(_, inputs, met)| 10_000 * met.len() / inputs.len());
        if let Some((start, inputs, met)) = best {
            unmet.retain(|goal| !met.contains_key(goal));
            corpus.push(Case::record(rules, goal.describe(rules), start, &inputs)?);
        }
    }
    Ok(unmet)
}
