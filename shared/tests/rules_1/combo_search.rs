//! A seeded beam search for the worst that can be done to someone who escapes as soon as they can.

use clash_shared::{
    fight::{EventKind, Fight, MAX_MANA, Setup},
    input::Input,
    rng::Rng,
    units::px,
};

use crate::play::*;

const BEAM: usize = 40;
const TRIES: usize = 6000;
/// A combo this long is taken to be endless.
const ENDLESS_HITS: usize = 20;
const ATTEMPT_TICKS: u32 = 260;

/// Makes one random try at the next hit, and returns the fight on the tick that it lands. With the
/// victim holding block, it has escaped on the first tick that it has control.
fn try_next_hit(mut fight: Fight, opening: bool, rng: &mut Rng) -> Option<Fight> {
    let moves: Vec<_> = data(KNIGHT).moves.iter().map(|attack| attack.buttons(1)).collect();
    let steer = rng.pick(&[Input::NONE, Input::LEFT, Input::RIGHT]);
    let leap = rng.pick(&[Input::NONE, Input::NONE, Input::JUMP, Input::DASH]);
    let (overclock, attack) = (rng.chance(40), rng.pick(&moves));
    let [leap_tick, attack_tick] =
        [rng.below(90), rng.pick(&[20, 60, 150])].map(|bound| 1 + rng.below(bound + 1));
    let hold_ticks = rng.pick(&[1, 1, 90]);

    for tick in 0..ATTEMPT_TICKS {
        let mut input = steer;
        input.set(Input::DASH, overclock && tick == 0);
        input |= if tick == leap_tick { leap } else { Input::NONE };
        input |= if (attack_tick..attack_tick + hold_ticks).contains(&tick) {
            attack
        } else {
            Input::NONE
        };
        fight.step(rules(), [input, if opening { Input::NONE } else { Input::BLOCK }]);
        if !opening && fight.bodies()[1].has_control() {
            return None;
        }
        if fight.latest_events().any(|event| event.kind() == EventKind::Hit) {
            return Some(fight);
        }
    }
    None
}

/// The most hits and the most damage found.
fn search(setup: &Setup, rng: &mut Rng) -> (usize, i32) {
    let (mut beam, mut most_damage) = (vec![Fight::new(setup)], 0);
    for hits in 0..ENDLESS_HITS {
        let mut next: Vec<_> = (0..TRIES)
            .filter_map(|index| try_next_hit(beam[index % beam.len()], hits == 0, rng))
            .collect();
        if next.is_empty() {
            return (hits, most_damage);
        }
        next.sort_by_key(|fight| fight.bodies()[1].hp);
        most_damage = most_damage.max(setup.start_hp[1] - next[0].bodies()[1].hp);
        // Half of the beam is the most damaging, and half is left to chance: long combos start weakly.
        beam = next
            .iter()
            .copied()
            .take(BEAM / 2)
            .chain((0..BEAM / 2).map(|_| rng.pick(&next)))
            .collect();
    }
    (ENDLESS_HITS, most_damage)
}

#[test]
fn no_combo_is_endless_or_takes_more_than_70_hp() {
    let mut rng = Rng::new(70);
    for fighter in heroes() {
        for (x, hp) in
            [[-30, 30], [398, 458], [-398, -458]].into_iter().flat_map(|x| [(x, 100), (x, 75)])
        {
            let setup = Setup {
                start_x: x.map(px),
                start_hp: [100, hp],
                start_mana: [MAX_MANA, 0],
                ..versus([fighter, rival(fighter)], 1)
            };
            let (hits, damage) = search(&setup, &mut rng);
            println!("{fighter} at {x:?} against {hp} HP: {hits} hits, {damage} damage");
            assert!(hits < ENDLESS_HITS && damage <= 70);
            assert!(hits >= 4 && damage >= 45, "the search is too weak to mean anything");
        }
    }
}
