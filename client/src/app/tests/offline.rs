//! Versus, and the pause menu.

use super::*;

const TOUCH_BUTTONS: [&str; 12] = [
    "LEFT", "RIGHT", "JUMP", "BLOCK", "PUNCH", "KICK", "SPECIAL", "RESET", "CROUCH", "HEAVY",
    "DASH", "THROW",
];

#[test]
fn from_the_menu_to_a_knockout_to_a_rematch_against_the_cpu() {
    let mut player = Player::at_menu();
    let tagline = "2D fighter with air juggles, unique move sets, and a training room.";
    player.sees(&["CLASH CIRCUIT", tagline, "KNIGHT", "NINJA", "MAGE"]);
    assert!(player.sees(&["VERSUS", "TRAINING", "DAILY"]).is_bare_menu());

    player.click(&["START FIGHT"]).sees(&["FIGHT!", "Jump and chain attacks in the air."]);
    player.sees(&["KNIGHT", "NINJA", "CPU", "CLASH CIRCUIT 2D", "Versus", "Combo 0", "Sword Jab"]);
    player.sees(&TOUCH_BUTTONS);
    let shown = player.rush(|shown| shown.screen == "result");
    assert_eq!(shown.hp(0).min(shown.hp(1)), 0);
    let headline = match shown.fight["result"].as_str().unwrap() {
        "p1" => "KNIGHT WINS",
        "p2" => "NINJA WINS",
        _ => "DRAW",
    };
    player.sees(&[headline, "Press R or tap RESET to rematch."]);

    let rematch = player.press(&[KeyR]).reaches("fight");
    assert!(rematch.fight["result"].is_null());
    assert_eq!((rematch.hp(0), rematch.hp(1), rematch.x(0)), (100, 100, 240.0));
}

#[test]
fn training_is_chosen_by_keyboard_alone_and_its_dummy_is_hit_recovers_and_is_reset() {
    let mut player = Player::at_menu();
    player.press(&[ArrowUp, ArrowRight, ArrowRight, Enter, ArrowUp, Enter]);
    player.press(&[ArrowLeft, ArrowLeft, ArrowDown, ArrowDown, Enter]);
    player.sees(&["Training Mode", "TRAINING DUMMY", "MAGE", "KNIGHT"]);

    player.press(&[Space]).sees(&["AIRBORNE"]);
    player.press(&[KeyL]).sees(&["FIRE ORB"]);
    player.key_down(KeyS).sees(&["BLOCKING"]);
    player.key_up(KeyS).rush(|shown| shown.hp(1) < 100);
    assert!(player.until(|shown| shown.hp(1) == 100).fight["result"].is_null());
    player.click(&["RESET"]).until(|shown| shown.x(0) == 240.0 && shown.x(1) == 720.0);
}

#[test]
fn pausing_holds_the_fight_on_its_tick_and_leads_back_to_the_menu() {
    let mut player = Player::at_menu();
    let paused = player.click(&["START FIGHT"]).press(&[Escape]).sees(&["PAUSED"]).tick();
    assert_eq!(player.advance(300).shown.tick(), paused);

    player.press(&[KeyP]).until(|shown| shown.tick() > paused);
    player.click(&["MENU", "QUIT TO MENU"]).sees(&["END THIS MATCH?"]);
    assert!(player.click(&["QUIT TO MENU"]).sees(&["START FIGHT"]).is_bare_menu());
}

#[test]
fn losing_the_focus_pauses_and_the_pause_menu_lists_the_moves_and_restarts() {
    let mut player = Player::at_menu();
    player.click(&["START FIGHT"]).until(|shown| shown.x(1) < 700.0);
    player.set_focus(false).set_focus(true).click(&["MOVE LIST"]);
    player.sees(&["KNIGHT MOVES", "Siege Breaker", "Comet Verdict", "throw (O)"]);
    player.click(&["PAGE 1 OF 2"]).sees(&["AIR RAVE", "Throw escape"]);
    player.click(&["SEE THE NINJA"]).sees(&["NINJA MOVES"]);
    let paused = player.press(&[Escape]).sees(&["PAUSED"]).tick();
    player.click(&["RESTART"]).sees(&["END THIS MATCH?"]);
    assert!(player.click(&["RESTART"]).shown.tick() < paused);
}

#[test]
fn reset_in_a_live_match_asks_before_it_starts_again() {
    let mut player = Player::at_menu();
    player.click(&["START FIGHT"]).until(|shown| shown.tick() > 240);
    let asked = player.click(&["RESET"]).sees(&["END THIS MATCH?"]).tick();
    assert!(player.click(&["RESTART"]).shown.tick() < asked);
}

#[test]
fn two_people_share_the_keyboard_on_the_terms_chosen_in_the_options() {
    let mut player = Player::at_menu();
    player.click(&["OPTIONS", "NEXT IN THE RING", "THE CPU", "ONE ROUND", "99 SECONDS"]);
    player.sees(&["KNIGHT", "A SECOND PERSON", "FIRST TO TWO", "NO TIMER"]);
    let shown = player.click(&["BACK", "START FIGHT"]).sees(&["PLAYER 1", "PLAYER 2", "FIGHT!"]);
    assert_eq!([0, 1].map(|side| &shown.fighter(side)["fighter"]), ["knight"; 2]);

    player.key_down(KeyC).key_down(ArrowLeft);
    player.until(|shown| shown.fighter(0)["crouching"] == true && shown.x(1) - shown.x(0) < 60.0);
    player.press(&[Period]).until(|shown| (shown.hp(0), shown.hp(1)) == (87, 100));
}

#[test]
fn the_hud_says_when_a_finisher_is_possible_and_it_is_a_knockout() {
    let mut player = Player::at_menu();
    let shown = player.click(&["OPTIONS", "THE CPU", "BACK", "START FIGHT"]).sees(&["FIGHT!"]);
    for meter in ["GUARD", "COOLDOWN", "STAGGER"] {
        assert_eq!(shown.containing(meter), None, "it is quiet until it matters");
    }
    player.key_down(KeyD).until(|shown| shown.fighter(0)["mana"] == 3.0);
    player.key_up(KeyD);
    for hp in [76, 52, 28] {
        assert_eq!(player.close_in(90.0).land(&[KeyL]).shown.hp(1), hp);
        player.advance(400);
    }
    player.close_in(90.0).sees(&["FINISHER READY"]);
    player.key_down(KeyC).press(&[KeyL]).sees(&["COMET VERDICT"]);
    player.sees(&["KNIGHT WINS"]);
}

#[test]
fn a_phone_plays_by_the_buttons_in_the_corner() {
    for (width, height) in [(360.0, 740.0), (740.0, 360.0)] {
        let phone = Player::on_phone(width, height).preferring("touch_buttons = 'corner'");
        let mut player = phone.opened(HOME);
        player.click(&["TRAINING", "START FIGHT"]).sees(&["KNIGHT", "NINJA"]);
        let window = Rect::new(0.0, 0.0, width, height);
        for shown in &player.sees(&TOUCH_BUTTONS).texts {
            let (text, place) = (&*shown.text, shown.place.rect());
            assert!(window.contains(place.min) && window.contains(place.max), "{text}");
            assert!(!TOUCH_BUTTONS.contains(&text) || place.size().min_element() >= 44.0, "{text}");
        }
        player.click(&["JUMP"]).until(|shown| shown.y(0) > 0.0);
    }
}
