//! Finds a witness for each change to the rules: among a corpus's cases, or else among seeded fights.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use clash_corpus::{Case, coverage::Mode, mutation::Mutant, witnesses::Witnesses};
use clash_shared::ruleset::{MoveIndex, Ruleset};
use rayon::prelude::*;

use crate::players;

/// A change that belongs to no move needs long fights, so only one seed in this many is tried for it.
const LONG_FIGHT_SEED_STEP: usize = 10;

/// A change that loads and has no witness yet.
struct Pending<'a> {
    /// Its position among the mutants.
    position: usize,
    mutant: &'a Mutant,
    rules: Arc<Ruleset>,
}

/// Fills in the witnesses that are missing, except for `equivalent` changes. Returns the other changes
/// that load and still have none.
pub fn find_witnesses<'a>(
    rules: &Arc<Ruleset>,
    mutants: &'a [Mutant],
    equivalent: &BTreeSet<&str>,
    seeds: &Range<u64>,
    corpus: &mut Vec<Case>,
    witnesses: &mut Witnesses,
) -> anyhow::Result<Vec<&'a Mutant>> {
    // Changes to one move show in the same kind of fight, so they are searched for together.
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (position, mutant) in mutants.iter().enumerate() {
        if witnesses[position].is_none() && !equivalent.contains(&*mutant.to_string()) {
            groups.entry(mutant.attack(rules)).or_default().push(position);
        }
    }
    let files = Ruleset::built_in_files(rules.id.version);
    let earlier = players::earlier_cases(rules)?;
    let (mut moves_made, mut uncaught) = (Vec::new(), Vec::new());
    for (attack, positions) in groups.into_iter().rev() {
        let load = |position: usize| {
            let mutant = &mutants[position];
            Some(Pending { position, mutant, rules: mutant.rules(&files)? })
        };
        let mut pending: Vec<_> = positions.into_par_iter().filter_map(load).collect();
        for case in &corpus[moves_made.len()..] {
            moves_made.push(moves_in(rules, case)?);
        }
        let (mut with_move, without_move): (Vec<_>, Vec<_>) = (0..corpus.len())
            .partition(|&number| attack.is_none_or(|attack| moves_made[number].contains(&attack)));
        // Cases on the roof are the slowest, so they are tried last.
        with_move.sort_by_key(|&number| corpus[number].start.run.is_some());
        try_cases(&with_move, corpus, &mut pending, witnesses)?;
        search(rules, attack, seeds, &earlier, &mut pending, corpus, witnesses)?;
        // A case in which the move is never made can catch only a change to when it may be started.
        let others = pending.extract_if(.., |change| !change.mutant.decides_if_usable());
        uncaught.extend(others.map(|change| change.mutant));
        try_cases(&without_move, corpus, &mut pending, witnesses)?;
        uncaught.extend(pending.iter().map(|change| change.mutant));
    }
    Ok(uncaught)
}

/// Tries the cases at these positions in the corpus as witnesses.
fn try_cases(
    numbers: &[usize],
    corpus: &[Case],
    pending: &mut Vec<Pending>,
    witnesses: &mut Witnesses,
) -> anyhow::Result<()> {
    for &number in numbers {
        let differences = differences(&corpus[number], pending)?;
        note_caught(pending, &differences, number, witnesses);
    }
    Ok(())
}

/// `cases` are those of the rules before. Adds each of them, or each seeded fight, that catches a pending change, cut off after the last tick that catches one.
fn search(
    rules: &Arc<Ruleset>,
    attack: Option<MoveIndex>,
    seeds: &Range<u64>,
    cases: &[Case],
    pending: &mut Vec<Pending>,
    corpus: &mut Vec<Case>,
    witnesses: &mut Witnesses,
) -> anyhow::Result<()> {
    let names: BTreeSet<_> = pending.iter().map(|change| change.mutant.to_string()).collect();
    let as_they_are = cases.iter().filter(|_| attack.is_none());
    let earlier = (as_they_are.map(|case| (case.start.clone(), case.inputs().collect())))
        .chain(cases.iter().filter(|case| names.contains(&case.name)).flat_map(players::retimed))
        .map(Ok);
    let seeded = seeds.clone().step_by(if attack.is_some() { 1 } else { LONG_FIGHT_SEED_STEP });
    let seeded = seeded.map(|seed| match attack {
        Some(attack) => {
            let fastest = Mode::all_for(rules, attack.fighter).last().expect("it has a mode");
            players::fight_about(rules, attack, *fastest, seed)
        }
        None => players::random_fight(rules, seed),
    });
    for script in earlier.chain(seeded) {
        if pending.is_empty() {
            break;
        }
        let (start, inputs) = script?;
        let whole = Case::record(rules, String::new(), start.clone(), &inputs)?;
        let differences = differences(&whole, pending)?;
        let latest = differences.iter().zip(&*pending).max_by_key(|(tick, _)| **tick);
        if let Some((&Some(tick), change)) = latest {
            corpus.push(Case::record(rules, change.mutant.to_string(), start, &inputs[..=tick])?);
            note_caught(pending, &differences, corpus.len() - 1, witnesses);
        }
    }
    Ok(())
}

/// For each pending change, the first tick of the case that it alters.
fn differences(case: &Case, pending: &[Pending]) -> anyhow::Result<Vec<Option<usize>>> {
    let difference = |change: &Pending| match change.mutant.could_alter(&case.start) {
        true => case.first_difference(&change.rules),
        false => Ok(None),
    };
    pending.par_iter().map(difference).collect()
}

/// Makes a case the witness of the changes that alter it, and takes those out of `pending`.
fn note_caught(
    pending: &mut Vec<Pending>,
    differences: &[Option<usize>],
    case_number: usize,
    witnesses: &mut Witnesses,
) {
    let mut differences = differences.iter();
    for caught in pending.extract_if(.., |_| differences.next() != Some(&None)) {
        witnesses[caught.position] = Some(case_number);
    }
}

/// Every move that anyone makes in a case.
fn moves_in(rules: &Arc<Ruleset>, case: &Case) -> anyhow::Result<BTreeSet<MoveIndex>> {
    let (mut fight, mut made) = (case.start.fight(rules)?, BTreeSet::new());
    for inputs in case.inputs() {
        fight.step(rules, inputs);
        let current = fight.bodies().iter().filter_map(|body| body.current_move(rules));
        made.extend(current.map(|attack| attack.index));
    }
    Ok(made)
}
