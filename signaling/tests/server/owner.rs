//! What a room's owner can do, and what a stand-in and a host in their own match cannot.

use std::fs;

use clash_shared::{
    fight::Outcome,
    room::{ClientMessage, Ending, Format, HostCommand, HouseRules, Record, Undo, key_for_room},
};
use tempfile::TempDir;

use crate::{
    database::{FILE, club, leave, serve, sql, wins},
    harness::{Server, command, wait_until},
    player::{Player, play, play_out, start, two_players},
};

fn first_record(server: &Server, name: &str) -> (Player, Record) {
    let mut player = Player::knock(server, name, "");
    let record = player.record_where(|_| true);
    (player.enter(), record)
}

#[test]
fn a_room_that_was_set_up_and_left_before_any_match_is_still_its_owners() {
    let server = Server::start(&[]);
    let mut ann = Player::join(&server, "ann");
    ann.command(HostCommand::Rules(HouseRules { first_to: 3, ..HouseRules::default() }));
    ann.command(HostCommand::Lock(true));
    leave(&server, [ann]);
    assert_eq!(Player::knock(&server, "bo", "").expect("Refused"), "Locked");
    let mut ann = Player::join(&server, "ann");
    let roster = ann.sync();
    assert_eq!((roster.owner, roster.house_rules.first_to), (Some(ann.id()), 3));
}

#[test]
fn a_visitor_to_an_empty_room_stands_in_and_changes_nothing_for_good() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    ann.roster_where(|roster| roster.tables[0].pairing.is_some());
    play([&mut ann, &mut bo], 0);
    leave(&server, [ann, bo]);
    let (ann, before) = first_record(&server, "ann");
    leave(&server, [ann]);

    let [mut cy, dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    for command in [
        HostCommand::Rules(HouseRules { tables: 2, ..HouseRules::default() }),
        HostCommand::Correct { pairing: 0, winner: Some(1) },
        HostCommand::EndTournament,
        HostCommand::Erase,
        HostCommand::Lock(true),
    ] {
        cy.command(command);
    }
    let roster = cy.sync();
    assert_eq!(
        (roster.host, roster.house_rules.tables, roster.is_locked),
        (Some(cy.id()), 2, false)
    );
    cy.command(HostCommand::MakeHost(dee.id()));
    leave(&server, [cy, dee]);

    let (mut ann, after) = first_record(&server, "ann");
    let roster = ann.sync();
    assert_eq!((after, roster.owner, roster.house_rules.tables), (before, Some(ann.id()), 1));
}

#[test]
fn an_erased_record_comes_back_with_the_results_since_even_after_a_restart() {
    let data = club();
    let server = serve(data.path());
    let [mut ann, mut bo] = ["ann", "bo"].map(|name| Player::join(&server, name));
    ann.command(HostCommand::Erase);
    bo.record_where(|record| *record == Record::default());
    play([&mut ann, &mut bo], 0);
    ann.command(HostCommand::Erase);
    leave(&server, [ann, bo]);
    drop(server);

    let server = serve(data.path());
    let (mut ann, erased) = first_record(&server, "ann");
    assert_eq!(erased, Record { undo: Some(Undo::Record), ..Record::default() });
    ann.command(HostCommand::Undo);
    let record = ann.record_where(|record| record.undo.is_none());
    assert_eq!(
        (wins(&record), record.replays.len()),
        (vec![("ann".into(), 2), ("bo".into(), 0)], 2)
    );
}

#[test]
fn a_tournament_that_was_ended_or_corrected_comes_back() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    ann.roster_where(|roster| roster.tables[0].pairing.is_some());
    play([&mut ann, &mut bo], 1);
    let champion = |record: &Record| record.tournament.as_ref()?.champion();
    for command in
        [HostCommand::EndTournament, HostCommand::Correct { pairing: 0, winner: Some(0) }]
    {
        ann.command(command);
        let changed = ann.record_where(|record| record.undo == Some(Undo::Tournament));
        assert_ne!(champion(&changed), Some(1));
        ann.command(HostCommand::Undo);
        ann.record_where(|record| champion(record) == Some(1));
    }
}

#[test]
fn erased_names_leave_the_file_when_the_week_is_up() {
    let data = TempDir::new().unwrap();
    let has_name =
        || fs::read(data.path().join(FILE)).unwrap().windows(8).any(|at| at == b"wilfrida");
    let server = serve(data.path());
    let [mut ann, bo] = two_players(&server);
    bo.leave();
    let mut other = Player::join(&server, "wilfrida");
    play([&mut ann, &mut other], 0);
    ann.command(HostCommand::Erase);
    leave(&server, [ann, other]);
    drop(server);
    assert!(has_name());

    let until = sql(data.path(), "SELECT undo_ends_at || '' FROM rooms").concat();
    let past =
        format!("record = replace(record, '{until}', '1'), checksum = NULL, undo_ends_at = 1");
    sql(data.path(), &format!("UPDATE rooms SET {past}; VACUUM"));
    let server = serve(data.path());
    wait_until("the name to go", || !has_name());
    assert_eq!(first_record(&server, "ann").1, Record::default());
}

#[test]
fn a_host_who_is_losing_gains_nothing_by_any_command() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    ann.roster_where(|roster| roster.tables[0].pairing.is_some());
    let terms = start([&mut ann, &mut bo]);
    ann.command(HostCommand::Correct { pairing: 0, winner: Some(0) });
    ann.command(HostCommand::MakeHost(bo.id()));
    let roster = ann.sync();
    assert_eq!((roster.host, roster.tables[0].pairing), (Some(ann.id()), Some(0)));
    ann.command(HostCommand::EndTournament);
    ann.command(HostCommand::Remove(bo.id()));
    assert!(ann.sync().tables[0].is_live);

    bo.submit(&play_out(&terms, 1, ["ann", "bo"])[1]);
    assert_eq!(ann.ended(&terms).ending, Some(Ending::Decided(Outcome::P2)));
    assert_eq!(bo.expect("Refused"), "Removed");
}

#[test]
fn removing_somebody_from_a_match_that_is_not_ones_own_gives_nobody_a_loss() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.say(ClientMessage::Intent(clash_shared::room::Intent::Watch));
    let mut cy = Player::join(&server, "cy");
    let terms = start([&mut cy, &mut bo]);
    ann.command(HostCommand::Remove(bo.id()));
    assert_eq!(cy.ended(&terms).ending, Some(Ending::Interrupted));
    assert_eq!(bo.expect("Refused"), "Removed");
}

#[test]
fn an_owner_gets_into_a_room_that_strangers_have_filled() {
    let data = club();
    let server = Server::start(&["--data", data.path().to_str().unwrap(), "--max-spectators=0"]);
    let [_cy, mut dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    let _ann = Player::join(&server, "ann");
    assert_eq!(dee.expect("Refused"), "RoomFull");
}

#[test]
fn the_operator_hands_a_locked_room_to_a_new_key_while_the_server_runs() {
    let data = club();
    let server = serve(data.path());
    let mut ann = Player::join(&server, "ann");
    ann.command(HostCommand::Lock(true));
    wait_until("the lock to be saved", || {
        !sql(data.path(), "SELECT record FROM rooms").concat().contains(r#""admitted":null"#)
    });
    let hand_over =
        |code| command().args(["hand-over", code, "--data"]).arg(data.path()).output().unwrap();
    assert_eq!(hand_over("other").stderr, b"error: the room OTHER has no record\n");
    let printed = String::from_utf8(hand_over("night").stdout).unwrap();
    let fields = hex::decode(printed.split_once("#key=").unwrap().1.trim()).unwrap();
    let secret = String::from_utf8(fields).unwrap().lines().nth(2).unwrap().to_owned();
    while ann.0.read().is_ok() {}

    let key = key_for_room(&secret, &"night".parse().unwrap());
    let mut heir = server.connect_room(&format!("night?protocol=2&key={key}"));
    let id = heir.expect("Lobby")["place"]["id"].clone();
    assert_eq!(heir.expect("Record")["standings"][0]["name"], "ann");
    assert_eq!(heir.expect("Roster")["owner"], id);
}

#[test]
fn a_stand_in_decides_neither_their_own_set_nor_those_of_the_absent_and_its_score_is_kept() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::Rules(HouseRules { first_to: 3, ..HouseRules::default() }));
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    ann.roster_where(|roster| roster.tables[0].pairing.is_some());
    play([&mut ann, &mut bo], 0);
    ann.leave();
    for mut host in [bo, Player::join(&server, "cy")] {
        let id = host.id();
        while host.sync().host != Some(id) {}
        for winner in [Some(0), Some(1), None] {
            host.command(HostCommand::Correct { pairing: 0, winner });
        }
        host.leave();
    }
    server.wait_for_metric("clash_rooms", 0);

    let (mut ann, record) = first_record(&server, "ann");
    assert!(record.tournament.is_some_and(|own| own.is_paused && own.results.is_empty()));
    ann.command(HostCommand::PauseTournament(false));
    assert_eq!(
        ann.roster_where(|roster| roster.tables[0].pairing.is_some()).tables[0].wins,
        [1, 0]
    );
}

#[test]
fn a_regular_can_clear_a_strangers_tournament_but_no_stranger_a_regulars() {
    let data = club();
    let server = serve(data.path());
    for (name, is_cleared) in [("mal", true), ("bo", true), ("mal", false)] {
        let [mut host, other] = [name, "dee"].map(|name| Player::join(&server, name));
        host.command(HostCommand::EndTournament);
        assert_eq!(host.sync().host_runs_tournament, name == "bo");
        host.command(HostCommand::StartTournament(Format::RoundRobin));
        assert_eq!(host.sync().tables[0].pairing.is_some(), is_cleared, "{name}");
        leave(&server, [host, other]);
    }
}

#[test]
fn the_owners_return_ends_a_stand_ins_removals_and_does_not_make_their_rules_last() {
    let data = club();
    let server = serve(data.path());
    let [mut mal, mut bo] = ["mal", "bo"].map(|name| Player::join(&server, name));
    mal.command(HostCommand::Rules(HouseRules { tables: 8, ..HouseRules::default() }));
    mal.command(HostCommand::Remove(bo.id()));
    assert_eq!(bo.expect("Refused"), "Removed");
    let mut ann = Player::join(&server, "ann");
    ann.command(HostCommand::Lock(true));
    leave(&server, [Player::join(&server, "bo"), ann, mal]);
    assert_eq!(Player::join(&server, "ann").sync().house_rules.tables, 1);
}
