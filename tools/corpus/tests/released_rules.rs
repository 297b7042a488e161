//! Released rules must play their corpora the same for ever.

use std::{collections::BTreeSet, sync::Arc};

use clash_corpus::{
    Case, coverage, listed, mutation, parse,
    witnesses::{self, Checker, Verdict},
};
use clash_shared::ruleset::{RulesVersion, Ruleset};
use rayon::prelude::*;

const EQUIVALENT_1: &str = include_str!("../rules-1.equivalent");
const EQUIVALENT_2: &str = include_str!("../rules-2.equivalent");
const EQUIVALENT_3: &str = include_str!("../rules-3.equivalent");

fn released(version: u16) -> (&'static Arc<Ruleset>, Vec<Case>) {
    let corpus = clash_corpus::of_version(version).unwrap();
    (Ruleset::built_in(RulesVersion(version)).unwrap(), parse(corpus).unwrap())
}

/// The changes that a `.equivalent` file names, and then its goals. Only a change begins with a path.
fn changes_and_goals(equivalent: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    listed(equivalent).into_iter().map(String::from).partition(|line| line.contains(".toml: "))
}

/// Plays each change's witness, which must fail. Gives how many did, and the changes that load and have none.
fn mutate(version: u16, witnesses: &str) -> (usize, BTreeSet<String>) {
    let (rules, corpus) = released(version);
    let (checker, witnesses) = (Checker::new(rules), witnesses::parse(witnesses).unwrap());
    checker.check_unchanged(&corpus).unwrap();
    let mutants = mutation::mutants(&Ruleset::built_in_files(RulesVersion(version)));
    let verdicts: Vec<_> = (mutants.par_iter().zip_eq(witnesses))
        .map(|(mutant, case)| checker.judge(mutant, case.map(|case| &corpus[case])).unwrap())
        .collect();
    let uncaught = mutants.iter().zip(&verdicts).filter(|pair| *pair.1 == Verdict::Uncaught);
    let caught = verdicts.iter().filter(|&&verdict| verdict == Verdict::Caught).count();
    (caught, uncaught.map(|(mutant, _)| mutant.to_string()).collect())
}

#[test]
fn every_tick_is_as_it_was_recorded() {
    for (rules, corpus) in [1, 2, 3].map(released) {
        corpus.iter().for_each(|case| case.check(rules).unwrap());
    }
}

#[test]
fn every_move_lands_is_blocked_trades_and_misses_in_every_mode_where_it_can() {
    for (version, goals, equivalent) in
        [(1, 516, EQUIVALENT_1), (2, 1309, EQUIVALENT_2), (3, 1381, EQUIVALENT_3)]
    {
        let (rules, corpus) = released(version);
        assert_eq!(coverage::unmet_goals(rules, &[]).unwrap().len(), goals);
        let unmet = coverage::unmet_goals(rules, &corpus).unwrap();
        let unmet: BTreeSet<_> = unmet.iter().map(|goal| goal.describe(rules)).collect();
        assert_eq!(unmet, changes_and_goals(equivalent).1);
    }
}

#[test]
fn a_change_of_1_to_any_number_of_rules_1_fails_the_corpus() {
    let (caught, uncaught) = mutate(1, include_str!("../rules-1.witnesses"));
    assert_eq!((caught, &uncaught), (1808, &changes_and_goals(EQUIVALENT_1).0));

    // Rules 1 has few enough equivalent changes to play the whole corpus with each.
    let (files, (_, corpus)) = (Ruleset::built_in_files(RulesVersion(1)), released(1));
    for mutant in mutation::mutants(&files) {
        if uncaught.contains(&mutant.to_string()) {
            let rules = mutant.rules(&files).unwrap();
            assert!(corpus.iter().all(|case| case.check(&rules).is_ok()), "{mutant} is caught");
        }
    }
}

#[test]
fn a_change_of_1_to_any_number_of_rules_2_fails_the_corpus() {
    let (caught, uncaught) = mutate(2, include_str!("../rules-2.witnesses"));
    assert_eq!((caught, uncaught), (4262, changes_and_goals(EQUIVALENT_2).0));
}

#[test]
fn a_change_of_1_to_any_number_of_rules_3_fails_the_corpus() {
    let (caught, uncaught) = mutate(3, include_str!("../rules-3.witnesses"));
    assert_eq!((caught, uncaught), (4634, changes_and_goals(EQUIVALENT_3).0));
}

#[test]
fn a_witness_that_does_not_catch_its_change_is_found_out() {
    let (rules, corpus) = released(2);
    let mutants = mutation::mutants(&Ruleset::built_in_files(RulesVersion(2)));
    let of_the_roof = mutants.iter().find(|mutant| mutant.number.key == "score.per_topple");
    let duel = corpus.iter().find(|case| case.start.run.is_none());
    let error = Checker::new(rules).judge(of_the_roof.unwrap(), duel).unwrap_err();
    assert!(error.to_string().contains("passes with"), "{error}");
}
