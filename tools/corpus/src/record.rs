//! Searches seeded fights for short ones that add something to a corpus.

use std::{ops::Range, sync::Arc};

use anyhow::Context;
use clash_corpus::{
    Case, Start,
    coverage::{self, Goal, Mode},
    mutation::Mutant,
};
use clash_shared::{input::Input, rng::Rng, ruleset::Ruleset};
use rayon::prelude::*;

use crate::players::{self, Drill, Player};

const GOAL_TICKS: usize = 1000;
/// Of this many fights that meet a goal, the one that meets the most others for its length is kept.
const CHOICES: usize = 12;
const MOST_SEEDS: u64 = 200_000;
/// Long enough after a hit to see where its victim goes.
const AFTERMATH_TICKS: u32 = 60;

pub fn meet_goals(rules: &Arc<Ruleset>, corpus: &mut Vec<Case>) -> anyhow::Result<()> {
    let mut unmet = coverage::unmet_goals(rules, corpus)?;
    while let Some(&goal) = unmet.first() {
        let candidates = (0..MOST_SEEDS).filter_map(|seed| {
            let (start, mut inputs) = attempt(rules, goal, seed).ok()?;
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
        let name = goal.describe(rules);
        let (start, inputs, met) = best.with_context(|| format!("no seed meets {name}"))?;
        unmet.retain(|goal| !met.contains_key(goal));
        corpus.push(Case::record(rules, name, start, &inputs)?);
    }
    Ok(())
}

fn attempt(
    rules: &Arc<Ruleset>,
    goal: Goal,
    seed: u64,
) -> anyhow::Result<(Start, Vec<[Input; 2]>)> {
    let (mut rng, fighter) = (Rng::new(seed), &rules[goal.attack.fighter]);
    let other = players::pick(rules.heroes(), &mut rng);
    let fighters = match goal.mode {
        _ if !fighter.is_enemy() => [fighter, other],
        Mode::Rooftop => [other; 2],
        _ => [other, fighter],
    };
    let start = players::random_start(goal.mode, fighters, &mut rng);
    let drills = [0, 1].map(|side| {
        let favourite = Some(goal.attack).filter(|attack| attack.fighter == fighters[side].index);
        Player::Drill(Drill::new(side, favourite, rng.next_u64()))
    });
    let inputs = players::play(rules, &start, drills, GOAL_TICKS)?;
    Ok((start, inputs))
}

/// Adds each fight that a mutant plays differently, as far as the tick that shows it. Returns the
/// mutants that no fight exposed.
pub fn expose_mutants(
    rules: &Arc<Ruleset>,
    mutants: Vec<Mutant>,
    seeds: Range<u64>,
    corpus: &mut Vec<Case>,
) -> anyhow::Result<Vec<Mutant>> {
    let files = Ruleset::built_in_files(rules.id.version);
    let mut survivors: Vec<_> =
        mutants.into_iter().filter_map(|mutant| Some((mutant.rules(&files)?, mutant))).collect();
    for seed in seeds {
        let (start, inputs) = players::random_fight(rules, seed)?;
        let whole = Case::record(rules, String::new(), start.clone(), &inputs)?;
        let differences = survivors.par_iter().map(|(mutated, mutant)| {
            let can_differ = start.run.is_some() || mutant.number.path != "rooftop.toml";
            if can_differ { whole.first_difference(mutated) } else { Ok(None) }
        });
        let differences: Vec<_> = differences.collect::<anyhow::Result<_>>()?;
        let latest = differences.iter().zip(&survivors).max_by_key(|(tick, _)| **tick);
        if let Some((&Some(tick), (_, mutant))) = latest {
            corpus.push(Case::record(rules, mutant.to_string(), start, &inputs[..=tick])?);
            let mut differences = differences.iter();
            survivors.retain(|_| differences.next() == Some(&None));
        }
    }
    Ok(survivors.into_iter().map(|(_, mutant)| mutant).collect())
}
