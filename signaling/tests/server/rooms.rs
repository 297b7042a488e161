//! The room protocol on real sockets, in the JSON that other programs see.

use serde_json::{Value, json};
use tungstenite::protocol::{CloseFrame, frame::coding::CloseCode};

use crate::{
    harness::{ANY_KEY, Client, Server},
    player::{play, two_players},
};

fn join(server: &Server, token: &str, page: u32) -> Client {
    let query = format!("protocol=2&token={token}&page={page}&public_key={ANY_KEY}&intent=Standby");
    let mut player = server.connect_room(&format!("abCD?{query}"));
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
    guest.send(json!({"Options": {"rounds_to_win": 0, "hp": 40, "rules": 1}}));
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
    let [mut host, mut guest] = two_players(&server);
    play([&mut host, &mut guest], 1);
    let before = json!(host.lobby);
    send_ready(&mut host, &before["revision"], 0);
    guest.lobby_where(|lobby| lobby["seats"][0]["ready"] == true);

    guest.send(json!({"Pick": {"fighter": "ninja"}}));
    send_ready(&mut guest, &before["revision"], 0);
    let after = host.lobby_where(|lobby| lobby["seats"][1]["ready"] == true);
    send_ready(&mut host, &before["revision"], 0);
    assert!(match_has_ended(&host.expect("Lobby")), "that was consent to fight the Mage");
    send_ready(&mut host, &after["revision"], 0);
    host.lobby_where(match_is_running);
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
        assert_eq!(reloaded.expect("Lobby")["your_seat"], 0);
        reloaded.send(json!("Unready"));
        assert_eq!(ending_and_score(&mut reloaded), json!([{"Forfeit": 0}, 0, 1]));
        guest.expect("PeerLeft");
        if !closes_first {
            assert_eq!(host.expect("Refused"), "Replaced");
        }
    }
}

#[test]
fn a_late_spectator_gets_every_tick_once_and_then_the_next_free_seat() {
    let server = Server::start(&["--max-spectators", "1"]);
    let ([mut host, mut guest], number) = start_match(&server);
    let chunk = |from: u32, ticks: u32, bits: u32| json!({"from": from, "runs": [[ticks, bits]]});
    let submit = |own, heard| json!({"Submit": {"number": number, "own": own, "heard": heard}});
    host.send(submit(chunk(1, 30, 1), chunk(1, 30, 0)));
    guest.send(submit(chunk(1, 30, 0), chunk(1, 30, 1)));
    let mut spectator = join(&server, "cy", 1);
    // The tick of input delay comes by itself if the referee looks before both have submitted.
    let mut runs: Vec<[u32; 3]> = Vec::new();
    while let ticks @ ..31 = runs.iter().map(|run| run[0]).sum::<u32>() {
        let inputs = spectator.expect("Inputs");
        assert_eq!(json!([inputs["number"], inputs["stretch"]["from"]]), json!([number, ticks]));
        let more = serde_json::from_value::<Vec<_>>(inputs["stretch"]["runs"].clone());
        runs.append(&mut more.unwrap());
    }
    assert_eq!(runs, [[1, 0, 0], [30, 1, 0]]);
    host.send(submit(chunk(1, 40, 1), chunk(31, 10, 2)));
    guest.send(submit(chunk(31, 10, 2), chunk(1, 40, 1)));
    assert_eq!(spectator.expect("Inputs")["stretch"], json!({"from": 31, "runs": [[10, 1, 2]]}));
    assert_eq!(server.connect_player("abcd").next_json(), json!({"Refused": "RoomFull"}));

    host.send(json!("Leave"));
    let lobby =
        spectator.lobby_where(|lobby| lobby["your_seat"] == 0 && lobby["seats"][0]["name"] == "cy");
    assert_eq!(lobby["latest_match"]["ending"], json!({"Forfeit": 0}));
    [&mut guest, &mut spectator].into_iter().for_each(|player| player.send(json!("Leave")));
    server.wait_for_metric("clash_rooms", 0);
}

#[test]
fn quick_match_refuses_a_bot() {
    let server = Server::start(&[]);
    assert_eq!(server.connect_path("/quick?protocol=2&bot=1").expect("Refused"), "NoBots");
}

#[test]
fn quick_match_pairs_those_who_are_still_waiting() {
    let server = Server::start(&[]);
    let enqueue = || server.connect_path("/quick?protocol=2");
    let wait_for_queue_length = |count| server.wait_for_metric("clash_quick_match_waiting", count);
    let leaver = enqueue();
    wait_for_queue_length(1);
    drop(leaver);
    wait_for_queue_length(0);

    let mut first = enqueue();
    wait_for_queue_length(1);
    let code = enqueue().expect("Paired");
    assert_eq!(first.expect("Paired"), code);
    assert!(serde_json::from_value::<clash_shared::room::RoomCode>(code).unwrap().is_quick_match());
    wait_for_queue_length(0);
}

#[test]
fn bad_codes_versions_and_messages_are_each_refused_by_name() {
    let server = Server::start(&[]);
    assert_eq!(server.connect_player("abc").expect("Refused"), "BadCode");
    for query in ["protocol=1", "protocol=999", "protocol=2&version=old"] {
        for path in ["/ws/abcd", "/quick"] {
            let refusal = server.connect_path(&format!("{path}?{query}")).expect("Refused");
            assert_eq!(refusal, "WrongVersion");
        }
    }

    let mut player = server.connect_player("wxyz");
    player.send(json!({"Pick": {"fighter": "wizard"}}));
    assert_eq!(player.expect("Refused"), "BadMessage");
}

#[test]
fn a_heartbeat_goes_to_every_game_and_does_not_keep_an_idle_socket_open() {
    let server = Server::start(&["--max-idle-seconds", "9"]);
    for mut client in
        ["/ws/beat?protocol=2", "/quick?protocol=2"].map(|path| server.connect_path(path))
    {
        let messages = std::iter::repeat_with(|| client.next_json()).take(20);
        let messages: Vec<_> =
            messages.take_while(|message| message["Refused"] != "Idle").collect();
        let heartbeats = messages.iter().filter(|message| **message == "Heartbeat").count();
        assert!((2..15).contains(&heartbeats), "{messages:?}");
    }
}

#[test]
fn quick_match_never_pairs_a_player_with_their_own_earlier_socket() {
    let server = Server::start(&[]);
    let wait = |token| server.connect_path(&format!("/quick?protocol=2&token={token}"));
    let mut earlier = wait("mine");
    server.wait_for_metric("clash_quick_match_waiting", 1);
    let mut again = wait("mine");
    assert_eq!(earlier.expect("Refused"), "Replaced");
    assert_eq!(wait("theirs").expect("Paired"), again.expect("Paired"));
}

#[test]
fn an_abandoned_attempt_to_connect_never_costs_a_live_page_its_seat() {
    let server = Server::start(&[]);
    join(&server, "ann", 1).expect("Lobby");
    let mut live = join(&server, "ann", 2);
    live.expect("Lobby");
    assert_eq!(join(&server, "ann", 1).expect("Refused"), "Replaced");

    // Its own earlier attempt, or one from a page that the room never saw, closes it with no
    // refusal, so it connects again.
    for page in [2, 3] {
        drop(server.connect_room(&format!("abCD?protocol=2&token=ann&page={page}")));
        let rest: Vec<_> =
            std::iter::from_fn(|| live.0.read().ok()).map(|it| it.to_string()).collect();
        assert!(!rest.concat().contains("Refused"), "{rest:?}");
        server.wait_for_metric("clash_sockets", 0);
        live = join(&server, "ann", 2);
        assert_eq!(live.expect("Lobby")["your_seat"], 0);
    }
}
