//! Endless waves.

use super::*;

#[test]
fn a_run_has_waves_a_pause_results_a_kept_best_and_a_replay() {
    let mut player = Player::at_menu();
    player.click(&["ROOFTOP", "START FIGHT"]).sees(&["WAVE 1", "Rooftop", "3 LEFT"]);
    player.rush(|shown| shown.has("LAST ONE"));
    player.rush(|shown| shown.fight["rooftop"]["wave"] == 2);
    let paused = player.press(&[KeyP]).sees(&["PAUSED"]).tick();
    assert_eq!(player.advance(28).shown.tick(), paused);

    let shown = player.click(&["RESUME"]).sees(&["GO AGAIN", "A NEW BEST RUN", "KNOCKOUTS"]);
    let score = shown.fight["rooftop"]["score"].as_u64().unwrap();
    assert!(score > 1000);
    player.press(&[KeyR]).sees(&["WAVE 1", &format!("BEST {score}")]);

    player.reload().click(&["ROOFTOP", "OPTIONS"]).sees(&["1.  Knight", &score.to_string()]);
    player.click(&["BACK", "REPLAYS", "RUN OVER"]).sees(&["Replay", "PLAY AS P1"]);
}

#[test]
fn two_heroes_share_a_keyboard_and_an_enemy_can_be_the_dummy() {
    let mut player = Player::at_menu();
    player
        .click(&["ROOFTOP", "OPTIONS"])
        .choose("Heroes", "TWO, HERE")
        .click(&["BACK", "START FIGHT"]);
    assert_eq!(player.shown.fighter(1)["fighter"], "ninja");
    player.key_down(ArrowRight).until(|shown| shown.x(1) > 1100.0 && shown.x(0) < 920.0);

    player.key_up(ArrowRight).press(&[Escape]).click(&["QUIT TO MENU", "QUIT TO MENU"]);
    player.click(&["TRAINING", "START FIGHT", "TOOLS"]).choose("Dummy", "BRUTE");
    player.click(&["BACK"]).sees(&["BRUTE", "78", "TRAINING DUMMY"]);
}

#[test]
fn choosing_a_partner_for_the_roof_leaves_versuss_opponent_alone() {
    let mut player = Player::at_menu();
    player.click(&["ROOFTOP", "OPTIONS"]).choose("Heroes", "TWO, HERE").choose("Player 2", "MAGE");
    player.click(&["BACK", "VERSUS"]).sees_part("Against the Ninja");
}

#[test]
fn all_ten_best_runs_can_be_seen() {
    let mut player = Player::new().preferring("classic_rules = true");
    let run = |place: u32| {
        let score = 9000 - place;
        json!({ "version": 1, "score": score, "wave": 2, "rank": "C", "fighters": ["mage"], "played_at": place })
    };
    let lines: Vec<_> = (0..10).map(|place| run(place).to_string()).collect();
    player.store("best_runs.jsonl", &lines.join("\n"));
    player.open(HOME).click(&["ROOFTOP", "OPTIONS", "MORE"]).sees(&["10.  Mage", "8991"]);
}
