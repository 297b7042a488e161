//! The ladder, from its first stage to an ending.

use super::*;

const FILE: &str = "arcade.json";

fn stored(player: &Player) -> Value {
    serde_json::from_str(&player.stored(FILE)).unwrap()
}

/// Plays the stage that is on the ladder, and returns to the ladder.
fn play_stage(player: &mut Player, label: &str) {
    player.click(&[label]).reaches("fight");
    player.rush(|shown| shown.screen != "fight");
    for _ in 0..30 {
        if player.shown.screen == "arcade" {
            player.advance(84);
            return;
        }
        player.advance(112).press(&[KeyR]);
    }
    panic!("the ladder never came back: {:?}", player.shown.words());
}

#[test]
fn arcade_is_finished_with_a_reload_halfway_and_leaves_an_ending_a_record_and_new_colours() {
    let mut player = Player::at_menu();
    player.click(&["ARCADE", "START FIGHT"]);
    player.sees(&["KNIGHT  ·  STAGE 1 OF 8  ·  0 POINTS", "MIRROR", "ROOFTOP", "WARDEN"]);
    let mut has_reloaded = false;
    let run = loop {
        let run = stored(&player)["run"].take();
        assert!(run["continues"].as_u64().unwrap() < 30);
        if run["stage"] == 8 {
            break run;
        }
        if run["stage"] == 4 && !std::mem::replace(&mut has_reloaded, true) {
            player.reload().click(&["MAGE", "ARCADE", "START FIGHT"]);
            player
                .sees(&[&format!("KNIGHT  ·  STAGE 5 OF 8  ·  {} POINTS", run["score"]), "FROST"]);
        }
        play_stage(&mut player, if run["has_lost"] == true { "CONTINUE" } else { "FIGHT" });
    };

    let (score, records) = (run["score"].to_string(), stored(&player)["records"].take());
    let ending = "The Knight takes its post, and lets every challenger in.";
    player.advance(168).sees(&["ARCADE CLEARED", ending, &score]);
    let [record] = &records.as_array().unwrap()[..] else { panic!("{records}") };
    assert!(
        record["fighter"] == "knight" && record["stages"] == 8 && record["score"] == run["score"]
    );
    player.click(&["DONE"]).sees(&["MAGE  ·  STAGE 1 OF 8  ·  0 POINTS", "1.  Knight", &score]);
    let colours = if run["continues"] == 0 { "gold" } else { "shadow" };
    assert_eq!(stored(&player)["wardrobes"]["knight"]["worn"], colours);
}

#[test]
fn a_key_that_is_still_being_tapped_spends_no_continue_and_closes_no_ending() {
    for stage in [7, 8] {
        let run = json!({
            "fighter": "ranger", "seed": 1, "stage": stage, "score": 5000, "continues": 0, "retries": 0,
            "has_lost": stage < 8,
        });
        let mut player = Player::new();
        player.store(FILE, &json!({ "version": 1, "run": run }).to_string());
        player.open(HOME).click(&["ARCADE", "START FIGHT"]).advance(24);
        for _ in 0..5 {
            player.press(&[Enter]).advance(24);
        }
        assert_eq!(stored(&player)["run"], run);
    }
}

#[test]
fn a_damaged_file_is_named_and_left_as_it_is_and_arcade_still_plays() {
    let (mut player, damaged) = (Player::new(), r#"{"version":1,"run":"#);
    player.store(FILE, damaged);
    player.open(HOME).click(&["ARCADE", "START FIGHT"]).sees_part("arcade.json could not be read");
    player.click(&["FIGHT"]).sees(&["Arcade"]);
    assert_eq!(player.stored(FILE), damaged);
}
