//! The daily run, and the link that proves a score.

use super::*;

/// Ten in the morning on 2 January 2027, in UTC.
const DAY_367: u64 = 1_798_884_000;

fn player_on_day_367() -> Player {
    let mut player = Player::new();
    player.device.seconds_since_1970 = DAY_367;
    player
}

fn first_seconds(player: &mut Player) -> Value {
    player.reaches("fight");
    player.advance(280).shown.fight.clone()
}

#[test]
fn all_get_the_same_run_and_a_link_proves_its_score_outlasts_a_reload_and_cannot_be_altered() {
    let mut player = player_on_day_367().opened(HOME);
    player.click(&["DAILY", "START FIGHT"]).sees(&["DAILY RUN 367", "NINJA", "NO JUMPING"]);
    let start = first_seconds(player.click(&["START THE RUN"]));
    assert_eq!(player.press(&[KeyW]).advance(12).shown.y(0), 0.0);
    player.rush(|shown| shown.fight["rooftop"]["score"].as_u64() > Some(300));
    player.reaches("daily");
    let link = player.advance(84).copy_link();
    let score = link.split_once("&daily=367&score=").unwrap().1;
    player.sees(&["THIS RUN", "YOUR BEST", score]);

    let mut friend = player_on_day_367().opened(&format!("{link}9"));
    friend.sees(&["This link is refused: its replay does not reach the score that it claims."]);
    friend.open(HOME).click(&["DAILY", "START FIGHT", "START THE RUN"]);
    assert_eq!(first_seconds(&mut friend), start);
    friend.open(&link).sees(&["DAILY RUN 367", "SCORE TO BEAT", score]);
    assert_eq!(friend.address_bar(), link);
    friend.reload().sees(&["SCORE TO BEAT", score]);
    assert_eq!(friend.click(&["WATCH REPLAY"]).copy_link(), link);
    assert_eq!(friend.click(&["MENU", "BACK TO THE DAILY RUN", "BACK"]).address_bar(), HOME);

    friend.reload().click(&["DAILY", "START FIGHT", "BEAT IT"]);
    assert_eq!(first_seconds(&mut friend)["checksum"], start["checksum"]);
    friend.sees(&[&format!("TO BEAT {score}")]);
    friend.reaches("daily");
    let lacking = score.parse::<u32>().unwrap() + 1;
    friend.sees(&[&format!("Not yet: {lacking} more would have beaten it.")]);
}

#[test]
fn the_stick_offers_no_jump_on_a_day_with_no_jumping() {
    let mut player = Player::on_phone(640.0, 360.0);
    player.device.seconds_since_1970 = DAY_367;
    player.open(HOME).click(&["DAILY", "START FIGHT", "START THE RUN"]);
    assert!(!player.sees(&["CROUCH"]).has("JUMP"));
    assert!(player.outline().controls.iter().all(|control| control.label != "JUMP"));
}
