//! What the game stores, as a player meets it.

use clash_shared::ruleset::Pack;

use super::*;

#[test]
fn settings_names_the_language_of_the_link_and_stores_only_a_change_from_it() {
    let mut player = Player::new().preferring("language = 'es'");
    player.device.language_of_link = Some("de".into());
    player.open(HOME).click(&["SETUP"]).sees(&["Sprache", "DEUTSCH"]);
    assert_eq!(player.stored("settings.toml"), "language = 'es'");
    player.click(&["DEUTSCH"]).sees(&["日本語"]);
    assert!(player.stored("settings.toml").starts_with("language = \"ja\"\n"));
}

#[test]
fn the_menu_names_any_file_that_cannot_be_read_and_play_leaves_it_as_it_is() {
    let (mut player, newer) = (Player::new(), r#"{"version":2}"#);
    player.store("training.json", newer);
    player.open(HOME).sees_part("training.json could not be read");
    player.click(&["TRAINING", "START FIGHT"]).press(&[KeyT]).choose("Action", "CROUCH");
    assert_eq!(player.stored("training.json"), newer);
}

#[test]
fn a_restore_during_training_ends_it_and_keeps_the_backups_options() {
    let mut player = Player::at_menu();
    player.click(&["TRAINING", "START FIGHT"]).sees(&["Training Mode"]);
    player.device.opened = Some(include_bytes!("../../../tests/stored/backup-1.json").into());
    player.click(&["RESTORE", "DONE"]).sees(&["START FIGHT"]);
    assert!(player.stored("training.json").contains(r#""enemy":"brute""#));
    assert_eq!(player.stored("player_key.txt"), "a sample that owns no room\n");
}

#[test]
fn a_room_that_takes_no_packs_says_so_to_somebody_who_has_chosen_one() {
    let (server, pack) = (Server::start(&[]), Pack::of_built_in("mage".parse().unwrap()).unwrap());
    let _host = Player::in_room(&server, "Ann");
    let mut guest = Player::new().preferring(&format!("fighter = '{}'", pack.id()));
    guest.store("fighters.txt", &format!("{} mage", String::from(pack.clone())));
    guest.open(&server.room()).sees_part(&format!("To play {} here, set Rules", pack.name()));
}
