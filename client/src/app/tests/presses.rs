//! A press belongs to the screen on which it began.

use super::*;

/// 150 ms.
const TAP_GAP_TICKS: u32 = 18;

#[test]
fn mashing_special_through_the_knockout_reaches_the_result_and_no_rematch() {
    let phone = Player::on_phone(390.0, 664.0).preferring("two_people = true\neffects = false");
    let mut player = phone.opened(HOME);
    player.click(&["START FIGHT"]).skip_versus_card();
    let thumb = player.find("SPECIAL").center() + vec2(0.0, 22.0);
    while player.shown.fight["result"].is_null() {
        player.close_in(70.0).tap(thumb).advance(48);
    }
    for _ in 0..20 {
        assert_eq!(player.tap(thumb).advance(TAP_GAP_TICKS).shown.screen, "result");
    }
    player.sees(&["Tap RESET to rematch."]);
    player.advance(84).click(&["RESET"]).reaches("fight");
}

#[test]
fn a_double_tap_on_menu_opens_the_pause_menu_and_does_no_more() {
    let mut player = Player::on_phone(390.0, 664.0).opened(HOME);
    let menu = player.click(&["ROOFTOP", "START FIGHT"]).advance(84).find("MENU").center();
    assert!(player.tap(menu).advance(TAP_GAP_TICKS).tap(menu).shown.has("PAUSED"));
}

#[test]
fn a_double_click_on_back_stops_at_the_menu() {
    let mut player = Player::at_menu();
    let back = player.resize(1000.0, 600.0).click(&["OPTIONS"]).advance(84).find("BACK").center();
    assert_eq!(player.tap(back).advance(TAP_GAP_TICKS).tap(back).advance(84).shown.screen, "menu");
    player.tap(back).reaches("fight");
}

#[test]
fn the_key_or_button_that_resumes_does_nothing_in_the_fight_until_it_is_pressed_again() {
    let mut player = Player::at_menu();
    player.plug_pad(&[]).click(&["TRAINING", "START FIGHT"]);
    let is_at_rest = |shown: &Shown| shown.state(0) == "free" && shown.y(0) == 0.0;
    for button in [None, Some(0), Some(1)] {
        let hold = |player: &mut Player, is_down| match button {
            Some(button) => player.device.pads[0].buttons = u32::from(is_down) << button,
            None if is_down => _ = player.key_down(Space),
            None => _ = player.key_up(Space),
        };
        player.press(&[KeyP]).sees(&["PAUSED"]);
        hold(&mut player, true);
        let shown = &player.settle().advance(12).shown;
        assert!(!shown.has("PAUSED") && is_at_rest(shown), "{button:?}");
        hold(&mut player, false);
        hold(player.advance(1), true);
        assert!(!is_at_rest(&player.advance(6).shown), "{button:?}");
        hold(&mut player, false);
        player.advance(196);
    }
}

#[test]
fn the_roofs_results_stay_while_space_is_still_being_tapped_and_esc_works_on_them() {
    let mut player = Player::new().preferring("effects = false").opened(HOME);
    player.click(&["ROOFTOP", "START FIGHT"]).until(|shown| !shown.fight["result"].is_null());
    let mut taps_on_results = 0;
    while taps_on_results < 6 {
        let shown = &player.press(&[Space]).advance(2 * TAP_GAP_TICKS).shown;
        assert_eq!(shown.screen, "result");
        taps_on_results += u32::from(shown.has("GO AGAIN"));
    }
    player.sees(&["RUN OVER"]);
    player.press(&[Escape]).sees(&["QUIT TO MENU"]);
}

#[test]
fn a_charge_that_is_let_go_during_a_pause_waits_to_be_held_again() {
    let mut player = Player::at_menu();
    player.click(&["TRAINING", "START FIGHT"]).key_down(KeyI).advance(40);
    let paused = player.press(&[KeyP]).sees(&["PAUSED"]).tick();
    player.key_up(KeyI).press(&[KeyP]).sees(&["HOLD HEAVY TO KEEP CHARGING"]);
    assert_eq!(player.advance(56).shown.tick(), paused);
    let shown = &player.key_down(KeyI).frames([10; 4]).shown;
    assert!(shown.tick() > paused && shown.state(0) == "attacking");
}

#[test]
fn a_pad_whose_d_pad_is_a_hat_works_unbound() {
    let mut player = Player::at_menu();
    player.plug_pad(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.29]);
    player.click(&["TRAINING", "START FIGHT"]);
    assert_eq!(player.until(|shown| shown.tick() > 30).fighter(0)["crouching"], false);
    player.device.pads[0].axes[9] = -0.43;
    player.until(|shown| shown.x(0) > 300.0);
}
