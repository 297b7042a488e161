use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
    units::px,
};

use crate::play::*;

fn cornered(attacker: Who) -> Play {
    Play::new(Setup { start_x: [px(400), px(458)], ..setup(attacker, KNIGHT, 0) })
}

#[test]
fn players_start_at_240_and_720_facing_each_other() {
    let play = Play::new(versus([KNIGHT, NINJA], 1));
    assert_eq!((play.x(0), play.x(1), play.hp()), (240.0, 720.0, [100, 100]));
    assert_eq!((play.body(0).facing(), play.body(1).facing()), (1, -1));
}

#[test]
fn left_with_right_is_neutral() {
    let mut play = Play::duel(KNIGHT, NINJA, 480);
    assert_eq!(play.hold(0, Input::LEFT | Input::RIGHT).run(30).x(0), 240.0);
}

#[test]
fn walking_into_someone_pushes_them_to_the_wall_and_does_no_damage() {
    let mut play = Play::duel(NINJA, KNIGHT, 100);
    play.hold(0, Input::RIGHT).run(600);
    assert_eq!((play.x(0), play.x(1), play.hp()), (894.0, 938.0, [100, 100]));
}

#[test]
fn every_fighter_can_jump_over_another_and_both_turn_round() {
    for fighter in heroes() {
        let mut play = Play::duel(fighter, KNIGHT, 70);
        play.hold(0, Input::RIGHT).tap(0, Input::JUMP).next(EventKind::Land);
        play.run(1);
        assert!(play.x(0) > play.x(1), "{fighter}");
        assert_eq!((play.body(0).facing(), play.body(1).facing()), (-1, 1));
    }
}

#[test]
fn jumping_onto_a_cornered_opponent_leaves_them_the_corner() {
    let mut play = cornered(NINJA);
    play.hold(0, Input::RIGHT).tap(0, Input::JUMP).next(EventKind::Land);
    assert_eq!((play.x(0), play.x(1)), (894.0, 938.0));
}

#[test]
fn in_a_corner_the_attacker_is_pushed_back_instead() {
    let mut open = Play::duel(KNIGHT, KNIGHT, 58);
    let before = open.x(1);
    let knocked = open.tap(0, Input::KICK).run(100).x(1) - before;

    let mut play = cornered(KNIGHT);
    play.tap(0, Input::KICK).run(100);
    assert_eq!(play.x(1), 938.0);
    assert!(knocked > 10.0 && (880.0 - play.x(0) - knocked).abs() < 3.0, "{}", play.x(0));
}

#[test]
fn the_dash_button_and_a_double_tap_both_dash_and_two_slow_taps_do_not() {
    let duel = || Play::duel(KNIGHT, NINJA, 480);
    let dashed = duel().tap(0, Input::DASH).run(60).x(0) - 240.0;
    assert!(dashed > 2.0 * 28.0 * 2.5, "more than twice a walk: {dashed}");
    let retreated = 240.0 - duel().tap(0, Input::DASH | Input::LEFT).run(60).x(0);
    assert_eq!((100.0 * retreated / dashed).round(), by_version([100.0, 42.0]));
    for (pause, dashes) in [(10, 1), (40, 0)] {
        let mut play = duel();
        play.tap(0, Input::RIGHT).run(pause).tap(0, Input::RIGHT);
        assert_eq!(play.all(EventKind::Dash).len(), dashes);
    }
}
