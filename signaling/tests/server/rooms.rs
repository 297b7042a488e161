//! The room protocol on real sockets, in the JSON that other programs see.

use serde_json::{Value, json};
use tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use crate::harness::{Client, Server, wait_until};

fn enter(server: &Server, token: &str, page: u32) -> Client {
    let mut player = server.connect(&format!("abCD?protocol=1&token={token}&page={page}"));
    player.send(json!({"Pick": {"fighter": "mage", "name": token}}));
    player
}

fn pair(server: &Server) -> [Client; 2] {
    [("ann", 0), ("bo", 1)].map(|(token, seat)| {
        let mut player = enter(server, token, 1);
        assert_eq!(
            player.lobby_where(|lobby| lobby["seats"][seat]["name"] == token)["your_seat"],
            seat
        );
        player
    })
}

fn ready(player: &mut Client, revision: &Value, ping_ms: u32) {
    player.send(json!({"Ready": {"revision": revision, "ping_ms": ping_ms}}));
}

fn running(lobby: &Value) -> bool {
    lobby["latest_match"].is_object() && !ended(lobby)
}

fn ended(lobby: &Value) -> bool {
    !lobby["latest_match"]["ending"].is_null()
}

/// Two players in a match, and its number.
fn playing(server: &Server) -> ([Client; 2], Value) {
    let mut players = pair(server);
    players.iter_mut().for_each(|player| ready(player, &json!(0), 0));
    let lobby = players.each_mut().map(|player| player.lobby_where(running));
    (players, lobby[0]["latest_match"]["terms"]["number"].clone())
}

fn ending_and_score(player: &mut Client) -> Value {
    let lobby = player.lobby_where(ended);
    json!([lobby["latest_match"]["ending"], lobby["seats"][0]["wins"], lobby["seats"][1]["wins"]])
}

#[test]
fn a_match_starts_on_the_same_terms_with_the_delay_that_the_worse_ping_needs() {
    let server = Server::start(&[]);
    let [mut host, mut guest] = pair(&server);
    guest.send(json!({"Pick": {"fighter": "ninja"}}));
    guest.send(json!({"Options": {"rounds_to_win": 0, "hp": 40}}));
    ready(&mut guest, &json!(0), 150);
    let revision = host.lobby_where(|lobby| lobby["options"]["hp"] == 40)["revision"].clone();
    ready(&mut host, &revision, 10);

    let terms = host.lobby_where(running)["latest_match"]["terms"].clone();
    assert_eq!(guest.lobby_where(running)["latest_match"]["terms"], terms);
    assert_eq!(terms["rules"], json!({"version": 1, "hash": "27d5c8927525cf06"}));
    assert_eq!(
        json!([terms["fighters"], terms["delay_ticks"], terms["options"]["rounds_to_win"]]),
        json!([["mage", "ninja"], 6, 1])
    );
    wait_until(|| server.metric("clash_matches_total") == 1);
}

#[test]
fn a_rematch_with_another_fighter_needs_fresh_consent() {
    let server = Server::start(&[]);
    let ([mut host, mut guest], number) = playing(&server);
    guest.send(json!({"Report": {"number": number, "verdict": {"Decided": "p2"}}}));
    let before = host.lobby_where(ended);
    assert_eq!(before["seats"][1]["wins"], 1);
    ready(&mut host, &before["revision"], 0);
    guest.lobby_where(|lobby| lobby["seats"][0]["ready"] == true);

    guest.send(json!({"Pick": {"fighter": "ninja"}}));
    ready(&mut guest, &before["revision"], 0);
    let after = host.lobby_where(|lobby| lobby["seats"][1]["ready"] == true);
    ready(&mut host, &before["revision"], 0);
    assert!(ended(&host.expect("Lobby")), "that was consent to fight the Mage");
    ready(&mut host, &after["revision"], 0);
    assert!(running(&host.expect("Lobby")));
}

#[test]
fn a_lost_connection_keeps_the_seat_and_the_match() {
    let server = Server::start(&[]);
    let ([host, mut guest], _) = playing(&server);
    drop(host);
    assert!(running(&guest.lobby_where(|lobby| lobby["seats"][0]["away"] == true)));
    assert_eq!(enter(&server, "cy", 1).expect("Lobby")["your_seat"], Value::Null);

    let back = enter(&server, "ann", 1).expect("Lobby");
    assert!(running(&back) && back["your_seat"] == 0);
    assert_eq!(server.metric("clash_refusals_total"), 0);
}

#[test]
fn a_reload_forfeits_the_match_and_keeps_the_seat_and_the_score() {
    for closes_first in [true, false] {
        let server = Server::start(&[]);
        let ([mut host, mut guest], _) = playing(&server);
        if closes_first {
            host.0.close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() })).unwrap();
            guest.lobby_where(ended);
        }
        let mut reloaded = enter(&server, "ann", 2);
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
        let ([mut host, mut guest], number) = playing(&server);
        guest.0.send(Message::binary(vec![1])).unwrap();
        assert_eq!(host.relayed(), [1]);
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
    let ([mut host, _guest], number) = playing(&server);
    host.send(json!({"Report": {"number": number, "verdict": {"Decided": "p1"}}}));
    assert_eq!(ending_and_score(&mut host), json!([{"Decided": "p1"}, 1, 0]));
    host.send(json!({"Report": {"number": number, "verdict": "Desync"}}));
    assert_eq!(ending_and_score(&mut host), json!(["Desync", 0, 0]));
}

#[test]
fn a_late_spectator_gets_every_tick_once_and_then_the_next_free_seat() {
    let server = Server::start(&["--max-spectators", "1"]);
    let ([mut host, mut guest], number) = playing(&server);
    let inputs = |from: u32, runs| json!({"Inputs": {"number": number, "stretch": {"from": from, "runs": runs}}});
    host.send(inputs(0, json!([[30, 1, 0]])));
    let mut spectator = enter(&server, "cy", 1);
    assert_eq!(spectator.expect("Inputs"), inputs(0, json!([[30, 1, 0]]))["Inputs"]);
    guest.send(inputs(0, json!([[40, 1, 0], [5, 0, 2]])));
    assert_eq!(spectator.expect("Inputs"), inputs(30, json!([[10, 1, 0], [5, 0, 2]]))["Inputs"]);
    assert_eq!(server.player("abcd").next(), json!({"Refused": "RoomFull"}));

    host.send(json!("Leave"));
    let lobby =
        spectator.lobby_where(|lobby| lobby["your_seat"] == 0 && lobby["seats"][0]["name"] == "cy");
    assert_eq!(lobby["latest_match"]["ending"], json!({"Forfeit": 0}));
    [&mut guest, &mut spectator].into_iter().for_each(|player| player.send(json!("Leave")));
    wait_until(|| server.metric("clash_rooms") == 0);
}

#[test]
fn quick_match_pairs_those_waiting_with_the_same_version() {
    let server = Server::start(&[]);
    let wait = |version: &str| server.open(&format!("/quick?protocol=1&version={version}"));
    let waiting = |count| wait_until(|| server.metric("clash_quick_match_waiting") == count);
    let impatient = wait("a");
    waiting(1);
    drop(impatient);
    waiting(0);

    let (mut first, _other_version) = (wait("a"), wait("b"));
    waiting(2);
    assert_eq!(wait("a").expect("Paired"), first.expect("Paired"));
    waiting(1);
}

#[test]
fn bad_codes_versions_and_messages_are_each_refused_by_name() {
    let server = Server::start(&[]);
    assert_eq!(server.player("abc").expect("Refused"), "BadCode");
    assert_eq!(server.connect("abcd?protocol=999").expect("Refused"), "WrongVersion");

    let mut first = server.connect("abcd?protocol=1&version=old");
    first.expect("Lobby");
    assert_eq!(server.connect("abcd?protocol=1&version=new").expect("Refused"), "DifferentGame");

    let mut player = server.player("wxyz");
    player.send(json!({"Pick": {"fighter": "wizard"}}));
    assert_eq!(player.expect("Refused"), "BadMessage");
}
