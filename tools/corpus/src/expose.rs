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

/// A fight about no move in particular costs this many of the others.
const LONG_FIGHT_COST: usize = 10;

/// A change that loads and has no witness yet.
struct Suspect<'a> {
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
    let (mut moves_made, mut survivors) = (Vec::new(), Vec::new());
    for (attack, positions) in groups.into_iter().rev() {
        let load = |position: usize| {
            let mutant = &mutants[position];
            Some(Suspect { position, mutant, rules: mutant.rules(&files)? })
        };
        let mut suspects: Vec<_> = positions.into_par_iter().filter_map(load).collect();
        for case in &corpus[moves_made.len()..] {
            moves_made.push(moves_in(rules, case)?);
        }
        let (mut likely, unlikely): (Vec<_>, Vec<_>) = (0..corpus.len())
            .partition(|&number| attack.is_none_or(|attack| moves_made[number].contains(&attack)));
        likely.sort_by_key(|&number| corpus[number].start.run.is_some());
        try_cases(&likely, corpus, &mut suspects, witnesses)?;
        search(rules, attack, seeds, &mut suspects, corpus, witnesses)?;
        // Where a move is never made, all that can show is whether it could have been.
        suspects.retain(|suspect| {
            let could_show = suspect.mutant.decides_if_usable();
            survivors.extend((!could_show).then_some(suspect.mutant));
            could_show
        });
        try_cases(&unlikely, corpus, &mut suspects, witnesses)?;
        survivors.extend(suspects.iter().map(|suspect| suspect.mutant));
    }
    Ok(survivors)
}

fn try_cases(
    numbers: &[usize],
    corpus: &[Case],
    suspects: &mut Vec<Suspect>,
    witnesses: &mut Witnesses,
) -> anyhow::Result<()> {
    for &number in numbers {
        let differences = differences(&corpus[number], suspects)?;
        convict(suspects, &differences, number, witnesses);
    }
    Ok(())
}

/// Adds each seeded fight that a suspect plays differently, as far as the tick that shows it.
fn search(
    rules: &Arc<Ruleset>,
    attack: Option<MoveIndex>,
    seeds: &Range<u64>,
    suspects: &mut Vec<Suspect>,
    corpus: &mut Vec<Case>,
    witnesses: &mut Witnesses,
) -> anyhow::Result<()> {
    // The last version's cases reach corners that chance seldom does, and may reach them here too.
    let earlier = clash_corpus::of_version(rules.id.version - 1).filter(|_| attack.is_none());
    let earlier = clash_corpus::parse(earlier.unwrap_or_default())?;
    let earlier = earlier.iter().map(|case| Ok((case.start.clone(), case.inputs().collect())));
    let seeded = seeds.clone().step_by(if attack.is_some() { 1 } else { LONG_FIGHT_COST });
    let seeded = seeded.map(|seed| match attack {
        Some(attack) => {
            let mode = Mode::all_for(rules, attack.fighter).last().unwrap_or(&Mode::Duel);
            players::fight_about(rules, attack, *mode, seed)
        }
        None => players::random_fight(rules, seed),
    });
    for script in earlier.chain(seeded) {
        if suspects.is_empty() {
            break;
        }
        let (start, inputs) = script?;
        let whole = Case::record(rules, String::new(), start.clone(), &inputs)?;
        let differences = differences(&whole, suspects)?;
        let latest = differences.iter().zip(&*suspects).max_by_key(|(tick, _)| **tick);
        if let Some((&Some(tick), suspect)) = latest {
            corpus.push(Case::record(rules, suspect.mutant.to_string(), start, &inputs[..=tick])?);
            convict(suspects, &differences, corpus.len() - 1, witnesses);
        }
    }
    Ok(())
}

/// For each suspect, the tick on which it first plays the case differently.
fn differences(case: &Case, suspects: &[Suspect]) -> anyhow::Result<Vec<Option<usize>>> {
    let difference = |suspect: &Suspect| match suspect.mutant.could_alter(&case.start) {
        true => case.first_difference(&suspect.rules),
        false => Ok(None),
    };
    suspects.par_iter().map(difference).collect()
}

fn convict(
    suspects: &mut Vec<Suspect>,
    differences: &[Option<usize>],
    case_number: usize,
    witnesses: &mut Witnesses,
) {
    let mut differences = differences.iter();
    for caught in suspects.extract_if(.., |_| differences.next() != Some(&None)) {
        witnesses[caught.position] = Some(case_number);
    }
}

fn moves_in(rules: &Arc<Ruleset>, case: &Case) -> anyhow::Result<BTreeSet<MoveIndex>> {
    let (mut fight, mut made) = (case.start.fight(rules)?, BTreeSet::new());
    for inputs in case.inputs() {
        fight.step(rules, inputs);
        let current = fight.bodies().iter().filter_map(|body| body.current_move(rules));
        made.extend(current.map(|attack| attack.index));
    }
    Ok(made)
}
