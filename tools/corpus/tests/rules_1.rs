//! Rules 1 is released, and so must play its corpus the same for ever.

use clash_corpus::{RULES_1, coverage, parse};

#[test]
fn every_tick_is_as_it_was_recorded() {
    parse(RULES_1).unwrap().iter().for_each(|case| case.check().unwrap());
}

#[test]
fn every_move_lands_is_blocked_trades_and_misses_in_every_mode() {
    let mut unmet = coverage::goals();
    assert_eq!(unmet.len(), (39 * 3 + 6 * 2) * 4);
    for case in parse(RULES_1).unwrap() {
        let met = coverage::goals_met(case.start.fight().unwrap(), case.inputs());
        unmet.retain(|goal, _| !met.contains_key(goal));
    }
    assert_eq!(unmet.keys().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}
