//! What each fighter has of its own.

use clash_shared::{
    fight::{EventKind, Setup, State},
    input::Input,
    units::px,
};

use crate::play::*;

const GOLEM: Who = "golem";
const MONK: Who = "monk";
const RANGER: Who = "ranger";
const SIGNATURE: Input = Input::LEFT.union(Input::SPECIAL);

fn highest(mut play: Play) -> f64 {
    (0..200).map(|_| play.run(1).y(0)).fold(0.0, f64::max)
}

#[test]
fn the_knight_parries_a_strike_and_ripostes_but_not_a_throw_or_a_shot() {
    let against = |attack| Play::duel(KNIGHT, MAGE, 56).tap_both([SIGNATURE, attack]).run(150).hp();
    assert_eq!(
        [Input::PUNCH, Input::KICK].map(against),
        [[100, 100 - damage_of(KNIGHT, "riposte")]; 2]
    );
    assert_eq!(
        [Input::THROW, Input::SPECIAL].map(against),
        [[100 - damage_of(MAGE, "throw"), 100], [72, 100]]
    );
}

#[test]
fn the_knights_heavy_goes_through_a_jab() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    assert_eq!(
        play.tap_both([Input::HEAVY, Input::PUNCH]).run(80).hp(),
        [94, 100 - damage_of(KNIGHT, "heavy")]
    );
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
        let mut play = Play::duel(MAGE, KNIGHT, 170);
        let release_tick =
            play.tap(0, command).body(0).current_move(rules()).unwrap().active_ticks.start;
        let wait_ticks = (release_tick - 26).max(0) as u32;
        play.run(wait_ticks).tap(1, Input::JUMP).run(90).hp()[1]
    };
    assert_eq!(
        [Input::SPECIAL, Input::CROUCH | Input::SPECIAL].map(against_a_jump),
        [100, 100 - damage_of(MAGE, "rising_orb")]
    );
}

#[test]
fn the_golems_grab_beats_a_block_and_a_throw_and_loses_to_a_jump_or_a_jab() {
    let against = |answer, delay| {
        Play::duel(GOLEM, KNIGHT, 60)
            .hold(1, answer & Input::BLOCK)
            .tap(0, SIGNATURE)
            .run(delay)
            .tap(1, answer)
            .run(150)
            .hp()
    };
    let grabbed = against(Input::BLOCK, 0);
    assert!(grabbed[0] == 100 && grabbed[1] < 88, "{grabbed:?}");
    // From the tick on which the two throws meet, to the last on which an ordinary one could be escaped.
    assert!((5..36).all(|delay| against(Input::THROW, delay) == grabbed));
    assert_eq!([against(Input::JUMP, 12), against(Input::PUNCH, 0)], [[100, 100], [92, 100]]);
}

#[test]
fn the_golems_armour_takes_a_jab_and_its_blow_still_lands() {
    for blow in [Input::HEAVY, Input::SPECIAL] {
        let mut play = Play::duel(GOLEM, NINJA, 60);
        play.tap(0, blow).run(4).tap(1, Input::PUNCH).run(80);
        assert!(play.hp()[0] == 94 && play.hp()[1] < 100, "{blow}");
    }
}

#[test]
fn the_monks_stance_changes_one_punch_or_kick_and_is_lost_to_a_hit() {
    let in_stance = || Play::duel(MONK, KNIGHT, 60).tap(0, SIGNATURE).run(40).clone();
    for (button, guard, expected) in [
        (Input::PUNCH, Input::CROUCH, ["crane_beak", "punch"]),
        (Input::KICK, Input::NONE, ["crane_wing", "kick"]),
    ] {
        let mut play = in_stance();
        play.hold(1, Input::BLOCK | guard).tap(0, button).next(EventKind::Hit);
        play.attack(0, button).run(1);
        assert_eq!(play.ids(EventKind::Attack)[1..], expected);
    }
    let mut play = in_stance();
    play.tap(1, Input::PUNCH).next(EventKind::Hit);
    assert_eq!(play.attack(0, Input::PUNCH).ids(EventKind::Attack).last(), Some(&"punch"));
}

#[test]
fn the_monks_string_is_a_true_combo_of_four() {
    let mut play = Play::duel(MONK, KNIGHT, 50);
    for button in [Input::PUNCH, Input::PUNCH, Input::KICK, Input::KICK] {
        play.run(5).tap(0, button).next(EventKind::Hit);
        play.hold(1, Input::BLOCK);
    }
    assert_eq!(play.ids(EventKind::Hit), ["punch", "punch_2", "kick", "kick_2"]);
}

#[test]
fn the_monk_sends_an_orb_back_at_the_mage() {
    let mut play = Play::duel(MONK, MAGE, 220);
    play.tap(1, Input::SPECIAL).until(|play| play.body(1).projectiles().count() == 1);
    play.run(10).tap(0, Input::CROUCH | Input::SPECIAL).run(120);
    assert_eq!((play.all(EventKind::Return).len(), play.hp()), (1, [100, 82]));
}

#[test]
fn the_monks_dive_kick_cuts_a_jump_short_and_hits_from_afar() {
    let mut play = Play::duel(MONK, KNIGHT, 130);
    play.tap(0, Input::JUMP).run(30).tap(0, Input::CROUCH | Input::KICK).run(50);
    assert_eq!((play.ids(EventKind::Hit), play.y(0)), (vec!["dive_kick"], 0.0));
}

#[test]
fn the_rangers_boomerang_hits_going_and_coming_back() {
    let mut play = Play::duel(RANGER, KNIGHT, 150);
    play.tap(0, SIGNATURE).run(260);
    let directions: Vec<_> = play.all(EventKind::Hit).iter().map(|hit| hit.direction()).collect();
    assert_eq!((play.ids(EventKind::Hit), directions), (vec!["boomerang"; 2], vec![1, -1]));
}

#[test]
fn the_rangers_whip_pulls() {
    let mut play = Play::duel(RANGER, KNIGHT, 170);
    play.tap(0, Input::SPECIAL).run(90);
    assert!(play.hp()[1] < 100 && play.x(1) - play.x(0) < 130.0, "{}", play.x(1) - play.x(0));
}

#[test]
fn the_ranger_jumps_off_a_wall_and_off_nothing_else() {
    let second_jump = |x| {
        let mut play = Play::new(Setup { start_x: [px(x), px(400)], ..setup(RANGER, KNIGHT, 0) });
        play.tap(0, Input::JUMP).run(40).tap(0, Input::JUMP);
        highest(play)
    };
    assert!(second_jump(-458) > second_jump(0) + 80.0);
}
