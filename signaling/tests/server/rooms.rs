use serde_json::{Value, json};

use crate::harness::{Client, Server, wait_until};

fn choose(player: &mut Client, fighter: &str, ready: bool) {
    player.send(json!({"Choose": {"fighter": fighter, "ready": ready}}));
}

fn pair(server: &Server) -> [Client; 2] {
    [("abcd", 0), ("ABCD", 1)].map(|(code, seat)| {
        let mut player = server.player(code);
        assert_eq!(player.expect("Welcome")["seat"], seat);
        player
    })
}

#[test]
fn a_match_starts_on_the_same_terms_when_both_are_ready_and_again_for_a_rematch() {
    let server = Server::start(&[]);
    let [mut host, mut guest] = pair(&server);
    for (number, pick) in [(1, "ninja"), (2, "knight")] {
        choose(&mut host, "mage", true);
        choose(&mut guest, pick, true);
        let terms = host.expect("Start");
        assert_eq!(guest.expect("Start"), terms);
        assert_eq!(
            (&terms["number"], &terms["fighters"]),
            (&json!(number), &json!(["mage", pick]))
        );
        assert_eq!(host.expect("Seats")[0]["ready"], false);
    }
    wait_until(|| server.metric("clash_matches_total") == 2);
}

#[test]
fn a_third_player_is_told_that_the_room_is_full() {
    let server = Server::start(&[]);
    let _players = pair(&server);
    assert_eq!(server.player("abcd").next(), json!({"Refused": "RoomFull"}));
}

#[test]
fn leaving_frees_the_seat_and_the_last_to_leave_frees_the_room() {
    let server = Server::start(&[]);
    let [host, mut guest] = pair(&server);
    choose(&mut guest, "mage", true);
    while guest.expect("Seats")[1]["ready"] != true {}
    drop(host);
    guest.expect("PeerLeft");
    assert_eq!(guest.expect("Seats"), json!([Value::Null, {"fighter": "mage", "ready": false}]));
    assert_eq!(server.player("abcd").expect("Welcome")["seat"], 0);

    drop(guest);
    wait_until(|| server.metric("clash_rooms") == 0);
}

#[test]
fn bad_codes_versions_and_messages_are_each_refused_by_name() {
    let server = Server::start(&[]);
    assert_eq!(server.player("abc").expect("Refused"), "BadCode");
    assert_eq!(server.connect("abcd?protocol=999").expect("Refused"), "WrongVersion");

    let mut player = server.player("abcd");
    choose(&mut player, "wizard", true);
    assert_eq!(player.expect("Refused"), "BadMessage");
}
