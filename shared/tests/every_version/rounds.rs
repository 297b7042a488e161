use clash_shared::{
    fight::{EventKind, Outcome, Phase, Setup},
    input::Input,
    units::px,
};

use crate::play::*;

fn with_hp(start_hp: [i32; 2]) -> Setup {
    Setup { start_hp, ..setup(KNIGHT, KNIGHT, 60) }
}

#[test]
fn the_match_is_decided_on_the_tick_health_runs_out_and_nobody_attacks_after() {
    let mut play = Play::new(with_hp([100, 8]));
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    assert_eq!((play.hp(), play.fight.result()), ([100, 0], Some(Outcome::P1)));
    for _ in 0..200 {
        play.tap_both([Input::KICK; 2]).run(1);
    }
    assert_eq!(play.all(EventKind::Attack).len(), 1);
}

#[test]
fn two_hits_on_one_tick_trade_and_a_double_knockout_is_a_draw() {
    let mut play = Play::new(with_hp([100, 100]));
    assert_eq!(play.tap_both([Input::PUNCH; 2]).run(60).hp(), [92, 92]);

    let mut play = Play::new(with_hp([8, 3]));
    play.tap_both([Input::PUNCH; 2]).run(60);
    assert_eq!((play.hp(), play.fight.result()), ([0, 0], Some(Outcome::Draw)));
}

#[test]
fn at_99_seconds_more_health_wins_and_equal_health_draws() {
    for (hp, outcome) in [([50, 49], Outcome::P1), ([1, 2], Outcome::P2), ([70, 70], Outcome::Draw)]
    {
        let mut play = Play::new(with_hp(hp));
        assert_eq!(play.fight.seconds_left(), Some(99));
        assert_eq!(play.run(99 * 120 - 1).fight.result(), None);
        assert_eq!(play.run(1).fight.result(), Some(outcome));
    }
}

#[test]
fn without_a_timer_the_round_goes_on() {
    let mut play = Play::new(Setup { round_seconds: None, ..with_hp([100, 50]) });
    assert_eq!((play.run(200 * 120).fight.result(), play.fight.seconds_left()), (None, None));
}

#[test]
fn online_is_first_to_two_and_each_round_starts_afresh() {
    let mut play = Play::new(Setup { start_hp: [8, 8], ..online([KNIGHT; 2], 1).with_gap(px(60)) });
    for (winner, wins) in [(0, [1, 0]), (1, [1, 1]), (1, [1, 2])] {
        assert_eq!(play.fight.result(), None);
        play.until(|play| play.fight.round().phase() == Phase::Live);
        assert_eq!((play.hp(), play.x(0), play.x(1)), ([8, 8], 450.0, 510.0));
        play.tap(winner, Input::PUNCH).next(EventKind::Knockout);
        assert_eq!(play.fight.round().wins, wins);
    }
    assert_eq!(play.fight.result(), Some(Outcome::P2));
}

#[test]
fn in_training_health_returns_to_100_and_the_match_never_ends() {
    let mut play = Play::new(training([KNIGHT, NINJA], 1).with_gap(px(60)));
    while play.all(EventKind::Hit).iter().map(|hit| i16::from(hit.damage)).sum::<i16>() < 150 {
        let toward = Input::toward((play.x(1) - play.x(0)) as i32);
        play.hold(0, toward).run(40);
        play.attack(0, Input::CROUCH | Input::PUNCH).run(1);
        assert!(play.hp()[1] > 0 && play.fight.tick() < 20_000);
    }
    play.hold(0, Input::NONE).run(100 * 120);
    assert_eq!(
        (play.hp(), play.body(1).stagger(rules()), play.fight.result()),
        ([100, 100], 0, None)
    );
}
