//! Choices, and what follows from them.

use super::*;

#[test]
fn choices_survive_a_reload() {
    let mut player = Player::at_menu();
    player.click(&["NINJA", "SETTINGS", "AS THE SYSTEM"]).sees(&["ON"]);
    player.reload().click(&["SETTINGS"]).sees(&["ON"]);
    player.click(&["BACK", "START FIGHT"]).sees(&["Shadow Flurry"]);
}

#[test]
fn settings_over_several_lines_with_a_trailing_comma_load() {
    let settings = "completed = [\n  \"lesson\", # The first.\n]\n";
    let mut player = Player::new().preferring(settings).opened(HOME);
    player.click(&["TRAINING", "START FIGHT", "TOOLS", "TRIALS"]).sees(&["FIRST LESSON  ·  DONE"]);
}

#[test]
fn a_rebinding_shows_its_conflict_survives_a_reload_and_changes_the_help_strip() {
    let mut player = Player::at_menu();
    player.resize(740.0, 360.0).click(&["SETTINGS", "CONTROLS", "KEYBOARD…", "PUNCH"]);
    player.press(&[KeyK]).sees(&["Conflict: K is both PUNCH and KICK."]);
    player.click(&["PUNCH"]).press(&[KeyQ]).sees(&["Q"]);

    player.reload().click(&["TRAINING", "START FIGHT"]).sees(&["Q", "Sword Jab"]);
    assert_eq!(player.close_in(70.0).press(&[KeyJ]).advance(2).shown.state(0), "free");
    assert_eq!(player.land(&[KeyQ]).shown.moves_in("hit"), ["Sword Jab"]);
}

#[test]
fn a_name_keeps_its_joiners_left_ctrl_is_refused_and_hints_follow_a_rebinding() {
    let name = "می\u{200c}خواهم";
    let match_terms = "two_people = true\nopponent = 'knight'\nround_seconds = 1";
    let settings = format!("online_name = '{name}'\nkeys1_reset = ['KeyQ']\n{match_terms}");
    let mut player = Player::new().preferring(&settings).opened(HOME);
    player.click(&["SETTINGS", "ONLINE"]).sees(&[name]);
    player.click(&["CONTROLS", "KEYBOARD…", "PUNCH"]).press(&[ControlLeft]);
    player.sees_part("cannot be bound");
    player.press(&[Escape, Escape]).click(&["START FIGHT"]).skip_versus_card();
    player.sees(&["Press Q or tap RESET to rematch."]);
}

#[test]
fn touch_buttons_cannot_vanish_and_a_dials_name_does_not_turn_it() {
    let mut player = Player::new().preferring("touch_opacity = 0\nmusic_volume = 50").opened(HOME);
    assert_eq!(player.click(&["SETTINGS", "SOUND", "Music"]).control("Music").value, Some(50));
    let opacity = player.click(&["TOUCH"]).control("Opacity").value.unwrap();
    assert!((10..=90).contains(&opacity) && opacity.is_multiple_of(10), "{opacity}");
}

#[test]
fn classic_has_no_throw_and_is_remembered() {
    let mut player = Player::at_menu();
    player.click(&["OPTIONS"]).choose("Rules", "CLASSIC").click(&["BACK"]);
    assert!(!player.reload().click(&["START FIGHT"]).sees(&["PUNCH"]).has("THROW"));
}
