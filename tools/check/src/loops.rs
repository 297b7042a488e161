//! Searches for a string that repeats itself with no gap and no mana, as hits or on a guard.

use std::sync::Arc;

use clash_shared::{
    fight::EventKind,
    input::Input,
    rng::Rng,
    ruleset::{Fighter, Flight, MoveIndex, Ruleset},
};

use super::{Found, Kind, recording::Recording};
use crate::attempts::{ATTEMPT_TICKS, random_attempt};

const BEAM: usize = 60;
const TRIES_PER_CONTACT: usize = 3000;
/// No built-in fighter's string comes near this length.
const ENDLESS_BLOCKS: usize = 12;
/// The rules' limits on hits, damage and time end every combo. One that reaches them by repeating a few
/// moves this often is taken to be a loop that only the limits stopped.
const REPEATS_IN_A_LOOP: usize = 4;
const MOST_MOVES_IN_A_LOOP: usize = 2;

/// A fight, with the moves of its string so far.
type Candidate = (Recording, Vec<MoveIndex>);

pub fn search(rules: &Arc<Ruleset>, fighter: &Fighter) -> Vec<Found> {
    let (mut rng, mut found) = (Rng::new(1), Vec::new());
    for (kind, length) in
        [(EventKind::Hit, rules.tuning.combo.max_hits as usize), (EventKind::Block, ENDLESS_BLOCKS)]
    {
        let mut starts = Recording::starts(rules, fighter, 0).into_iter();
        let string = starts.find_map(|start| find_string(start, kind, length, &mut rng));
        let Some((recording, moves)) = string else { continue };
        let names: Vec<_> = distinct(&moves).into_iter().map(|index| &*rules[index].name).collect();
        let names = names.join(" and ");
        let description = if kind == EventKind::Hit {
            format!("An endless combo: only the rules' limits end a loop of {names}.")
        } else {
            format!("An endless block string: {length} blows of {names} leave no gap.")
        };
        let move_id = rules[moves[moves.len() - 1]].id;
        if found.iter().all(|other: &Found| other.move_id != move_id) {
            let replay = recording.into_replay();
            let field =
                if kind == EventKind::Hit { "on_hit.stun_ticks" } else { "on_block.stun_ticks" };
            found.push(Found { kind: Kind::EndlessCombo, move_id, field, description, replay });
        }
    }
    found
}

fn distinct(moves: &[MoveIndex]) -> Vec<MoveIndex> {
    let mut moves = moves.to_vec();
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// Two moves in turn are an ordinary juggle while their maker is in the air, and landing ends it.
fn has_few_moves((recording, moves): &Candidate) -> bool {
    let most = if recording.fight.bodies()[0].is_airborne() { 1 } else { MOST_MOVES_IN_A_LOOP };
    distinct(moves).len() <= most
}

fn is_a_loop((recording, moves): &Candidate) -> bool {
    let (rules, victim) = (recording.rules(), &recording.fight.bodies()[1]);
    let (combo, ticks) = (victim.combo_taken, i32::from(victim.helpless_ticks));
    let next_hit_ticks = ticks + ticks / i32::from(combo.hits.max(2) - 1);
    let is_at_a_limit = i32::from(combo.hits) >= rules.tuning.combo.max_hits
        || i32::from(combo.damage) >= combo.damage_limit(rules)
        || (1..=next_hit_ticks).contains(&rules.tuning.combo.max_ticks);
    let last = moves[moves.len() - 1];
    let is_boomerang = rules[last].shot().is_some_and(|shot| shot.flight == Flight::Boomerang);
    let hits_a_use = if is_boomerang { 2 } else { 1 };
    let hits = moves.iter().filter(|&&index| index == last).count();
    is_at_a_limit && hits >= REPEATS_IN_A_LOOP * hits_a_use
}

/// A beam search for a loop of hits, or for `length` blocks, with the defender never in control between them.
fn find_string(
    start: Recording,
    kind: EventKind,
    length: usize,
    rng: &mut Rng,
) -> Option<Candidate> {
    let mut beam = vec![(start, Vec::new())];
    for _ in 0..length {
        let starts = beam.iter().cycle().take(TRIES_PER_CONTACT).cloned();
        let tries = starts.filter_map(|candidate| extend(candidate, kind, rng));
        let kept = tries.filter(|candidate| kind == EventKind::Block || has_few_moves(candidate));
        beam = kept.take(BEAM).collect();
        if kind == EventKind::Hit && beam.iter().any(is_a_loop) {
            break;
        }
    }
    beam.into_iter()
        .filter(|candidate| kind == EventKind::Block || is_a_loop(candidate))
        .min_by_key(|(_, moves)| distinct(moves).len())
}

fn extend(candidate: Candidate, kind: EventKind, rng: &mut Rng) -> Option<Candidate> {
    let (mut recording, mut moves) = candidate;
    let attempt = random_attempt(recording.rules(), &recording.fight, rng);
    for tick in 0..ATTEMPT_TICKS {
        let is_opening_hit = kind == EventKind::Hit && moves.is_empty();
        recording
            .step([attempt(tick), if is_opening_hit { Input::NONE } else { recording.guard() }]);
        if let Some(event) = recording.latest(kind) {
            moves.push(event.move_index);
            return Some((recording, moves));
        }
        let defender = &recording.fight.bodies()[1];
        if !moves.is_empty() && defender.has_control()
            || kind == EventKind::Block && defender.is_stunned()
        {
            break;
        }
    }
    None
}
