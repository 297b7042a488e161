//! A throw is a guess for both sides.

use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
    units::px,
};

use crate::{play::*, *};

#[test]
fn a_throws_knockdown_is_as_long_anywhere_within_8_ticks() {
    for (hero, attack) in all_moves().filter(|(_, attack)| attack.is_throw()) {
        for victim in heroes() {
            let ticks = |(x, direction, hp): (i32, Input, i32)| {
                let setup = Setup {
                    start_x: [x - 56, x].map(px),
                    start_hp: [100, hp],
                    ..versus([hero, victim], 1)
                };
                let mut play = Play::from_both_sides(setup);
                let hit = play.tap(0, attack.buttons(1)).hold(0, direction).next(EventKind::Hit);
                play.hold(0, Input::NONE).until(|play| play.body(1).has_control()).fight.tick()
                    - hit.tick
            };
            let ways = |x| [(x, Input::NONE, 100), (x, Input::LEFT, 100), (x, Input::NONE, 40)];
            let all: Vec<_> = (-402..=458).step_by(43).flat_map(ways).map(ticks).collect();
            let spread = all.iter().max().unwrap() - all.iter().min().unwrap();
            assert!(spread <= 8, "{} on {victim}: {all:?}", attack.name);
        }
    }
}

#[test]
fn a_back_dash_escapes_a_throw_but_not_with_a_move_on_the_same_tick() {
    for hero in heroes() {
        for setup in places([rival(hero), hero], 46) {
            let is_thrown = |buttons: Input| {
                let mut play = Play::from_both_sides(setup.clone());
                play.tap(0, Input::THROW)
                    .run(4)
                    .tap(1, Input::RIGHT | Input::DASH | buttons)
                    .run(20);
                // The Golem's own grab meets the throw, and they escape each other.
                play.events
                    .iter()
                    .any(|it| matches!(it.kind(), EventKind::Grab | EventKind::ThrowEscape))
            };
            let thrown = [Input::NONE, Input::SPECIAL, Input::HEAVY].map(is_thrown);
            assert_eq!(thrown, [false, true, true], "{hero}");
        }
    }
}

/// Player 2 crouches and blocks, presses `first` on tick 14, and `second` this much later.
fn hedge(start: &Play, attack: Input, [first, second]: [Input; 2], gap_ticks: u32) -> Play {
    let mut play = start.clone();
    play.hold(1, LOW_GUARD).tap(0, attack);
    for tick in 1..50 {
        let presses = [(14, first), (14 + gap_ticks, second)];
        play.tap(1, presses.iter().filter(|it| it.0 == tick).map(|it| it.1).collect());
    }
    play
}

#[test]
fn whatever_escapes_a_throw_is_a_missed_throw_when_none_comes() {
    let buttons =
        [Input::JUMP, Input::DASH | Input::RIGHT, Input::PUNCH, Input::KICK, Input::THROW];
    let mut escapes = 0;
    for ((hero, near), (_, far)) in everywhere(56).zip(everywhere(140)) {
        for presses in buttons.into_iter().flat_map(|first| buttons.map(|second| [first, second])) {
            for gap_ticks in [0, 1, 2, 4, 5, 6, 12] {
                if hedge(&near, Input::THROW, presses, gap_ticks)
                    .all(EventKind::ThrowEscape)
                    .is_empty()
                {
                    continue;
                }
                let unthrown = hedge(&far, Input::NONE, presses, gap_ticks);
                let made = unthrown.ids(EventKind::Attack);
                assert_eq!(made.last(), Some(&"throw"), "{hero}: {presses:?}, {gap_ticks} apart");
                escapes += 1;
            }
        }
    }
    assert!(escapes > 300, "{escapes}");
}

#[test]
fn nobody_escapes_who_is_caught_in_a_move() {
    for (hero, mut play) in everywhere(56) {
        play.tap_both([Input::THROW, Input::SPECIAL]).next(EventKind::Grab);
        assert_eq!(play.tap(1, Input::THROW).run(60).ids(EventKind::Hit).len(), 1, "{hero}");
    }
}
