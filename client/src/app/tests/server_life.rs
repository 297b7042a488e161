//! What a lone visitor gets from a server: quick match, the daily board and short links. And the game with no server.

use std::time::SystemTime;

use clash_shared::ruleset::Pack;

use super::*;

#[test]
fn the_menu_counts_who_is_waiting_and_the_search_goes_on_behind_a_rival() {
    let server = Server::start(&[]);
    let mut first = Player::new().opened(&server.url);
    first.sees(&["0 online · 0 waiting"]);
    first.click(&["QUICK MATCH"]).sees(&["1 online · 1 waiting"]);
    first.click(&["FIGHT PIP MEANWHILE"]).skip_versus_card();
    let mut second = Player::new().opened(&server.url);
    second.sees(&["1 online · 1 waiting"]);
    second.click(&["QUICK MATCH"]);
    together([&mut first, &mut second], |both| {
        both.iter().all(|one| one.shown.has("OPPONENT IS CHOOSING"))
    });
}

#[test]
fn an_opponent_does_not_end_a_run_unasked_and_stopping_ends_the_search() {
    let server = Server::start(&[]);
    let [mut first, mut second] = [(); 2].map(|()| Player::new().opened(&server.url));
    second.click(&["QUICK MATCH"]).sees(&["1 online · 1 waiting"]);
    second.click(&["STOP LOOKING"]).reload().sees(&["0 online · 0 waiting"]);
    first.click(&["QUICK MATCH", "MENU", "ROOFTOP", "START FIGHT"]).reaches("fight");
    second.click(&["QUICK MATCH"]);
    first.sees(&["AN OPPONENT IS HERE"]);
    first.advance(84).click(&["FIGHT"]);
    together([&mut first, &mut second], |both| {
        both.iter().all(|one| one.shown.has("OPPONENT IS CHOOSING"))
    });
}

#[test]
fn a_run_is_on_the_board_only_once_its_player_posts_it_and_anyone_can_watch_it() {
    let server = Server::start(&[]);
    let [mut player, mut other] = ["Ann", "Bo"].map(|name| {
        let mut player = Player::new().preferring(&format!("online_name = '{name}'"));
        player.device.seconds_since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        player.opened(HOME)
    });
    player
        .click(&["DAILY", "START FIGHT", "START THE RUN"])
        .rush(|shown| shown.fight["rooftop"]["score"].as_u64() > Some(0));
    player.reaches("daily");
    player
        .open(&server.url)
        .click(&["DAILY", "START FIGHT", "TOP 20"])
        .sees_part("Nobody has posted");
    let post = player.sees_part("POST ");
    player.click(&[&post]).sees(&["1   Ann"]);
    other
        .open(&server.url)
        .click(&["DAILY", "START FIGHT", "TOP 20"])
        .sees(&["1   Ann", &post["POST ".len()..]]);
    other.click(&["WATCH"]).reaches("fight");
}

#[test]
fn a_pack_goes_by_a_short_link_and_whoever_meets_it_online_can_keep_it() {
    let (server, pack) = (Server::start(&[]), Pack::of_built_in("monk".parse().unwrap()).unwrap());
    let mut maker = Player::new().opened(&pack.to_link(&server.url));
    maker.click(&["KEEP"]).sees_part("among your fighters");
    maker.advance(600).click(&["+", "COPY LINK"]).sees_part("for 90 days");
    maker.click(&["MAKE A SHORT LINK"]).sees_part("?s=");
    let link = maker.copy_link();
    assert!(link.len() < 60, "{link}");
    let mut friend = Player::new().opened(&link);
    friend.click(&["KEEP"]);
    assert_eq!(friend.stored("fighters.txt"), maker.stored("fighters.txt"));
    friend.open(&link[..link.len() - 1]).sees_part("This server does not have that");

    maker.open(&server.url).click(&["ONLINE", "START FIGHT"]);
    let invite =
        maker.until(|shown| shown.net["invite"].is_string() && shown.people() == 1).net["invite"]
            .clone();
    let mut guest = Player::new().opened(invite.as_str().unwrap());
    together([&mut maker, &mut guest], |[_, guest]| guest.shown.has("KEEP MONK"));
    guest.click(&["KEEP MONK"]).sees_part("among your fighters");
    assert_eq!(guest.stored("fighters.txt"), maker.stored("fighters.txt"));
}

#[test]
fn with_no_server_nothing_that_needs_one_is_offered_until_it_is_back() {
    let is_offline =
        |shown: &Shown| shown.has("VERSUS") && !shown.has("ONLINE") && !shown.has("QUICK MATCH");
    let mut player = Player::new().preferring("heroes = 'two_online'").opened(HOME);
    assert!(is_offline(&player.shown));
    assert!(!player.click(&["DAILY", "START FIGHT"]).sees(&["START THE RUN"]).has("TOP 20"));
    player.click(&["BACK", "ROOFTOP", "START FIGHT"]).reaches("fight");

    let mut server = Server::start(&[]);
    server.stop();
    player.open(&server.url).until(is_offline);
    server.restart(&[]);
    player.advance(15 * TICKS_PER_SECOND).sees(&["ONLINE", "QUICK MATCH"]);
}
