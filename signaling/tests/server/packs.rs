//! Player-made fighters in a room, and those that a server offers.

use std::fs;

use clash_shared::{
    replay::Replay,
    room::{ClientMessage, Lobby, Pick},
    ruleset::Pack,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Server, command},
    player::{Player, play_out_with, start, two_players},
};

fn pack() -> Pack {
    Pack::of_built_in("monk".parse().unwrap()).unwrap()
}

fn pick_pack(player: &mut Player) {
    player.say(ClientMessage::Pack(pack()));
    player.say(ClientMessage::Pick(Pick { fighter: pack().id(), name: "ann".to_owned().into() }));
}

fn allow_packs(host: &mut Player) {
    host.send(json!({"Options": {"rounds_to_win": 1, "hp": 1, "rules": 2, "packs": true}}));
    host.until(|lobby| lobby.options.packs);
}

fn shows_pack(lobby: &Lobby) -> bool {
    lobby.seats[0].as_ref().is_some_and(|seat| seat.pick.fighter == pack().id())
}

#[test]
fn a_fighter_that_the_room_does_not_allow_gives_way_to_the_knight() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    pick_pack(&mut ann);
    bo.send(json!({"Pick": {"fighter": "golem"}}));
    ann.send(json!({"Options": {"rules": 1, "packs": true}}));
    assert!(!bo.until(|lobby| lobby.options.rules_version.0 == 1).options.packs);
    assert_eq!(start([&mut ann, &mut bo]).fighters.map(String::from), ["knight"; 2]);
}

#[test]
fn the_opponent_and_a_spectator_are_sent_the_pack_and_an_earlier_ready_does_not_count() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    allow_packs(&mut ann);
    let revision = bo.until(|lobby| lobby.options.packs).revision;
    bo.say(ClientMessage::Ready { revision, ping_ms: None });
    ann.until(|lobby| lobby.opponent().is_some_and(|seat| seat.ready));

    pick_pack(&mut ann);
    let mut cy = Player::knock(&server, "cy", "token=cy&intent=Watch");
    assert_eq!([bo.expect("Packs"), cy.expect("Packs")], [json!([pack()]), json!([pack()])]);
    let lobby = bo.until(shows_pack);
    assert!(lobby.revision > revision && lobby.seats.iter().flatten().all(|seat| !seat.ready));
}

#[test]
fn a_match_with_a_pack_outlives_a_restart_is_not_rated_and_leaves_a_replay_that_carries_it() {
    let data = TempDir::new().unwrap();
    let serve = || Server::start(&["--data", data.path().to_str().unwrap()]);
    let server = serve();
    let [mut ann, mut bo] = two_players(&server);
    allow_packs(&mut ann);
    pick_pack(&mut ann);
    bo.until(shows_pack);
    let terms = start([&mut ann, &mut bo]);
    drop(server);

    let server = serve();
    let [mut ann, mut bo] = ["ann", "bo"].map(|name| Player::join(&server, name));
    let transcripts = play_out_with(&terms, &[pack()], 0, ["ann", "bo"]);
    ann.submit(&transcripts[0]);
    bo.submit(&transcripts[1]);
    let record = bo.record_where(|record| !record.replays.is_empty());
    let standings: Vec<_> =
        record.standings.iter().map(|row| (row.rating, row.wins + row.losses)).collect();
    assert_eq!(standings, [(1500, 1); 2]);
    bo.say(ClientMessage::GetReplay { number: terms.number });
    let replay = Replay::from_text(bo.expect("Replay")["text"].as_str().unwrap()).unwrap();
    assert!(replay.setup.rules.packs == [pack()] && replay.play().is_ok());
}

#[test]
fn a_damaged_pack_or_a_flood_of_them_closes_only_its_senders_socket() {
    let server = Server::start(&["--max-kib-per-second", "9999"]);
    let [mut ann, mut bo] = two_players(&server);
    bo.send(json!({"Pack": "AAAA"}));
    assert_eq!(bo.expect("Refused"), "BadMessage");
    let (mut cy, message) = (Player::join(&server, "cy"), json!({"Pack": pack()}));
    (0..100).for_each(|_| cy.send(message.clone()));
    assert_eq!(cy.expect("Refused"), "TooManyMessages");
    allow_packs(&mut ann);
}

#[test]
fn a_server_offers_the_packs_in_its_folder_and_does_not_start_with_a_bad_one() {
    let [web, fighters] = [(); 2].map(|()| TempDir::new().unwrap());
    for (name, text) in [("index.html", ""), ("site.json", "{}")] {
        fs::write(web.path().join(name), text).unwrap();
    }
    fs::write(fighters.path().join("notes.txt"), "").unwrap();
    fs::write(fighters.path().join("my.fighter"), pack().to_single_file()).unwrap();
    let flags =
        ["--web", web.path().to_str().unwrap(), "--fighters", fighters.path().to_str().unwrap()];
    let offered = |flags: &[&str]| {
        let site = Server::start(flags).get("/site.json", &[]);
        serde_json::from_str::<Value>(site.body()).unwrap()["fighters"].take()
    };
    assert_eq!(offered(&flags), json!([pack()]));

    let zip = "../shared/tests/samples/abbot.zip";
    let abbot = clash_pack_files::read(zip.as_ref()).unwrap();
    assert_eq!(offered(&[flags[0], flags[1], flags[2], zip]), json!([abbot]));
    fs::create_dir(fighters.path().join("__MACOSX")).unwrap();
    for name in ["abbot.zip", "abbot (1).ZIP"] {
        fs::copy(zip, fighters.path().join(name)).unwrap();
    }
    assert_eq!(offered(&flags), json!([abbot, pack()]));

    fs::write(
        fighters.path().join("my.fighter"),
        pack().to_single_file().replacen("hp = 100", "hp = 999", 1),
    )
    .unwrap();
    let output = command().args(flags).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("my.fighter, line 11: "), "{error}");
}
