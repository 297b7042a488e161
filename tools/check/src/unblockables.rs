//! Searches for an attack that opens a perfect guard, and that no jump, dash or counter-attack gets out of.

use std::sync::Arc;

use clash_shared::{
    fight::EventKind,
    input::Input,
    rng::Rng,
    ruleset::{Fighter, Move, Ruleset},
};

use super::{Found, Kind, recording::Recording};
use crate::attempts::random_attempt;

const TRIES_PER_OPENER: usize = 150;
const OPENER_TICKS: u32 = 120;
const ATTEMPT_TICKS: u32 = 320;
/// What the defender can try for no mana, facing left. Each is mashed from every fourth tick in turn.
const ANSWERS: [Input; 9] = [
    Input::JUMP,
    Input::JUMP.union(Input::RIGHT),
    Input::JUMP.union(Input::LEFT),
    Input::THROW,
    Input::PUNCH,
    Input::KICK,
    Input::SPECIAL,
    Input::DASH.union(Input::RIGHT),
    Input::CROUCH,
];

pub fn search(rules: &Arc<Ruleset>, fighter: &Fighter) -> Vec<Found> {
    let (mut rng, mut found) = (Rng::new(1), Vec::<Found>::new());
    // A charge crushes a guard only if it is paid for.
    for start in Recording::starts(rules, fighter, rules.tuning.charge.mana_cost) {
        let openers = fighter.moves.iter().flat_map(|opener| [(opener, false), (opener, true)]);
        for (opener, is_blocked) in openers {
            let Some(set_up) = set_up(start.clone(), opener, is_blocked) else { continue };
            for _ in 0..TRIES_PER_OPENER {
                let attempt = random_attempt(rules, &set_up.fight, &mut rng);
                let try_against = |from, answer| open(set_up.clone(), &attempt, from, answer);
                let Some(opened) = try_against(ATTEMPT_TICKS, Input::NONE) else { continue };
                let Some(hit) = opened.latest(EventKind::Hit) else { continue };
                let Move { id: move_id, ref name, .. } = rules[hit.move_index];
                let mut starts = (0..opened.fight.tick() - set_up.fight.tick()).step_by(4);
                let fails =
                    |from| ANSWERS.iter().all(|&answer| try_against(from, answer).is_some());
                if found.iter().all(|other| other.move_id != move_id) && starts.all(fails) {
                    let description = format!(
                        "An unblockable set-up: after {}, no block, jump, dash or attack stops {name}.",
                        opener.name
                    );
                    let replay = opened.into_replay();
                    let is_shot = rules[hit.move_index].shot().is_some();
                    let field = if is_shot { "shot.release_tick" } else { "hitboxes.0.ticks" };
                    found.push(Found {
                        kind: Kind::Unblockable,
                        move_id,
                        field,
                        description,
                        replay,
                    });
                }
            }
        }
    }
    found
}

/// Plays up to the tick on which `opener` hits or is blocked.
fn set_up(mut recording: Recording, opener: &Move, is_blocked: bool) -> Option<Recording> {
    let contact = (0..OPENER_TICKS).find_map(|tick| {
        let press = if tick == 0 { opener.buttons(1) } else { Input::NONE };
        recording.step([press, if is_blocked { recording.guard() } else { Input::NONE }]);
        recording.latest(if is_blocked { EventKind::Block } else { EventKind::Hit })
    });
    contact.filter(|contact| contact.move_index == opener.index).map(|_| recording)
}

/// Plays `attempt` against a defender who blocks, and from tick `from` on mashes `answer`, until a
/// hit starts a new combo. An Overclock's follow-up does not count, since it needs an earlier hit.
fn open(
    mut recording: Recording,
    attempt: &impl Fn(u32) -> Input,
    from: u32,
    answer: Input,
) -> Option<Recording> {
    let is_opened = (0..ATTEMPT_TICKS).any(|tick| {
        let mashed = if tick % 2 == 0 { answer } else { Input::NONE };
        let could_act = !recording.fight.bodies()[1].is_stunned()
            || recording.fight.bodies()[1].is_in_throw(recording.rules());
        recording.step([attempt(tick), if tick < from { recording.guard() } else { mashed }]);
        could_act
            && recording.latest(EventKind::Hit).is_some()
            && !recording.fight.bodies()[0].active_move.is_boosted()
    });
    is_opened.then_some(recording)
}
