//! Throws and guards on the roof, and how often a hit there is lethal.

use clash_shared::{
    cpu::{self, Level},
    fight::{EventKind, Fight, Run, Tier},
    input::Input,
};

use crate::play::*;

#[test]
fn a_thrown_enemy_bowls_others_over() {
    let mut play = Play::new(rooftop([KNIGHT; 2], 1, Run { first_wave: 3, ..Run::ALONE }));
    let mut bowled = false;
    while !bowled {
        assert_eq!(play.fight.result(), None, "the run ended first");
        let toward = play
            .fight
            .nearest_opponent(0)
            .map_or(0, |enemy| enemy.position.x - play.body(0).position.x);
        play.tap(
            0,
            Input::toward(toward)
                | if pixels(toward).abs() < 66.0 && play.fight.tick().is_multiple_of(2) {
                    Input::THROW
                } else {
                    Input::NONE
                },
        );
        bowled = !play.all(EventKind::Topple).is_empty();
    }
    assert!(play.all(EventKind::Hit).iter().any(|hit| hit.by() == 0 && hit.is_throw()));
}

#[test]
fn only_blocking_cannot_stall_a_wave() {
    for (fighter, guard) in
        heroes().into_iter().flat_map(|f| [(f, Input::BLOCK), (f, Input::BLOCK | Input::CROUCH)])
    {
        let mut fight = Fight::new(&rooftop([fighter; 2], 1, Run::ALONE));
        while fight.result().is_none() {
            assert!(fight.tick() < 120 * 120, "{fighter} still stands, holding {guard}");
            fight.step(rules(), [guard; 2]);
        }
    }
}

#[test]
fn lethal_hits_are_under_a_fifth_of_all_hits() {
    let (mut hits, mut lethal) = (0, 0);
    for (seed, fighter) in heroes().repeat(4).into_iter().enumerate() {
        let setup = rooftop([fighter; 2], seed as u32, Run::ALONE);
        let mut fight = Fight::new(&setup);
        for inputs in cpu::record_fight(&setup, Level::Normal).iter() {
            fight.step(rules(), inputs);
            for hit in fight.latest_events().filter(|event| event.kind() == EventKind::Hit) {
                hits += 1;
                lethal += u32::from(hit.tier() == Tier::Lethal);
            }
        }
    }
    assert!(lethal * 5 < hits && lethal > 20, "{lethal} of {hits}");
}
