//! `clash-lab combos`: a seeded beam search for the worst that can be done to someone who holds block.

use std::{io::Write, sync::Arc};

use clash_check::attempts::{ATTEMPT_TICKS, PLACES, random_attempt};
use clash_shared::{
    fight::{Event, EventKind, Fight, MANA_BAR, Setup},
    input::Input,
    rng::Rng,
    ruleset::{Class, Fighter, Id, Ruleset},
    units::px,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::rules::RulesFlag;

const BEAM: usize = 40;
/// A combo this long is taken to be endless.
const ENDLESS_HITS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// Random tries at each further hit
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    tries: u32,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Print a JSON array instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    fighter: Id,
    place: &'static str,
    /// "a jab", or "anything".
    from: &'static str,
    bars: i32,
    damage: i32,
    moves: Vec<String>,
    /// The most hits in any combo that was found. At 20 the search stops.
    most_hits: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.or_newest()?;
    let terms = [(true, 0), (false, 0), (false, 3)];
    let cases = terms.map(|terms| PLACES.map(|place| (terms, place))).concat();
    let search_for = |hero| {
        let rules = &rules;
        cases.par_iter().map(move |&(terms, place)| search(rules, args, hero, terms, place))
    };
    let rows: Vec<_> = rules.heroes().par_iter().flat_map(search_for).collect();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)?);
    }
    for Row { fighter, place, from, bars, damage, moves, .. } in rows {
        let moves = moves.join(", ");
        writeln!(out, "{fighter:<8}from {from:<10}{bars} bars  {place:<11}{damage:>3}  {moves}")?;
    }
    Ok(())
}

fn search(
    rules: &Arc<Ruleset>,
    args: &Args,
    hero: &Fighter,
    (from_a_jab, bars): (bool, i32),
    (place, x): (&'static str, [i32; 2]),
) -> Row {
    let versus = Setup::versus(rules, [hero.index, hero.rival], 1);
    let setup = Setup { start_x: x.map(px), start_mana: [bars * MANA_BAR, 0], ..versus };
    let (mut rng, mut best) = (Rng::new(args.seed.into()), Fight::new(&setup));
    let (mut beam, mut most_hits) = (vec![best], 0);
    let is_jab = |hit: &Event| {
        hit.kind() == EventKind::Hit && rules[hit.move_index].on_hit.counts_as == Class::Punch
    };
    let may_open = |fight: &Fight| !from_a_jab || fight.latest_events().any(is_jab);
    while most_hits < ENDLESS_HITS {
        let tries = (0..args.tries as usize).filter_map(|index| {
            try_next_hit(rules, beam[index % beam.len()], most_hits == 0, &mut rng)
        });
        let mut next: Vec<_> =
            tries.filter(|fight| most_hits > 0 || may_open(fight)).map(Box::new).collect();
        next.sort_by_key(|fight| fight.bodies()[1].hp);
        let Some(first) = next.first() else { break };
        best = std::cmp::min_by_key(best, **first, |fight| fight.bodies()[1].hp);
        // Half of the beam is the most damaging, and half is left to chance: long combos start weakly.
        let by_chance = (0..BEAM / 2).map(|_| &next[rng.below(next.len() as u32) as usize]);
        beam = next.iter().take(BEAM / 2).chain(by_chance).map(|fight| **fight).collect();
        most_hits += 1;
    }
    let hits = best.events().since(0).filter(|event| event.kind() == EventKind::Hit);
    Row {
        fighter: hero.id,
        place,
        from: if from_a_jab { "a jab" } else { "anything" },
        bars,
        damage: setup.start_hp[1] - best.bodies()[1].hp,
        moves: hits.map(|hit| hit.move_name(rules).into()).collect(),
        most_hits,
    }
}

/// Makes one random try at the next hit, and returns the fight on the tick that it lands. The victim has
/// escaped on the first tick that it has control.
fn try_next_hit(
    rules: &Ruleset,
    mut fight: Fight,
    is_opening: bool,
    rng: &mut Rng,
) -> Option<Fight> {
    let attempt = random_attempt(rules, &fight, rng);
    for tick in 0..ATTEMPT_TICKS {
        fight.step(rules, [attempt(tick), if is_opening { Input::NONE } else { Input::BLOCK }]);
        if !is_opening && fight.bodies()[1].has_control() {
            return None;
        }
        if fight.latest_events().any(|event| event.kind() == EventKind::Hit) {
            return Some(fight);
        }
    }
    None
}
