use clash_shared::{
    fight::{EventKind, Setup, State},
    input::Input,
    units::px,
};

use crate::play::*;

const THROW: Input = Input::THROW;

fn grabbed(fighter: Who) -> Play {
    let mut play = Play::duel(fighter, KNIGHT, 56);
    play.tap(0, THROW).next(EventKind::Grab);
    play
}

fn at_once(presses: [Input; 2]) -> Play {
    let script = std::iter::once(presses).chain([[Input::NONE; 2]; 200]);
    Play::with_mirror(setup(KNIGHT, NINJA, 56), script)
}

#[test]
fn a_throw_beats_any_block() {
    for fighter in heroes() {
        for guard in [Input::BLOCK, Input::BLOCK | Input::CROUCH] {
            for command in [THROW, Input::BLOCK | Input::PUNCH] {
                let mut play = Play::duel(fighter, KNIGHT, 56);
                assert_eq!(play.hold(1, guard).tap(0, command).next(EventKind::Grab).tick, 10);
                assert_eq!(play.run(200).hp(), [100, 100 - damage_of(fighter, "throw")]);
            }
        }
    }
}

#[test]
fn a_throw_loses_to_a_jump_to_distance_to_a_back_dash_and_to_a_strike_that_lands_first() {
    for answer in [Input::JUMP, Input::RIGHT | Input::DASH, Input::PUNCH] {
        assert!(at_once([THROW, answer]).all(EventKind::Grab).is_empty(), "{answer}");
    }
    assert_eq!(
        Play::duel(KNIGHT, NINJA, by_version([0, 69, 100])).tap(0, THROW).run(100).hp(),
        [100, 100]
    );
}

#[test]
fn a_throw_takes_someone_out_of_a_slower_strike() {
    assert_eq!(at_once([THROW, Input::KICK]).hp(), [100, 100 - damage_of(KNIGHT, "throw")]);
}

#[test]
fn pressing_throw_within_20_ticks_escapes_it() {
    for (fighter, command) in
        heroes().into_iter().flat_map(|f| [(f, THROW), (f, Input::BLOCK | Input::PUNCH)])
    {
        for ticks in 1..=24 {
            let mut play = grabbed(fighter);
            play.run(ticks - 1).tap(1, command).run(100);
            let escaped = play.all(EventKind::ThrowEscape).len() == 1 && play.hp() == [100, 100];
            assert_eq!(escaped, ticks <= 20, "{command} after {ticks}");
        }
    }
}

#[test]
fn two_throws_on_one_tick_are_an_escape_for_both_from_either_side() {
    let play = at_once([THROW; 2]);
    assert_eq!((play.hp(), play.all(EventKind::ThrowEscape).len()), ([100, 100], 2));
    assert!(play.x(1) - play.x(0) > 150.0);
}

#[test]
fn a_strike_beats_a_throw_that_connects_on_the_same_tick_from_either_side() {
    // The Ninja's jab takes 2 ticks less than a throw.
    let mut script = vec![[Input::NONE; 2]; 100];
    (script[0][0], script[2][1]) = (THROW, Input::PUNCH);
    let play = Play::with_mirror(setup(KNIGHT, NINJA, 56), script);
    assert_eq!((play.all(EventKind::Hit)[0].tick, play.hp()), (10, [94, 100]));
}

#[test]
fn nobody_is_thrown_in_hit_stun_or_block_stun_or_for_6_ticks_after() {
    for guard in [Input::NONE, Input::BLOCK] {
        let mut play = Play::duel(KNIGHT, KNIGHT, 44);
        play.hold(0, Input::RIGHT)
            .hold(1, guard)
            .tap(0, Input::HEAVY)
            .until(|play| play.hp()[1] < 100);
        let free_at = play.clone().until(|play| play.body(1).has_control()).fight.tick();
        assert!(!play.body(1).can_be_thrown());
        let open_at = play.until(|play| play.body(1).can_be_thrown()).fight.tick();
        assert!((6..=7).contains(&(open_at - free_at)), "{guard}: {}", open_at - free_at);
    }
}

#[test]
fn holding_away_throws_over_the_shoulder() {
    let mut play = Play::duel(KNIGHT, NINJA, 56);
    play.tap(0, THROW).hold(0, Input::LEFT).next(EventKind::Grab);
    play.hold(0, Input::NONE).until(|play| play.body(1).state() == State::Down);
    assert!(play.x(1) < play.x(0) - 100.0);
}

#[test]
fn a_throw_and_an_escape_leave_the_two_far_apart_even_in_a_corner() {
    for (fighter, x) in
        heroes().into_iter().flat_map(|f| [(f, [-28, 28]), (f, [402, 458]), (f, [458, 402])])
    {
        for answer in [Input::NONE, THROW] {
            let mut play = Play::new(Setup { start_x: x.map(px), ..setup(fighter, KNIGHT, 0) });
            play.tap(0, THROW).next(EventKind::Grab);
            play.tap(1, answer).until(|play| play.body(1).has_control());
            assert!((play.x(1) - play.x(0)).abs() > 150.0, "{fighter} at {x:?}, {answer}");
        }
    }
}

/// The director shows each id once, so a moment that a rollback moves must keep its id.
#[test]
fn a_grab_or_a_parry_that_a_rollback_moves_keeps_its_id() {
    for (attack, answer, kind) in [
        (THROW, Input::NONE, EventKind::Grab),
        (Input::KICK, Input::RIGHT | Input::SPECIAL, EventKind::Block),
    ] {
        let mut play = Play::duel(NINJA, KNIGHT, 60);
        play.tap_both([attack, Input::NONE]);
        // In the fight as it was guessed, the Knight stood his ground. In truth he took a step in.
        let guessed = play.clone().run(7).tap(1, answer).next(kind);
        play.hold(1, Input::LEFT).run(2).hold(1, Input::NONE).run(5);
        let confirmed = play.tap(1, answer).next(kind);
        assert!(guessed.point != confirmed.point && guessed.id() == confirmed.id(), "{kind:?}");
    }
}
