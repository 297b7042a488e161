//! What the game stores, as a player meets it.

use super::*;

#[test]
fn settings_names_the_language_of_the_link_and_stores_only_a_change_from_it() {
    let mut player = Player::new().preferring("language = 'es'");
    player.device.language_of_link = Some("de".into());
    player.open(HOME).click(&["EINSTELLUNGEN"]).sees(&["Sprache", "DEUTSCH"]);
    assert_eq!(player.stored("settings.toml"), "language = 'es'");
    player.click(&["Sprache"]).sees(&["日本語"]);
    assert!(player.stored("settings.toml").starts_with("language = \"ja\"\n"));
}
