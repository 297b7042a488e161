//! The room protocol on real sockets, in the JSON that other programs see.

use serde_json::{Value, json};
use tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use crate::harness::{Client, Server};

fn join(server: &Server, token: &str, page: u32) -> Client {
    let mut player = server.connect_room(&format!("abCD?protocol=1&token={token}&page={page}"));
    player.send(json!({"Pick": {"fighter": "mage", "name": token}}));
    player
}

fn join_two_players(server: &Server) -> [Client; 2] {
    [("ann", 0), ("bo", 1)].map(|(token, seat)| {
        let mut player = join(server, token, 1);
        assert_eq!(
            player.lobby_where(|lobby| lobby["seats"][seat]["name"] == token)["your_seat"],
            seat
        );
        player
    })
}

fn send_ready(player: &mut Client, revision: &Value, ping_ms: u32) {
    player.send(json!({"Ready": {"revision": revision, "ping_ms": ping_ms}}));
}

fn match_is_running(lobby: &Value) -> bool {
    lobby["latest_match"].is_object() && !match_has_ended(lobby)
}

fn match_has_ended(lobby: &Value) -> bool {
    !lobby["latest_match"]["ending"].is_null()
}

/// Two players in a match, and its number.
fn start_match(server: &Server) -> ([Client; 2], Value) {
    let mut players = join_two_players(server);
    players.iter_mut().for_each(|player| send_ready(player, &json!(0), 0));
    let lobby = players.each_mut().map(|player| player.lobby_where(match_is_running));
    (players, lobby[0]["latest_match"]["terms"]["number"].clone())
}

fn ending_and_score(player: &mut Client) -> Value {
    let lobby = player.lobby_where(match_has_ended);
    json!([lobby["latest_match"]["ending"], lobby["seats"][0]["wins"], lobby["seats"][1]["wins"]])
}

#[test]
fn a_match_starts_on_the_same_terms_with_the_delay_that_the_worse_ping_needs() {
    let server = Server::start(&[]);
    let [mut host, mut guest] = join_two_players(&server);
    guest.send(json!({"Pick": {"fighter": "ninja"}}));
    guest.send(json!({"Options": {"rounds_to_win": 0, "hp": 40}}));
    send_ready(&mut guest, &json!(0), 150);
    let revision = host.lobby_where(|lobby| lobby["options"]["hp"] == 40)["revision"].clone();
    send_ready(&mut host, &revision, 10);

    let terms = host.lobby_where(match_is_running)["latest_match"]["terms"].clone();
    assert_eq!(guest.lobby_where(match_is_running)["latest_match"]["terms"], terms);
    assert_eq!(terms["rules"], json!({"version": 1, "hash": "27d5c8927525cf06"}));
    assert_eq!(
        json!([terms["fighters"], terms["delay_ticks"], terms["options"]["rounds_to_win"]]),
        json!([["mage", "ninja"], 6, 1])
    );
    server.wait_for_metric("clash_matches_total", 1);
}

#[test]
fn a_rematch_with_another_fighter_needs_fresh_consent() {
    let server = Server::start(&[]);
    let ([mut host, mut guest], number) = start_match(&server);
    guest.send(json!({"Report": {"number": number, "verdict": {"Decided": "p2"}}}));
    let before = host.lobby_where(match_has_ended);
    assert_eq!(before["seats"][1]["wins"], 1);
    send_ready(&mut host, &before["revision"], 0);
    guest.lobby_where(|lobby| lobby["seats"][0]["ready"] == true);

    guest.send(json!({"Pick": {"fighter": "ninja"}}));
    send_ready(&mut guest, &before["revision"], 0);
    let after = host.lobby_where(|lobby| lobby["seats"][1]["ready"] == true);
    send_ready(&mut host, &before["revision"], 0);
    assert!(match_has_ended(&host.expect("Lobby")), "that was consent to fight the Mage");
    send_ready(&mut host, &after["revision"], 0);
    assert!(match_is_running(&host.expect("Lobby")));
}

#[test]
fn a_lost_connection_keeps_the_seat_and_the_match() {
    let server = Server::start(&[]);
    let ([host, mut guest], _) = start_match(&server);
    drop(host);
    assert!(match_is_running(&guest.lobby_where(|lobby| lobby["seats"][0]["away"] == true)));
    assert_eq!(join(&server, "cy", 1).expect("Lobby")["your_seat"], Value::Null);

    let back = join(&server, "ann", 1).expect("Lobby");
    assert!(match_is_running(&back) && back["your_seat"] == 0);
    assert_eq!(server.metric("clash_refusals_total"), 0);
}

#[test]
fn a_reload_forfeits_the_match_and_keeps_the_seat_and_the_score() {
    for closes_first in [true, false] {
        let server = Server::start(&[]);
        let ([mut host, mut guest], _) = start_match(&server);
        if closes_first {
            host.0.close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() })).unwrap();
            guest.lobby_where(match_has_ended);
        }
        let mut reloaded = join(&server, "ann", 2);
        assert_eq!(ending_and_score(&mut reloaded), json!([{"Forfeit": 0}, 0, 1]));
        assert_eq!(reloaded.expect("Lobby")["your_seat"], 0);
        assert_ne!(guest.expect("PeerLeft"), guest.expect("NewPeer"));
        if !closes_first {
            assert_eq!(host.expect("Refused"), "Replaced");
        }
    }
}

#[test]
fn silence_is_a_forfeit_only_if_the_server_cannot_hear_the_other_either() {
    for (gone, expected) in
        [(false, json!(["Interrupted", 0, 0])), (true, json!([{"Forfeit": 1}, 1, 0]))]
    {
        let server = Server::start(&[]);
        let ([mut host, mut guest], number) = start_match(&server);
        guest.0.send(Message::binary(vec![1])).unwrap();
        assert_eq!(host.next_relayed_frame(), [1]);
        if gone {
            drop(guest);
            host.lobby_where(|lobby| lobby["seats"][1]["away"] == true);
        }
        host.send(json!({"Report": {"number": number, "verdict": "Silence"}}));
        assert_eq!(ending_and_score(&mut host), expected);
    }
}

#[test]
fn a_desync_found_after_the_result_takes_back_the_point() {
    let server = Server::start(&[]);
    let ([mut host, _guest], number) = start_match(&server);
    host.send(json!({"Report": {"number": number, "verdict": {"Decided": "p1"}}}));
    assert_eq!(ending_and_score(&mut host), json!([{"Decided": "p1"}, 1, 0]));
    host.send(json!({"Report": {"number": number, "verdict": "Desync"}}));
    assert_eq!(ending_and_score(&mut host), json!(["Desync", 0, 0]));
}

#[test]
fn a_late_spectator_gets_every_tick_once_and_then_the_next_free_seat() {
    let server = Server::start(&["--max-spectators", "1"]);
    let ([mut host, mut guest], number) = start_match(&server);
    let inputs = |from: u32, runs| json!({"Inputs": {"number": number, "stretch": {"from": from, "runs": runs}}});
    host.send(inputs(0, json!([[30, 1, 0]])));
    let mut spectator = join(&server, "cy", 1);
    assert_eq!(spectator.expect("Inputs"), inputs(0, json!([[30, 1, 0]]))["Inputs"]);
    guest.send(inputs(0, json!([[40, 1, 0], [5, 0, 2]])));
    assert_eq!(spectator.expect("Inputs"), inputs(30, json!([[10, 1, 0], [5, 0, 2]]))["Inputs"]);
    assert_eq!(server.connect_player("abcd").next_json(), json!({"Refused": "RoomFull"}));

    host.send(json!("Leave"));
    let lobby =
        spectator.lobby_where(|lobby| lobby["your_seat"] == 0 && lobby["seats"][0]["name"] == "cy");
    assert_eq!(lobby["latest_match"]["ending"], json!({"Forfeit": 0}));
    [&mut guest, &mut spectator].into_iter().for_each(|player| player.send(json!("Leave")));
    server.wait_for_metric("clash_rooms", 0);
}

#[test]
fn quick_match_pairs_those_waiting_with_the_same_version() {
    let server = Server::start(&[]);
    let enqueue =
        |version: &str| server.connect_path(&format!("/quick?protocol=1&version={version}"));
    let wait_for_queue_length = |count| server.wait_for_metric("clash_quick_match_waiting", count);
    let leaver = enqueue("a");
    wait_for_queue_length(1);
    drop(leaver);
    wait_for_queue_length(0);

    let (mut first, _other_version) = (enqueue("a"), enqueue("b"));
    wait_for_queue_length(2);
    assert_eq!(enqueue("a").expect("Paired"), first.expect("Paired"));
    wait_for_queue_length(1);
}

#[test]
fn bad_codes_versions_and_messages_are_each_refused_by_name() {
    let server = Server::start(&[]);
    assert_eq!(server.connect_player("abc").expect("Refused"), "BadCode");
    assert_eq!(server.connect_room("abcd?protocol=999").expect("Refused"), "WrongVersion");

    let mut first = server.connect_room("abcd?protocol=1&version=old");
    first.expect("Lobby");
    assert_eq!(
        server.connect_room("abcd?protocol=1&version=new").expect("Refused"),
        "DifferentGame"
    );

    let mut player = server.connect_player("wxyz");
    player.send(json!({"Pick": {"fighter": "wizard"}}));
    assert_eq!(player.expect("Refused"), "BadMessage");
}

#[test]
fn a_heartbeat_goes_to_those_who_ask_and_does_not_keep_an_idle_socket_open() {
    let server = Server::start(&["--max-idle-seconds", "5"]);
    for (mut client, wanted) in [
        ("/ws/beat?protocol=1&heartbeat=1", true),
        ("/quick?protocol=1&heartbeat=1", true),
        ("/ws/still?protocol=1", false),
    ]
    .map(|(path, wanted)| (server.connect_path(path), wanted))
    {
        let messages = std::iter::repeat_with(|| client.next_json()).take(20);
        let messages: Vec<_> =
            messages.take_while(|message| message["Refused"] != "Idle").collect();
        let heartbeats = messages.iter().filter(|message| **message == "Heartbeat").count();
        assert!(
            if wanted { (2..15).contains(&heartbeats) } else { heartbeats == 0 },
            "{messages:?}"
        );
    }
}

#[test]
fn quick_match_never_pairs_a_player_with_their_own_earlier_socket() {
    let server = Server::start(&[]);
    let wait = |token| server.connect_path(&format!("/quick?protocol=1&token={token}"));
    let mut earlier = wait("mine");
    server.wait_for_metric("clash_quick_match_waiting", 1);
    let mut again = wait("mine");
    assert_eq!(earlier.next_json(), json!({"Refused": "Replaced"}));
    assert_eq!(wait("theirs").expect("Paired"), again.expect("Paired"));
}
