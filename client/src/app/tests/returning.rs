//! A screen remembers where the player was, and whose it is.

use clash_shared::{
    arcade::{ArcadeRun, StageKind},
    ruleset::Ruleset,
};

use super::*;

/// Plays the match on screen to its result card.
fn play_out(player: &mut Player) -> &mut Player {
    player.rush(|shown| shown.screen == "result");
    player.sees(&["REMATCH"]);
    player.advance(84)
}

#[test]
fn a_replay_and_a_drill_go_back_to_the_result_card_and_the_sets_score() {
    let mut player = Player::at_menu();
    let score = play_out(player.click(&["START FIGHT"])).sees_part(" – ");
    player.click(&["WATCH REPLAY"]).sees(&["Replay"]);
    player.click(&["MENU", "BACK TO THE RESULT"]).sees(&["REMATCH", "SAVE CLIP", &score]);

    player.click(&["REVIEW", "SHOW ME"]).sees(&["LIKE THAT"]);
    player.click(&["REVIEW", "BACK"]).sees(&["REMATCH", &score]);

    // A drill in a replay in a result is as deep as it goes.
    player.click(&["WATCH REPLAY", "REVIEW", "TRY IT", "MENU", "REVIEW", "BACK"]).sees(&["Replay"]);
    player.click(&["MENU", "BACK TO THE RESULT", "REMATCH"]).reaches("fight");
    let wins = |score: &str| {
        score.matches(char::is_numeric).map(|digit| digit.parse::<u32>().unwrap()).sum::<u32>()
    };
    assert_eq!((wins(&score), wins(&play_out(&mut player).sees_part(" – "))), (1, 2));
}

#[test]
fn links_that_are_opened_one_after_another_go_back_to_where_the_first_was_opened() {
    let mut player = Player::at_menu();
    play_out(player.click(&["START FIGHT"]));
    for _ in 0..3 {
        player.drop_file(&sample_replay().to_bytes()).sees(&["Replay"]);
    }
    player.click(&["MENU", "BACK TO THE RESULT"]).sees(&["REMATCH"]);
}

#[test]
fn the_list_of_replays_keeps_its_page_under_a_replay_and_opens_at_the_newest() {
    let mut player = Player::new();
    let replays = (0..5).map(|played_at| {
        let mut replay = sample_replay();
        replay.metadata.played_at = played_at;
        replay.to_text() + "\n"
    });
    player.store("replays.txt", &replays.collect::<String>());
    player.open(HOME).click(&["REPLAYS"]);
    let rows = player.shown.words().into_iter().filter(|words| words.starts_with("Duel"));
    assert_eq!(rows.map(|row| row.ends_with("ago")).take(2).collect::<Vec<_>>(), [false, true]);

    player
        .click(&["PAGE 1 OF 2", "MAGE  vs  KNIGHT", "MENU", "ALL REPLAYS"])
        .sees(&["PAGE 2 OF 2"]);
    play_out(player.click(&["BACK", "START FIGHT"])).click(&["MENU", "QUIT TO MENU", "REPLAYS"]);
    player.sees(&["PAGE 1 OF 2", "KNIGHT  vs  NINJA"]);
}

#[test]
fn each_of_two_people_finds_their_own_keys_in_the_move_list_in_a_mirror_match_too() {
    let mut player =
        Player::new().preferring("two_people = true\nopponent = 'knight'").opened(HOME);
    player.click(&["START FIGHT"]).skip_versus_card().click(&["MENU", "MOVE LIST"]);
    player.sees(&["KNIGHT (P1) MOVES", "punch (F)"]);
    assert!(
        !player
            .click(&["SEE THE KNIGHT (P2)"])
            .sees(&["KNIGHT (P2) MOVES", "punch (,)"])
            .has("punch (F)")
    );
}

#[test]
fn options_are_those_of_the_chosen_mode_or_none() {
    let server = Server::start(&[]);
    let mut player = Player::new().opened(&server.url);
    for mode in ["ARCADE", "DAILY", "ONLINE"] {
        assert!(!player.click(&[mode]).shown.has("OPTIONS"), "{mode}");
    }
    assert!(!player.click(&["TRAINING", "OPTIONS"]).sees(&["Opponent", "Rules"]).has("Rounds"));
    player.click(&["BACK", "VERSUS", "OPTIONS"]).sees(&["VERSUS OPTIONS", "Rounds"]);
}

#[test]
fn a_double_click_begins_a_rebinding_and_a_later_click_cancels_it() {
    let mut player = Player::at_menu();
    let at =
        player.click(&["SETTINGS", "CONTROLS", "KEYBOARD…"]).advance(84).find("PUNCH").center();
    assert!(player.tap(at).advance(20).tap(at).shown.has("press it now"));
    assert!(!player.advance(84).tap(at).shown.has("press it now"));
}

fn at_arcade_stage(stage: usize) -> Player {
    let run = json!({ "fighter": "knight", "seed": 1, "stage": stage, "score": 5000, "continues": 0, "retries": 0, "has_lost": false });
    let mut player = Player::new();
    player.store("arcade.json", &json!({ "version": 1, "run": run }).to_string());
    player.open(HOME).click(&["ARCADE", "START FIGHT", "FIGHT"]).reaches("fight");
    player
}

fn arcade_score(player: &Player) -> u64 {
    serde_json::from_str::<Value>(&player.stored("arcade.json")).unwrap()["run"]["score"]
        .as_u64()
        .unwrap()
}

fn number_of(kind: StageKind) -> usize {
    let (rules, run) = (Ruleset::newest(), ArcadeRun::new("knight".parse().unwrap(), 1));
    run.ladder(rules, rules.hero("knight").unwrap())
        .iter()
        .position(|stage| stage.kind == kind)
        .unwrap()
}

#[test]
fn losing_to_ones_mirror_in_arcade_is_not_announced_as_ones_own_win() {
    let mut player = at_arcade_stage(number_of(StageKind::Mirror));
    assert!(!player.sees(&["CPU WINS", "STAGE LOST", "NEXT"]).has("KNIGHT WINS"));
}

#[test]
fn arcades_roof_says_what_it_added_and_the_colours_that_it_earned() {
    let mut player = at_arcade_stage(number_of(StageKind::Rooftop));
    // Each continue eases the stage, and costs points.
    let mut before = 5000;
    while !player.rush(|shown| shown.screen == "arcade").has("FIGHT") {
        player.sees(&["STAGE LOST"]);
        player.advance(200).click(&["CONTINUE"]).reaches("fight");
        before = arcade_score(&player);
        assert!(before > 1000, "the roof is never cleared");
    }
    let points = arcade_score(&player) - before;
    player.sees(&[&format!("STAGE CLEARED  ·  +{points}  ·  FROST COLOURS EARNED")]);
}

#[test]
fn back_in_a_lobby_of_two_asks_and_the_menu_then_offers_the_way_back() {
    let server = Server::start(&[]);
    let mut player = Player::in_room(&server, "Ann");
    let _friend = Visitor::enter(&server.room(), "Bo");
    player.sees_part("IS CHOOSING");
    player.back().sees(&["LEAVE THE ROOM?"]);
    player.click(&["LEAVE"]).reaches("menu");
    player.click(&["BACK TO LOBBY"]).sees_part("IS CHOOSING");
    assert_eq!(player.address_bar(), server.room());
}

#[test]
fn a_spectator_is_told_the_winners_name_and_a_player_comes_back_from_a_drill_to_the_result() {
    let server = Server::start(&[]);
    let mut winner = Player::in_room(&server, "Ann");
    winner.choose_short_match();
    let [mut loser, mut watcher] = ["Bo", "Cy"].map(|name| Player::in_room(&server, name));
    begin_match([&mut winner, &mut loser, &mut watcher]);
    finish_match([&mut winner, &mut loser, &mut watcher]);
    watcher.sees(&["Ann wins."]);
    loser.sees(&["REVIEW"]);
    loser.advance(84).click(&["REVIEW", "SHOW ME"]).sees(&["LIKE THAT"]);
    loser.click(&["REVIEW", "BACK"]).sees(&["KNIGHT WINS", "SET 0 – 1"]);
    loser.click(&["MENU", "WATCH REPLAY", "MENU", "BACK TO THE RESULT"]).sees(&["SET 0 – 1"]);
    loser.click(&["MENU", "QUIT TO MENU", "BACK TO LOBBY"]).reaches("lobby");
}

#[test]
fn a_hero_who_reloads_in_a_run_for_two_is_not_told_of_a_forfeit() {
    let server = Server::start(&[]);
    let mut leaver = Player::new().preferring("heroes = 'two_online'").opened(&server.url);
    leaver.click(&["ROOFTOP", "START FIGHT"]).until(|shown| shown.people() == 1);
    let mut partner = Player::new().opened(&leaver.address_bar());
    begin_match([&mut leaver, &mut partner]);
    leaver.reload();
    together([&mut leaver, &mut partner], |[leaver, _]| {
        leaver.shown.has("You left the last run, which ended it for both of you.")
    });
}
