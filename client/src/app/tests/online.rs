//! The lobby, and what is said when a room cannot be entered.

use super::*;

fn in_own_room(server: &Server) -> (Player, String) {
    let mut player = Player::new().opened(&server.url);
    player.click(&["ONLINE", "START FIGHT"]);
    let invite = player.until(|shown| shown.net["invite"].is_string()).net["invite"].clone();
    (player, invite.as_str().unwrap().into())
}

#[track_caller]
fn assert_way_back(player: &mut Player, message: &str) {
    player.sees(&[message]);
    assert!(player.click(&["BACK TO MENU"]).sees(&["START FIGHT"]).is_bare_menu());
}

#[test]
fn a_damaged_link_is_said_to_be_so() {
    let mut player = Player::new().opened(&format!("{HOME}?room=<b>"));
    assert_way_back(&mut player, "The link is damaged: a room code is 4 to 32 letters or digits.");
}

#[test]
fn a_room_with_no_place_left_says_so() {
    let server = Server::start(&["--max-spectators", "0"]);
    let _seated = ["Ann", "Bo"].map(|name| Player::in_room(&server, name));
    assert_way_back(&mut Player::new().opened(&server.room()), "ROOM FULL");
}

#[test]
fn a_mistyped_code_says_that_nobody_is_there_and_leads_back_or_into_that_room() {
    let server = Server::start(&[]);
    let (mut player, invite) = in_own_room(&server);
    for (answer, room) in [("BACK", &*invite), ("OPEN THAT ROOM", "OOPS")] {
        player.click(&["JOIN BY CODE"]).type_text("oops").press(&[Enter]);
        player.sees(&["Nobody is in that room. Check the code, or open it and wait."]);
        player.click(&[answer]).sees(&[room, "READY"]);
    }
}

#[test]
fn quick_match_pairs_two_who_are_waiting() {
    let server = Server::start(&[]);
    let (mut first, mut second) = (in_own_room(&server).0, in_own_room(&server).0);
    first.click(&["QUICK MATCH"]).sees(&["Looking for an opponent…"]);
    second.click(&["QUICK MATCH"]);
    together([&mut first, &mut second], |both| {
        both.iter().all(|one| one.shown.has("OPPONENT IS CHOOSING"))
    });
    assert_eq!(first.shown.net["invite"], second.shown.net["invite"]);
}

#[test]
fn somebody_who_warms_up_in_training_is_called_with_a_sound_in_a_room_and_in_quick_match() {
    let server = Server::start(&[]);
    let (mut player, invite) = in_own_room(&server);
    player.click(&["WARM UP"]).sees(&["Training Mode"]);
    player.device.sounds.clear();
    let _visitor = Visitor::enter(&invite, "Bo");
    assert_eq!(player.sees(&["Your turn, against Bo.", "READY"]).screen, "lobby");
    assert!(!player.device.sounds.is_empty());

    player.click(&["QUICK MATCH", "MENU", "TRAINING", "START FIGHT"]).sees(&["Training Mode"]);
    let mut other = in_own_room(&server).0;
    other.click(&["QUICK MATCH"]);
    together([&mut player, &mut other], |[player, _]| player.shown.has("OPPONENT IS CHOOSING"));
}

#[test]
fn a_rooms_rules_are_shared_and_a_throw_leaves_both_games_alike() {
    let server = Server::start(&[]);
    let [mut host, mut guest] = ["Ann", "Bo"].map(|name| Player::in_room(&server, name));
    guest.sees_part("FIRST TO THREE");
    begin_match([&mut host, &mut guest]);
    host.key_down(KeyD);
    together([&mut host, &mut guest], |[host, _]| host.shown.x(1) - host.shown.x(0) < 50.0);
    host.key_up(KeyD).key_down(KeyO).key_up(KeyO);
    together([&mut host, &mut guest], |both| both.iter().all(|one| one.shown.hp(1) == 88));
    let later = host.shown.tick() + 120;
    together([&mut host, &mut guest], |[_, guest]| guest.shown.confirmed_tick() > later);
    assert_eq!(guest.shown.net["desyncs"], 0);
}

#[test]
fn a_mirror_match_says_who_won_and_an_opponent_who_leaves_leaves_a_true_score_and_no_rematch() {
    let server = Server::start(&[]);
    let mut winner = Player::in_room(&server, "");
    winner.choose_short_match();
    let mut loser = Player::in_room(&server, "");
    play_match([&mut winner, &mut loser]);
    winner.close();
    let shown =
        loser.sees(&["KNIGHT WINS", "Your opponent wins.", "YOUR OPPONENT LEFT", "SET 0 – 1"]);
    assert_eq!([shown.containing("RESET"), shown.containing("REMATCH")], [None; 2]);
}

#[test]
fn an_invitation_opened_twice_says_that_the_second_tab_is_a_guest() {
    let server = Server::start(&[]);
    let [_host, friend] = ["Ann", "Bo"].map(|name| Player::in_room(&server, name));
    let mut second_tab = friend.new_tab().opened(&server.room());
    second_tab.sees(&["You are already here in another tab. This one is a guest."]);
}

/// Player 1's game dies in mid-match. Gives the spectator, once they have been shown this title.
fn watch_a_leaver(server: &Server, settings: &str, mode: &str, title: &str) -> Player {
    let mut leaver = Player::new().preferring(settings).opened(&server.url);
    leaver.click(&[mode, "START FIGHT"]).until(|shown| shown.people() == 1);
    let invite = leaver.address_bar();
    let [mut stayer, mut watcher] = [2, 3].map(|count| {
        let mut player = Player::new().opened(&invite);
        player.until(|shown| shown.people() == count);
        player
    });
    begin_match([&mut leaver, &mut stayer, &mut watcher]);
    together([&mut leaver, &mut stayer, &mut watcher], |[.., last]| {
        last.shown.confirmed_tick() > 0
    });
    leaver.vanish();
    together([&mut stayer, &mut watcher], |[_, watcher]| watcher.shown.has(title));
    watcher
}

#[test]
fn a_spectator_is_told_why_a_match_has_ended() {
    let server = Server::start(&[]);
    let mut watcher = watch_a_leaver(&server, "", "ONLINE", "MATCH OVER");
    watcher.sees_part("Player 1 left or lost the connection, and forfeits");
}

#[test]
fn a_spectator_is_told_how_far_a_run_got() {
    let server = Server::start(&[]);
    let mut watcher = watch_a_leaver(&server, "heroes = 'two_online'", "ROOFTOP", "RUN OVER");
    let line = watcher.sees_part(" points").replace(|letter: char| letter.is_ascii_digit(), "");
    assert_eq!(line, "Wave   ·   points");
}
