//! Keeping, sharing, watching and taking over replays.

use clash_shared::{replay::Replay, report::TickReport};

use super::*;

/// Clicks one end of the viewer's timeline, where its time is written.
fn seek_to_end(player: &mut Player, end: usize) -> &Shown {
    let is_time = |text: &str| {
        text.split_once(':').is_some_and(|(minutes, _)| minutes.parse::<u32>().is_ok())
    };
    let time = player.shown.texts.iter().filter(|shown| is_time(&shown.text)).nth(end).unwrap();
    &player.tap(time.place.rect().min + 4.0).shown
}

#[test]
fn a_match_is_kept_saved_as_a_file_shared_as_a_link_and_taken_over_by_a_friend() {
    let mut player = Player::at_menu();
    let played =
        player.click(&["START FIGHT"]).rush(|shown| shown.screen == "result").fight.clone();
    player.reload().click(&["REPLAYS", "KNIGHT  vs  NINJA"]).sees(&["Replay"]);
    let file = Replay::from_bytes(&player.click(&["SAVE FILE"]).device.downloads[0].1).unwrap();
    let ending = json!(TickReport::of(&file.setup.rules, &file.play().unwrap().1));
    assert_eq!(ending["result"], played["result"]);
    let link = player.copy_link();
    assert!(link.len() < 2000);

    let mut friend = Player::new().opened(&link);
    let shown = seek_to_end(friend.click(&["PAUSE"]), 1);
    assert_eq!((&*shown.screen, &shown.fight["checksum"]), ("result", &ending["checksum"]));
    assert_eq!(seek_to_end(&mut friend, 0).x(1), 720.0);

    friend.click(&["STEP", "STEP", "PLAY AS P2"]).key_down(KeyD).until(|shown| shown.x(1) > 900.0);
    friend.key_up(KeyD).press(&[KeyR]).until(|shown| shown.tick() == 1 && shown.has("GET READY"));
    friend.sees(&["Taken over"]);
    friend
        .click(&["WATCH", "SPEED", "PLAY"])
        .until(|shown| shown.x(1) < 700.0 && shown.has("0.5×"));
}

#[test]
fn a_takeover_runs_at_full_speed_a_menu_cancels_a_clip_and_a_replays_end_offers_play() {
    let mut player = Player::new().opened(&sample_replay().to_link(HOME));
    player.click(&["SPEED", "SPEED", "SPEED"]).sees(&["0.1×"]);
    let taken_at = player.click(&["PLAY AS P1"]).shown.tick();
    assert!(player.advance(240).shown.tick() > taken_at + 100);

    player.click(&["WATCH", "SAVE CLIP"]).frames([8; 3]).settle();
    assert!(player.device.clip_name.is_some());
    player.press(&[Escape]).sees(&["The clip was cancelled."]);
    player.click(&["RESUME"]).sees(&["PLAY"]);
    assert_eq!(player.device.downloads, []);
}

#[test]
fn a_link_that_is_pasted_on_replays_is_watched() {
    let link = sample_replay().to_link(HOME);
    Player::at_menu().click(&["REPLAYS"]).paste(&link).sees(&["Replay"]);
}

#[test]
fn an_hours_replay_opens_behind_a_progress_bar_that_can_be_left() {
    let replay = Replay::from_bytes(include_bytes!("../../../e2e/fights/hour.clash")).unwrap();
    let mut player = Player::new();
    player.store("replays.txt", &replay.to_text());
    player.open(HOME).click(&["REPLAYS"]).advance(84).press(&[Enter]);
    player.sees_part("Checking the replay");
    player.press(&[Escape]).reaches("replays");
    assert!(!player.shown.has("PLAY AS P1"));
    player.advance(84).press(&[Enter]).sees(&["PLAY AS P1"]);
}
