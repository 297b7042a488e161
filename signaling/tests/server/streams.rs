//! The stream link.

use clash_shared::room::{Format, HostCommand};
use serde_json::json;

use crate::{
    database::leave,
    harness::{Client, Server, wait_until},
    player::{Player, play, two_players},
};

/// `None` if the server closes the socket with no lobby.
fn try_stream(server: &Server, secret: &str) -> Option<Client> {
    let mut client = server.connect_path(&format!("/stream/{secret}/0?protocol=2"));
    client.0.read().unwrap().into_text().unwrap().contains("Lobby").then_some(client)
}

fn stream(server: &Server, secret: &str) -> Client {
    let mut found = None;
    wait_until("the stream", || {
        found = try_stream(server, secret);
        found.is_some()
    });
    found.unwrap()
}

#[test]
fn a_stream_sees_the_match_can_do_nothing_learns_no_code_and_can_be_revoked() {
    let server = Server::start(&["--max-per-ip", "0"]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::Lock(true));
    ann.command(HostCommand::Stream(true));
    let secret = ann.record_where(|record| record.stream.is_some()).stream.unwrap();
    let mut watcher = stream(&server, &secret);
    for message in [
        json!({"Intent": "Queue"}),
        json!({"Emote": "Wow"}),
        json!({"Host": "Erase"}),
        json!("Leave"),
    ] {
        watcher.send(message);
    }
    bo.command(HostCommand::Stream(false));
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    ann.roster_where(|roster| roster.tables[0].pairing.is_some());
    play([&mut ann, &mut bo], 0);
    assert_eq!((ann.sync().people.len(), ann.lobby.spectators), (2, 1));
    assert_eq!(bo.record_where(|record| !record.nights.is_empty()).stream, None);

    ann.command(HostCommand::Stream(false));
    let heard = Vec::from_iter(std::iter::from_fn(|| {
        Some(watcher.next_json()).filter(|it| it["Refused"] != "Revoked")
    }));
    let text = json!(heard).to_string();
    assert!(text.contains("Inputs") && text.contains("champion"), "{text}");
    assert!(
        !text.contains("NIGHT") && !text.contains(&secret) && !text.contains("Welcome"),
        "{text}"
    );
    assert!(try_stream(&server, &secret).is_none());
}

#[test]
fn a_stream_neither_keeps_a_room_open_nor_opens_it_and_finds_it_again_next_time() {
    let server = Server::start(&["--max-per-ip", "0"]);
    let mut ann = Player::join(&server, "ann");
    ann.command(HostCommand::Stream(true));
    let secret = ann.record_where(|record| record.stream.is_some()).stream.unwrap();
    let _watcher = stream(&server, &secret);
    leave(&server, [ann]);
    assert!(try_stream(&server, &secret).is_none() && server.metric("clash_rooms") == 0);
    let _bo = Player::join(&server, "bo");
    stream(&server, &secret);
}
