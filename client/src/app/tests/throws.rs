//! Throws, bursts and signatures, on every device.

use super::*;

fn is_thrown(shown: &Shown) -> bool {
    shown.hp(1) == 88
}

fn standing_close(player: Player) -> Player {
    let mut player = player.opened(HOME);
    player.click(&["TRAINING", "START FIGHT", "TOOLS", "ROOM", "CENTRE"]);
    player.until(|shown| shown.x(1) == 510.0);
    player
}

#[test]
fn a_throw_beats_the_dummys_block_until_the_dummy_is_set_to_escape() {
    let mut player = standing_close(Player::new());
    player.click(&["TOOLS", "DUMMY"]).choose("Block", "ALWAYS").click(&["BACK"]);
    player.press(&[KeyO]).until(|shown| shown.state(1) == "held");
    player.until(is_thrown);

    player.click(&["TOOLS", "REPLIES", "Escapes throws", "ROOM", "CENTRE"]);
    player.until(|shown| shown.x(1) == 510.0);
    assert_eq!(player.press(&[KeyO]).sees(&["ESCAPE"]).hp(1), 100);
}

#[test]
fn a_pads_right_trigger_throws() {
    let mut player = standing_close(Player::new());
    player.plug_pad(&[]).device.pads[0].buttons = 1 << 7;
    player.until(is_thrown);
}

#[test]
fn a_phone_has_a_button_that_throws() {
    standing_close(Player::on_phone(740.0, 360.0)).click(&["THROW"]).until(is_thrown);
}

#[test]
fn a_counter_hit_a_parry_and_a_burst_are_each_called_out() {
    let mut player = Player::new().preferring("two_people = true").opened(HOME);
    player.click(&["START FIGHT"]).skip_versus_card();
    player.hold(&[KeyD, ArrowLeft], 560).hold(&[KeyJ, Period], 16).sees(&["COUNTER"]);
    player.close_in(56.0).hold(&[KeyA, KeyL, Comma], 16).sees(&["PARRY"]);
    player.close_in(56.0).land(&[KeyJ]).hold(&[KeyM, Quote], 24).sees(&["BURST"]);
}
