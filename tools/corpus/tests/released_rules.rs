//! Rules 1 and 2 are released, and so must play their corpora the same for ever.

use std::{collections::BTreeSet, sync::Arc};

use clash_corpus::{
    Case, coverage, listed, mutation, parse,
    witnesses::{self, Casting, Verdict},
};
use clash_shared::ruleset::Ruleset;
use rayon::prelude::*;

const EQUIVALENT_1: &str = include_str!("../rules-1.equivalent");
const EQUIVALENT_2: &str = include_str!("../rules-2.equivalent");
const GAPS_2: &str = include_str!("../rules-2.gaps");

fn released(version: u16) -> (&'static Arc<Ruleset>, Vec<Case>) {
    let corpus = clash_corpus::of_version(version).unwrap();
    (Ruleset::built_in(version).unwrap(), parse(corpus).unwrap())
}

fn unmet_goals(rules: &Arc<Ruleset>, corpus: &[Case]) -> BTreeSet<String> {
    coverage::unmet_goals(rules, corpus).unwrap().iter().map(|goal| goal.describe(rules)).collect()
}

/// Plays each change's witness, which must fail. Gives how many did, and the changes that load and have none.
fn mutate(version: u16, witnesses: &str) -> (usize, BTreeSet<String>) {
    let (rules, corpus) = released(version);
    let (casting, witnesses) = (Casting::of(rules), witnesses::parse(witnesses).unwrap());
    casting.check(&corpus).unwrap();
    let mutants = mutation::mutants(&Ruleset::built_in_files(version));
    let verdicts: Vec<_> = (mutants.par_iter().zip_eq(witnesses))
        .map(|(mutant, case)| casting.judge(mutant, case.map(|case| &corpus[case])).unwrap())
        .collect();
    let uncaught = mutants.iter().zip(&verdicts).filter(|pair| *pair.1 == Verdict::Uncaught);
    let caught = verdicts.iter().filter(|&&verdict| verdict == Verdict::Caught).count();
    (caught, uncaught.map(|(mutant, _)| mutant.to_string()).collect())
}

fn owned(lines: BTreeSet<&str>) -> BTreeSet<String> {
    lines.into_iter().map(String::from).collect()
}

#[test]
fn every_tick_is_as_it_was_recorded() {
    for (rules, corpus) in [1, 2].map(released) {
        corpus.iter().for_each(|case| case.check(rules).unwrap());
    }
}

#[test]
fn under_rules_1_every_move_lands_is_blocked_trades_and_misses_in_every_mode() {
    let (rules, corpus) = released(1);
    assert_eq!(unmet_goals(rules, &[]).len(), (39 * 3 + 6 * 2) * 4);
    assert_eq!(unmet_goals(rules, &corpus), BTreeSet::new());
}

#[test]
fn under_rules_2_every_move_does_all_that_it_can_but_for_the_listed_gaps() {
    let (rules, corpus) = released(2);
    let mut gaps = listed(GAPS_2);
    gaps.retain(|gap| !gap.contains(".toml"));
    assert_eq!(unmet_goals(rules, &[]).len(), 1309);
    assert_eq!(unmet_goals(rules, &corpus), owned(gaps));
}

#[test]
fn a_change_of_1_to_any_number_of_rules_1_fails_the_corpus() {
    let (caught, uncaught) = mutate(1, include_str!("../rules-1.witnesses"));
    assert_eq!((caught, &uncaught), (1808, &owned(listed(EQUIVALENT_1))));

    let (files, (_, corpus)) = (Ruleset::built_in_files(1), released(1));
    for mutant in mutation::mutants(&files) {
        if uncaught.contains(&mutant.to_string()) {
            let rules = mutant.rules(&files).unwrap();
            assert!(corpus.iter().all(|case| case.check(&rules).is_ok()), "{mutant} is caught");
        }
    }
}

#[test]
fn a_change_of_1_to_any_number_of_rules_2_fails_the_corpus_but_for_the_listed_gaps() {
    let mut excused = listed(EQUIVALENT_2);
    excused.extend(listed(GAPS_2).into_iter().filter(|gap| gap.contains(".toml")));
    assert_eq!(mutate(2, include_str!("../rules-2.witnesses")), (4204, owned(excused)));
}

#[test]
fn a_witness_that_does_not_catch_its_change_is_found_out() {
    let (rules, corpus) = released(2);
    let mutants = mutation::mutants(&Ruleset::built_in_files(2));
    let of_the_roof = mutants.iter().find(|mutant| mutant.number.key == "score.per_topple");
    let duel = corpus.iter().find(|case| case.start.run.is_none());
    let error = Casting::of(rules).judge(of_the_roof.unwrap(), duel).unwrap_err();
    assert!(error.to_string().contains("passes with"), "{error}");
}
