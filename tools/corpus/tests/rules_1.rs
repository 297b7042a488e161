//! Rules 1 is released, and so must play its corpus the same for ever.

use std::collections::BTreeSet;

use clash_corpus::{RULES_1, coverage, mutation, parse};
use clash_shared::ruleset::Ruleset;
use rayon::prelude::*;

/// Changes that no fight can show, because the rules play the same with them.
const EQUIVALENT: [&str; 8] = [
    // These round down to the same damage for every hit that there is.
    "tuning.toml: combo.damage_percents.3 +1",
    "tuning.toml: combo.damage_percents.5 +1",
    // A lob is aimed in whole ticks of 3.5 px, and these fall in the same tick.
    "tuning.toml: shots.shortest_lob_px -1",
    "tuning.toml: shots.shortest_lob_px +1",
    "enemies/thrower/fighter.toml: moves.stone.shot.range_px -1",
    // This stops a drift that the tick before has already stopped.
    "fighters/knight/fighter.toml: moves.air_special.velocities.0.ticks.1 +1",
    "fighters/mage/fighter.toml: moves.air_special.velocities.0.ticks.1 +1",
    "fighters/ninja/fighter.toml: moves.air_special.velocities.0.ticks.1 +1",
];

#[test]
fn every_tick_is_as_it_was_recorded() {
    parse(RULES_1).unwrap().iter().for_each(|case| case.check(Ruleset::classic()).unwrap());
}

#[test]
fn every_move_lands_is_blocked_trades_and_misses_in_every_mode() {
    let rules = Ruleset::classic();
    assert_eq!(coverage::unmet_goals(rules, &[]).unwrap().len(), (39 * 3 + 6 * 2) * 4);
    let unmet = coverage::unmet_goals(rules, &parse(RULES_1).unwrap()).unwrap();
    assert_eq!(unmet.iter().map(|goal| goal.describe(rules)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_change_of_1_to_any_number_fails_the_corpus() {
    let (files, corpus) = (Ruleset::built_in_files(1), parse(RULES_1).unwrap());
    let mutants = mutation::mutants(&files);
    let loadable = mutants.par_iter().filter(|mutant| mutant.rules(&files).is_some()).count();
    println!("{loadable} of {} changes load", mutants.len());
    assert!(loadable > 1500, "only {loadable} changes were played");
    let survivors = mutants.par_iter().filter(|mutant| mutant.survives(&files, &corpus));
    let survivors: BTreeSet<_> = survivors.map(ToString::to_string).collect();
    assert_eq!(survivors, EQUIVALENT.map(String::from).into());
}
