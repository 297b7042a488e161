//! Searches seeded fights for short ones that meet the goals that a corpus has not met.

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
/// Fights on the roof are slow to simulate, so only one seed in this many is tried there.
const ROOF_SEED_STEP: usize = 20;

/// Adds cases for the unmet goals, except for `impossible` ones. Returns the others that no seed met.
pub fn meet_goals(
    rules: &Arc<Ruleset>,
    impossible: &BTreeSet<&str>,
    seeds: &Range<u64>,
    corpus: &mut Vec<Case>,
) -> anyhow::Result<BTreeSet<Goal>> {
    let mut unmet = coverage::unmet_goals(rules, corpus)?;
    unmet.retain(|goal| !impossible.contains(&*goal.describe(rules)));
    let earlier = players::earlier_cases(rules)?;
    for goal in unmet.clone() {
        // A case that was added for an earlier goal may have met this one too.
        if !unmet.contains(&goal) {
            continue;
        }
        let step = if goal.mode == Mode::Rooftop { ROOF_SEED_STEP } else { 1 };
        let seeded = (seeds.clone().step_by(step))
            .filter_map(|seed| players::fight_about(rules, goal.attack, goal.mode, seed).ok());
        let namesakes = earlier.iter().filter(|case| case.name == goal.describe(rules));
        let scripts = namesakes.flat_map(players::retimed).chain(seeded);
        let candidates = scripts.filter_map(|(start, mut inputs)| {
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
