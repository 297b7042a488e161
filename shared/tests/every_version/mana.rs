use clash_shared::{
    fight::{EventKind, MANA_BAR, MAX_MANA, Outcome, Setup, Tier},
    input::Input,
};

use crate::play::*;

const FINISHER: Input = Input::CROUCH.union(Input::SPECIAL);

fn finisher_cost() -> i32 {
    by_version([3, 3, 2]) * MANA_BAR
}

fn start(fighter: Who, mana: i32, opponent_hp: i32) -> Play {
    Play::new(Setup {
        start_mana: [mana, 0],
        start_hp: [100, opponent_hp],
        ..setup(fighter, KNIGHT, 50)
    })
}

#[test]
fn mana_comes_from_advancing_and_fighting_and_stops_at_three_bars() {
    let mut play = Play::duel(KNIGHT, NINJA, 480);
    assert_eq!(play.hold(0, Input::LEFT).run(60).body(0).mana, MANA_BAR);
    assert!(play.hold(0, Input::RIGHT).run(60).body(0).mana > MANA_BAR);
    assert_eq!(play.run(2000).body(0).mana, MAX_MANA);

    let mut play = start(KNIGHT, 0, 100);
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    assert!(play.body(0).mana > 0 && play.body(1).mana > 0);
}

#[test]
fn no_mana_comes_from_blocking_or_within_a_combo() {
    let mut play = start(KNIGHT, 0, 100);
    assert_eq!(
        play.hold(1, Input::BLOCK | Input::LEFT).tap(0, Input::KICK).run(100).body(1).mana,
        0
    );

    let mut play = start(KNIGHT, 0, 100);
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    let mana = play.body(0).mana;
    play.hold(0, Input::RIGHT).attack(0, Input::KICK).next(EventKind::Hit);
    assert_eq!(play.body(0).mana, mana);
}

#[test]
fn an_overclock_spends_a_bar_for_a_follow_up_that_until_rules_3_is_unblockable_at_half_damage() {
    let mut play = start(KNIGHT, MANA_BAR, 100);
    play.tap(0, Input::PUNCH).next(EventKind::Hit);
    let mana = play.body(0).mana;
    play.tap(0, Input::DASH).next(EventKind::Overclock);
    assert_eq!((play.body(0).mana, play.body(0).cooldown_ticks), (mana - MANA_BAR, 0));

    play.hold(1, Input::BLOCK).run(40).tap(0, Input::SPECIAL).run(10);
    assert!(play.body(1).has_control(), "the victim is blocking by now");
    let hits = play.run(60).all(EventKind::Hit);
    assert_eq!(hits.get(1).map(|hit| hit.damage), by_version([Some(12), Some(12), None]));
}

#[test]
fn there_is_no_overclock_without_a_bar_a_hit_or_the_button() {
    let double_tap = [Input::RIGHT, Input::NONE, Input::RIGHT];
    for (mana, defence, presses) in [
        (0, Input::NONE, &[Input::DASH][..]),
        (MAX_MANA, Input::BLOCK, &[Input::DASH]),
        (MAX_MANA, Input::NONE, &double_tap),
    ] {
        let mut play = start(KNIGHT, mana, 100);
        play.hold(1, defence).tap(0, Input::PUNCH).run(8);
        for &press in presses {
            play.tap(0, press);
        }
        assert_eq!(play.run(60).all(EventKind::Overclock).len(), 0);
    }
}

#[test]
fn damage_scales_down_late_in_a_combo() {
    let mut play = start(KNIGHT, MAX_MANA, 100);
    play.hold(0, Input::RIGHT).tap(0, Input::PUNCH).next(EventKind::Hit);
    for _ in 0..3 {
        play.hold(0, Input::NONE).tap(0, Input::DASH).next(EventKind::Overclock);
        play.tap(0, Input::PUNCH).next(EventKind::Hit);
    }
    let damages: Vec<_> = play.all(EventKind::Hit).iter().map(|hit| hit.damage).collect();
    assert_eq!(damages, by_version([[8, 4, 4, 3], [8, 4, 4, 3], [8, 8, 8, 2]]));
}

#[test]
fn a_finisher_needs_its_bars_and_35_hp_or_less_and_is_a_knockout() {
    let cost = finisher_cost();
    for fighter in heroes() {
        for (mana, hp, finishes) in [(cost, 35, true), (MAX_MANA, 36, false), (cost - 1, 35, false)]
        {
            let mut play = start(fighter, mana, hp);
            assert_eq!(play.fight.usable_finisher(rules(), 0).is_some(), finishes);
            let hit = play.tap(0, FINISHER).next(EventKind::Hit);
            assert_eq!(hit.tier() == Tier::Lethal, finishes, "{fighter}");
            assert_eq!(play.fight.result(), finishes.then_some(Outcome::P1));
        }
    }
}

#[test]
fn a_finisher_is_staged_for_long_enough_to_block() {
    for fighter in heroes() {
        let mut play = start(fighter, finisher_cost(), 3);
        play.tap(0, FINISHER).run(50).hold(1, Input::BLOCK).next(EventKind::Block);
        assert_eq!((play.hp(), play.body(0).mana), ([100, 1], 0));
    }
}
