use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
};

use crate::play::*;

#[test]
fn a_block_takes_a_little_chip_and_no_stun() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).next(EventKind::Block);
    assert!(!play.body(1).is_stunned());
    assert_eq!(play.run(100).hp(), [100, 97]);
    assert!(play.all(EventKind::Hit).is_empty());
}

#[test]
fn chip_damage_never_kills() {
    let mut play = Play::new(Setup { start_hp: [100, 2], ..setup(KNIGHT, NINJA, 60) });
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).run(200);
    assert_eq!((play.hp(), play.fight.result()), ([100, 1], None));
}

#[test]
fn nobody_blocks_in_the_air_or_walks_while_blocking() {
    let mut play = Play::duel(KNIGHT, NINJA, 60);
    assert_eq!(play.hold(1, Input::BLOCK | Input::RIGHT).run(20).x(1), 510.0);
    play.hold(1, Input::BLOCK).tap_both([Input::PUNCH, Input::JUMP]).run(30);
    assert_eq!(play.hp(), [100, 92]);
}

#[test]
fn sweeps_are_blocked_crouching_and_air_attacks_standing() {
    let (high, low) = (Input::BLOCK, Input::BLOCK | Input::CROUCH);
    for fighter in heroes() {
        for (attack, guard, blocked) in [
            (Input::CROUCH | Input::KICK, high, false),
            (Input::CROUCH | Input::KICK, low, true),
            (Input::JUMP | Input::KICK, high, true),
            (Input::JUMP | Input::KICK, low, false),
            (Input::KICK, high, true),
            (Input::KICK, low, true),
        ] {
            let mut play = Play::duel(fighter, KNIGHT, 60);
            if attack.contains(Input::JUMP) {
                play.tap(0, Input::JUMP)
                    .until(|play| play.body(0).velocity.y < 0 && play.y(0) < 100.0);
            }
            play.hold(1, guard).tap(0, attack - Input::JUMP).run(60);
            let counts = [EventKind::Block, EventKind::Hit].map(|kind| play.all(kind).len());
            assert_eq!(
                counts,
                [blocked, !blocked].map(usize::from),
                "{fighter}: {attack} into {guard}"
            );
        }
    }
}

#[test]
fn standing_punches_pass_over_a_crouch_and_crouching_ones_do_not() {
    for fighter in heroes() {
        let mut play = Play::duel(fighter, KNIGHT, 50);
        let hp = play.hold(1, Input::CROUCH).tap(0, Input::PUNCH).run(60).hp();
        assert_eq!(hp[1] < 100, fighter == "golem", "only the Golem's fist is too large to duck");
        play.tap(0, Input::CROUCH | Input::PUNCH).next(EventKind::Hit);
    }
}

#[test]
fn a_guard_breaks_at_45_blocked_damage_and_from_rules_3_at_72() {
    let mut play = Play::duel(MAGE, KNIGHT, 50);
    play.hold(0, Input::RIGHT).hold(1, Input::BLOCK);
    let last = by_version([5, 5, 8]);
    for kick in 1..=last {
        play.attack(0, Input::KICK).next(EventKind::Block);
        assert_eq!(play.body(1).is_stunned(), kick == last, "after {kick} kicks of 9");
    }
    play.attack(0, Input::PUNCH).next(EventKind::Hit);
}

#[test]
fn a_guard_refills_at_15_or_20_a_second_after_a_second_unguarded() {
    let mut play = Play::duel(KNIGHT, KNIGHT, 60);
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).run(400);
    let left = |play: &mut Play| play.body(1).guard.damage_left(rules());
    let [worn, later] = by_version([[21, 36], [21, 36], [48, 68]]);
    assert_eq!(left(&mut play), worn, "no refill while guarding");
    assert_eq!(left(play.hold(1, Input::NONE).run(121)), worn);
    assert_eq!(left(play.run(120)), later);
}
