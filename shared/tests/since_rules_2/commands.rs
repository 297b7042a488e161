//! How presses become commands.

use clash_shared::{
    fight::{EventKind, MAX_MANA, Setup},
    input::Input,
};

use crate::play::*;

/// The move that player 1 is left making, when `second` goes down `gap_ticks` after `first`.
fn made(fighter: Who, [first, second]: [Input; 2], gap_ticks: u32) -> String {
    let mut play = Play::new(Setup {
        start_hp: [100, 35],
        start_mana: [MAX_MANA; 2],
        ..setup(fighter, KNIGHT, 300)
    });
    play.hold(0, first).run(gap_ticks).hold(0, first | second).run(3);
    play.ids(EventKind::Attack).last().unwrap().to_string()
}

#[test]
fn the_two_buttons_of_a_command_may_come_4_ticks_apart_in_either_order() {
    for (fighter, signature) in [(KNIGHT, "parry"), (NINJA, "vanish"), (MAGE, "trap")] {
        for (held, button, id) in [
            (Input::CROUCH, Input::PUNCH, "crouch_punch"),
            (Input::CROUCH, Input::KICK, "sweep"),
            (Input::CROUCH, Input::HEAVY, "launcher"),
            (Input::CROUCH, Input::SPECIAL, "finisher"),
            (Input::BLOCK, Input::PUNCH, "throw"),
            (Input::BLOCK, Input::SPECIAL, "reversal"),
            (Input::LEFT, Input::SPECIAL, signature),
            (Input::DASH, Input::PUNCH, "dash_strike"),
            (Input::JUMP, Input::KICK, "air_kick"),
        ] {
            for gap_ticks in 0..=4 {
                assert_eq!(
                    made(fighter, [held, button], gap_ticks),
                    id,
                    "{held} first, by {gap_ticks}"
                );
                assert_eq!(
                    made(fighter, [button, held], gap_ticks),
                    id,
                    "{button} first, by {gap_ticks}"
                );
            }
            assert_ne!(made(fighter, [button, held], 5), id);
        }
    }
}

#[test]
fn walking_forward_never_changes_the_plain_special() {
    for fighter in heroes() {
        assert_eq!(made(fighter, [Input::RIGHT, Input::SPECIAL], 10), "special");
    }
}

#[test]
fn a_press_in_hit_stop_lapses_8_ticks_after_it_ends() {
    let mut play = Play::duel(MAGE, KNIGHT, 60);
    play.tap(0, Input::SPECIAL).next(EventKind::Hit);
    assert_eq!(play.tap(0, Input::PUNCH).run(200).ids(EventKind::Attack), ["special"]);
}
