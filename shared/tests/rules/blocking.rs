use clash_shared::{
    fight::{EventKind, Setup},
    input::Input,
    roster::Fighter::*,
};

use crate::play::{Play, setup};

#[test]
fn a_block_takes_a_little_chip_and_no_stun() {
    let mut play = Play::duel(Knight, Ninja, 60);
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).next(EventKind::Block);
    assert!(!play.body(1).is_stunned());
    assert_eq!(play.run(100).hp(), [100, 97]);
    assert!(play.all(EventKind::Hit).is_empty());
}

#[test]
fn chip_damage_never_kills() {
    let mut play = Play::new(Setup { start_hp: [100, 2], ..setup(Knight, Ninja, 60) });
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).run(200);
    assert_eq!((play.hp(), play.fight.result()), ([100, 1], None));
}

#[test]
fn a_blocked_orb_pushes_90_px() {
    let mut play = Play::duel(Mage, Knight, 200);
    let before = play.x(1);
    play.hold(1, Input::BLOCK).tap(0, Input::SPECIAL).run(200);
    assert_eq!((play.x(1) - before).round(), 90.0);
}

#[test]
fn a_blocker_cannot_attack_for_60_percent_of_the_stun() {
    for (button, locked_ticks) in [(Input::PUNCH, 8), (Input::KICK, 14), (Input::SPECIAL, 25)] {
        let mut play = Play::duel(Knight, Ninja, 60);
        play.hold(1, Input::BLOCK).tap(0, button).next(EventKind::Block);
        let thawed = play.until(|play| play.fight.hit_stop_ticks() == 0).fight.tick();
        assert_eq!(play.mash(1, Input::PUNCH) - thawed, locked_ticks);
    }
}

#[test]
fn nobody_blocks_in_the_air_or_walks_while_blocking() {
    let mut play = Play::duel(Knight, Ninja, 60);
    assert_eq!(play.hold(1, Input::BLOCK | Input::RIGHT).run(20).x(1), 510.0);
    play.hold(1, Input::BLOCK).tap_both([Input::PUNCH, Input::JUMP]).run(30);
    assert_eq!(play.hp(), [100, 92]);
}
