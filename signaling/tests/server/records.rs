//! What a room keeps across a restart, and for how long.

use std::fs;

use clash_shared::{
    fight::Outcome,
    replay::Replay,
    room::{ClientMessage, Ending, RoomCode, key_for_room},
};
use clash_signaling::room::SavedRoom;
use tempfile::TempDir;

use crate::{
    database::{FILE, club, leave, serve, sql, wins},
    harness::{Server, wait_until},
    player::{Player, play, play_out, start, two_players},
};

const DAY: u64 = 24 * 3600;

#[test]
fn a_killed_server_comes_back_with_the_same_seats_and_counts_the_running_match_once() {
    let data = TempDir::new().unwrap();
    let server = serve(data.path());
    let [mut ann, mut bo] = two_players(&server);
    let _cy = Player::join_with(&server, "cy", "token=cy&page=1&intent=Standby");
    play([&mut ann, &mut bo], 1);
    let terms = start([&mut ann, &mut bo]);
    let before = ann.lobby.clone();
    drop(server);

    let server = serve(data.path());
    let [cy, mut bo, mut ann] = ["cy", "bo", "ann"].map(|name| Player::join(&server, name));
    assert_eq!([&ann, &bo, &cy].map(|player| player.lobby.your_seat), [Some(0), Some(1), None]);
    let after = &ann.lobby;
    assert_eq!(
        (&after.seats, after.options, after.latest_match),
        (&before.seats, before.options, before.latest_match)
    );
    let transcripts = play_out(&terms, 1, ["ann", "bo"]);
    for _ in 0..2 {
        ann.submit(&transcripts[0]);
        bo.submit(&transcripts[1]);
        assert_eq!(bo.ended(&terms).refereed.wins, [0, 2]);
    }
    start([&mut ann, &mut bo]);
    drop(server);

    let server = serve(data.path());
    let record = Player::knock(&server, "ann", "token=ann&page=1").record_where(|_| true);
    assert_eq!(wins(&record), [("bo".into(), 2), ("ann".into(), 0)]);
    assert_eq!(record.standings[0].head_to_head, [0, 2]);
    assert!(record.standings[0].rating > 1500 && record.standings[1].rating < 1500);
}

#[test]
fn after_a_restart_a_winner_who_has_reloaded_still_wins_and_otherwise_nobody_loses() {
    for is_finished in [true, false] {
        let data = TempDir::new().unwrap();
        let server = serve(data.path());
        let [mut ann, mut bo] = two_players(&server);
        let terms = start([&mut ann, &mut bo]);
        drop(server);

        let server = serve(data.path());
        let mut ann = Player::join_with(&server, "ann", "token=ann&page=2");
        let mut bo = Player::join_with(
            &server,
            "bo",
            &format!("token=bo&page={}", 2 - u8::from(is_finished)),
        );
        bo.submit(&play_out(&terms, 0, ["ann", "bo"])[1]);
        let ending = if is_finished { Ending::Decided(Outcome::P1) } else { Ending::Interrupted };
        assert_eq!(ann.ended(&terms).ending, Some(ending));
    }
}

/// The data of a server that was stopped while these were in the room, after Ann and Bo had played.
#[cfg(unix)]
fn stopped_with(others: &[&str], is_mid_match: bool) -> TempDir {
    let data = TempDir::new().unwrap();
    let mut server = serve(data.path());
    let [mut ann, mut bo] = two_players(&server);
    play([&mut ann, &mut bo], 0);
    if is_mid_match {
        start([&mut ann, &mut bo]);
    }
    let _others: Vec<_> = others.iter().map(|name| Player::join(&server, name)).collect();
    server.signal("TERM");
    assert!(server.wait_for_exit().0.success());
    data
}

#[cfg(unix)]
#[test]
fn after_a_restart_newcomers_get_the_seats_of_a_pair_who_have_not_come_back_at_once() {
    for intent in ["Queue", "Standby"] {
        let data = stopped_with(&[], false);
        let server = serve(data.path());
        let [mut cy, mut dee] =
            ["cy", "dee"].map(|name| Player::join_with(&server, name, &format!("intent={intent}")));
        assert_eq!([&cy, &dee].map(|player| player.lobby.your_seat), [Some(0), Some(1)]);
        assert!(dee.lobby.place.may_change_options);
        play([&mut cy, &mut dee], 0);
    }
}

#[cfg(unix)]
#[test]
fn after_a_restart_no_seat_goes_to_whoever_is_first_back_or_to_a_newcomer_in_a_running_match() {
    for (others, is_mid_match) in [(&["cy"][..], false), (&[], true)] {
        let data = stopped_with(others, is_mid_match);
        let server = serve(data.path());
        let [cy, bo, ann] = ["cy", "bo", "ann"].map(|name| Player::join(&server, name));
        assert_eq!([&ann, &bo, &cy].map(|player| player.lobby.your_seat), [Some(0), Some(1), None]);
        assert_eq!(ann.lobby.latest_match.unwrap().ending.is_none(), is_mid_match);
    }
}

#[test]
fn only_a_room_that_was_played_in_or_set_up_is_kept_and_its_code_is_not() {
    let data = TempDir::new().unwrap();
    let server = serve(data.path());
    leave(&server, two_players(&server));
    assert_eq!(sql(data.path(), "SELECT id FROM rooms"), [""; 0]);

    let [mut ann, mut bo] = two_players(&server);
    let number = play([&mut ann, &mut bo], 0).terms.number;
    leave(&server, [ann, bo]);
    let stored = sql(data.path(), "SELECT id || record FROM rooms").concat();
    assert!(stored.contains("knight") && !stored.to_lowercase().contains("\"night\""));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(data.path().join(FILE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    let mut bo = Player::join(&server, "bo");
    bo.say(ClientMessage::GetReplay { number });
    let replay = Replay::from_text(bo.expect("Replay")["text"].as_str().unwrap()).unwrap();
    assert_eq!(replay.play().unwrap().1.result(), Some(Outcome::P1));
}

/// Version 0.1.0 wrote it: three played a tournament in the room CLUB, and Ann then locked it.
#[test]
fn a_database_of_format_1_opens_whole_and_is_saved_again() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(FILE), include_bytes!("../stored/rooms-1.sqlite")).unwrap();
    let key = key_for_room("Ann", &"CLUB".parse().unwrap());
    for _ in 0..2 {
        let server = serve(data.path());
        assert_eq!(server.connect_player("CLUB").expect("Refused"), "Locked");
        let mut ann = server.connect_room(&format!("CLUB?protocol=2&key={key}"));
        let lobby = ann.expect("Lobby");
        assert_eq!(lobby["options"]["rules"], 3, "it was a room of rules 2");
        let id = lobby["place"]["id"].clone();
        let (record, roster) = (ann.expect("Record"), ann.expect("Roster"));
        assert_eq!([&roster["owner"], &roster["host"]], [&id; 2]);
        let record: clash_shared::room::Record = serde_json::from_value(record).unwrap();
        let rows: Vec<_> =
            record.standings.iter().map(|row| (&*row.name, row.rating, row.head_to_head)).collect();
        assert_eq!(rows, [("Ann", 1805, [0, 0]), ("Bo", 1436, [2, 0]), ("Cy", 1338, [0, 0])]);
        assert_eq!((record.tournament.unwrap().champion(), record.replays.len()), (Some(0), 3));
        for entry in record.replays {
            ann.send(serde_json::json!({"GetReplay": {"number": entry.number}}));
            let replay = Replay::from_text(ann.expect("Replay")["text"].as_str().unwrap()).unwrap();
            assert_eq!(replay.play().unwrap().1.result().unwrap().winner(), entry.winner);
        }
        drop(ann);
        server.wait_for_metric("clash_rooms", 0);
        assert_eq!(sql(data.path(), "SELECT format || '' FROM rooms"), ["2"]);
    }
}

/// The record has every variant of each stored enum.
#[test]
fn a_record_of_format_2_is_written_again_byte_for_byte() {
    let stored = include_str!("../stored/record-2.json").trim_end();
    let room: SavedRoom = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&room).unwrap(), stored);
}

#[test]
fn old_rooms_are_forgotten_but_not_because_the_clock_has_jumped() {
    let data = club();
    // To the database, this is a server that starts with its clock 200 days ahead.
    let back = 200 * DAY;
    sql(
        data.path(),
        &format!("UPDATE calendar SET today = today - {back}, clock = clock - {back}"),
    );
    sql(data.path(), &format!("UPDATE rooms SET saved_at = saved_at - {back}"));
    let mut server = serve(data.path());
    server.wait_for_log("check the clock");
    assert_eq!(wins(&Player::knock(&server, "ann", "").record_where(|_| true)).len(), 2);
    server.wait_for_metric("clash_rooms", 0);
    drop(server);

    // The same time has gone by with the server running.
    sql(
        data.path(),
        &format!("UPDATE calendar SET today = today + {back}, clock = clock + {back}"),
    );
    let _server = serve(data.path());
    wait_until("the old room to go", || sql(data.path(), "SELECT id FROM rooms").is_empty());
}

#[test]
fn new_rooms_never_displace_a_club_and_quick_matches_give_way_to_anything() {
    let data = club();
    let mut command = crate::harness::command();
    command.arg("--data").arg(data.path()).arg("--max-kept-rooms=3");
    let mut server = Server::spawn(command.stderr(std::process::Stdio::piped()));
    let is_kept = |code: &str| {
        let [mut cy, mut dee] =
            ["cy", "dee"].map(|name| Player::knock_at(&server, code, name, "").enter());
        start([&mut cy, &mut dee]);
        let is_kept = !cy.sync().is_unsaved;
        leave(&server, [cy, dee]);
        is_kept
    };
    assert!((0..3).all(|bits| is_kept(&RoomCode::for_quick_match(bits).to_string())));
    assert_eq!(["FIRST", "SECOND", "THIRD"].map(is_kept), [true, true, false]);
    assert_eq!(sql(data.path(), "SELECT id FROM rooms").len(), 3);
    assert_eq!(wins(&Player::knock(&server, "ann", "").record_where(|_| true)).len(), 2);
    server.wait_for_log("--max-kept-rooms");
}
