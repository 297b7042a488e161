//! What each fighter has of its own.

use clash_shared::{
    fight::{EventKind, State},
    input::Input,
};

use crate::play::*;

const SIGNATURE: Input = Input::LEFT.union(Input::SPECIAL);

fn highest(mut play: Play) -> f64 {
    (0..200).map(|_| play.run(1).y(0)).fold(0.0, f64::max)
}

#[test]
fn the_knight_parries_a_strike_and_ripostes_but_not_a_throw_or_a_shot() {
    let against = |attack| Play::duel(KNIGHT, MAGE, 56).tap_both([SIGNATURE, attack]).run(150).hp();
    assert_eq!([Input::PUNCH, Input::KICK].map(against), [[100, 86]; 2]);
    assert_eq!([Input::THROW, Input::SPECIAL].map(against), [[88, 100], [72, 100]]);
}

#[test]
fn the_knights_heavy_goes_through_a_jab() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    assert_eq!(play.tap_both([Input::HEAVY, Input::PUNCH]).run(80).hp(), [94, 88]);
}

#[test]
fn the_ninja_steps_through_an_attack_and_comes_out_behind() {
    let mut play = Play::duel(NINJA, KNIGHT, 70);
    play.tap_both([SIGNATURE, Input::KICK]).run(60);
    assert!(play.x(0) > play.x(1) && play.hp() == [100, 100]);
}

#[test]
fn the_ninjas_jab_chains_twice_as_a_true_combo() {
    let mut play = Play::duel(NINJA, KNIGHT, 50);
    for _ in 0..3 {
        play.run(5).tap(0, Input::PUNCH).next(EventKind::Hit);
        play.hold(1, Input::BLOCK);
    }
    assert_eq!(play.ids(EventKind::Hit), ["punch", "punch_2", "punch_3"]);
}

#[test]
fn the_ninja_has_one_more_jump_in_the_air_and_the_knight_none() {
    let heights = |fighter| {
        let mut play = Play::duel(fighter, KNIGHT, 400);
        play.tap(0, Input::JUMP);
        [(); 3].map(|()| {
            let height = highest(play.clone());
            play.run(36).tap(0, Input::JUMP);
            height.round()
        })
    };
    let [once, twice, thrice] = heights(NINJA);
    assert!(twice > once + 50.0 && thrice == twice, "{once} {twice} {thrice}");
    assert_eq!(heights(KNIGHT)[0], heights(KNIGHT)[1]);
}

#[test]
fn the_mages_trap_waits_beside_her_orb_until_someone_steps_on_it() {
    let mut play = Play::duel(MAGE, KNIGHT, 400);
    play.tap(0, SIGNATURE).run(100).tap(0, Input::SPECIAL).run(50);
    assert_eq!(play.body(0).projectiles().count(), 2);
    play.run(60).hold(1, Input::LEFT).next(EventKind::Hit);
    assert_eq!((play.ids(EventKind::Hit), play.body(1).state()), (vec!["trap"], State::Launched));
}

#[test]
fn the_mage_floats() {
    let lands_at = |second| {
        Play::duel(MAGE, KNIGHT, 400)
            .tap(0, Input::JUMP)
            .run(45)
            .tap(0, second)
            .next(EventKind::Land)
            .tick
    };
    assert!(lands_at(Input::JUMP) > lands_at(Input::NONE) + 60);
}

#[test]
fn the_mage_angles_her_orb_at_a_jump_that_would_clear_it() {
    let against_a_jump = |command| {
        Play::duel(MAGE, KNIGHT, 170).tap(0, command).run(8).tap(1, Input::JUMP).run(90).hp()[1]
    };
    assert_eq!([Input::SPECIAL, Input::CROUCH | Input::SPECIAL].map(against_a_jump), [100, 88]);
}
