use clash_shared::{fight::EventKind, input::Input};

use crate::play::*;

pub fn attack_ticks(play: &mut Play) -> Vec<u32> {
    play.run(200).all(EventKind::Attack).iter().map(|attack| attack.tick).collect()
}

#[test]
fn a_press_up_to_8_ticks_early_comes_out_at_the_first_legal_tick() {
    for (early, expected) in [(1, vec![0, 34]), (8, vec![0, 34]), (9, vec![0])] {
        let mut play = Play::duel(KNIGHT, NINJA, 400);
        play.tap(0, Input::PUNCH).run_to(34 - early).tap(0, Input::KICK);
        assert_eq!(attack_ticks(&mut play), expected, "{early} early");
    }
}

#[test]
fn a_held_button_attacks_once() {
    assert_eq!(attack_ticks(Play::duel(NINJA, KNIGHT, 400).hold(0, Input::PUNCH)), [0]);
}

#[test]
fn a_jump_pressed_just_before_landing_comes_out() {
    let landing = Play::duel(KNIGHT, NINJA, 400).tap(0, Input::JUMP).next(EventKind::Land).tick;
    let mut play = Play::duel(KNIGHT, NINJA, 400);
    play.tap(0, Input::JUMP).run_to(landing - 5).tap(0, Input::JUMP);
    assert_eq!(play.next(EventKind::Jump).tick, landing + 1);
}
