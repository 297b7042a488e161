//! People, the queue, the host and tournaments, on real sockets.

use clash_shared::room::{
    ClientMessage, Format, HostCommand, HouseRules, Intent, Lobby, Reason, Record, Roster, Rotation,
};
use serde_json::json;

use crate::{
    harness::Server,
    player::{Player, play, two_players},
};

fn seated(lobby: &Lobby) -> [String; 2] {
    lobby
        .seats
        .each_ref()
        .map(|seat| seat.as_ref().map_or_else(String::new, |seat| seat.pick.name.to_string()))
}

fn queue(roster: &Roster) -> Vec<String> {
    roster.queue().map(|person| person.name.to_string()).collect()
}

#[test]
fn the_winner_of_a_set_stays_and_those_who_sit_out_are_passed_over() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    let [mut cy, mut dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    ann.command(HostCommand::Rules(HouseRules { first_to: 2, ..HouseRules::default() }));
    cy.say(ClientMessage::Intent(Intent::SitOut));
    ann.roster_where(|roster| roster.house_rules.first_to == 2 && queue(roster) == ["dee"]);

    let scores = [0, 1, 0].map(|winner| play([&mut ann, &mut bo], winner).refereed.wins);
    assert_eq!(
        (scores, seated(&ann.lobby)),
        ([[1, 0], [1, 1], [2, 1]], ["ann", "dee"].map(String::from))
    );
    cy.say(ClientMessage::Intent(Intent::Queue));
    dee.roster_where(|roster| queue(roster) == ["cy", "bo"]);
}

#[test]
fn taking_turns_gives_everyone_two_matches_in_a_row_whoever_wins() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    let mut cy = Player::join(&server, "cy");
    ann.command(HostCommand::Rules(HouseRules {
        rotation: Rotation::TakeTurns,
        ..HouseRules::default()
    }));
    play([&mut ann, &mut bo], 0);
    play([&mut ann, &mut cy], 0);
    assert_eq!(seated(&ann.lobby), ["bo", "cy"]);
}

#[test]
fn an_odd_one_out_queues_and_a_second_table_opens_for_two_and_can_be_watched() {
    let server = Server::start(&[]);
    let [mut ann, _bo] = two_players(&server);
    ann.command(HostCommand::Rules(HouseRules { tables: 2, ..HouseRules::default() }));
    let mut cy = Player::join(&server, "cy");
    cy.roster_where(|roster| roster.tables.len() == 2 && queue(roster) == ["cy"]);
    let [mut dee, mut ed] = ["dee", "ed"].map(|name| Player::join(&server, name));
    ed.say(ClientMessage::Watch { table: 1 });
    ed.until(|lobby| seated(lobby) == ["cy", "dee"]);
    let number = play([&mut cy, &mut dee], 0).terms.number;
    assert_eq!(ed.expect("Inputs")["number"], number);
}

#[test]
fn only_the_host_can_reorder_remove_and_lock_and_the_role_passes_on() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    let [mut cy, mut dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    bo.command(HostCommand::Remove(cy.id()));
    bo.send(json!({"Options": {"hp": 50}}));
    bo.send(json!({"Emote": "Oops"}));
    ann.expect("Emote");
    ann.command(HostCommand::Move { player: dee.id(), before: Some(cy.id()) });
    ann.roster_where(|roster| queue(roster) == ["dee", "cy"]);
    assert_eq!(ann.lobby.options.hp, 1);

    ann.command(HostCommand::Remove(cy.id()));
    ann.command(HostCommand::Lock(true));
    assert_eq!(cy.expect("Refused"), "Removed");
    ann.roster_where(|roster| roster.is_locked);
    assert_eq!(Player::knock(&server, "cy", "").expect("Refused"), "Removed");
    assert_eq!(Player::knock(&server, "ed", "").expect("Refused"), "Locked");

    let (owner, heir) = (ann.id(), bo.id());
    ann.say(ClientMessage::Leave);
    dee.roster_where(|roster| roster.host == Some(heir));
    let _back = Player::join(&server, "ann");
    dee.roster_where(|roster| roster.host == Some(owner));
}

#[test]
fn a_room_holds_32_people() {
    let server = Server::start(&[]);
    let _people: Vec<_> =
        (0..32).map(|number| Player::join(&server, &format!("p{number}"))).collect();
    assert_eq!(Player::knock(&server, "late", "").expect("Refused"), "RoomFull");
}

#[test]
fn a_second_tab_is_a_guest_and_a_moved_key_takes_its_players_place() {
    let server = Server::start(&[]);
    let mut ann = Player::join(&server, "ann");
    assert_ne!(Player::join_with(&server, "ann", "token=tab").id(), ann.id());
    let phone = Player::join_with(&server, "ann", "token=phone&takeover=1");
    assert_eq!((phone.id(), phone.lobby.your_seat), (ann.id(), Some(0)));
    assert_eq!(ann.expect("Refused"), "Replaced");
}

#[test]
fn a_tournament_has_byes_and_no_shows_and_can_be_corrected() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    let mut cy = Player::join(&server, "cy");
    ann.command(HostCommand::Rules(HouseRules { ready_seconds: 10, ..HouseRules::default() }));
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    let has_results = |count| {
        move |record: &Record| {
            record.tournament.as_ref().is_some_and(|own| own.results.len() == count)
        }
    };

    // Ann has the bye. Bo is there, but only Cy is ready.
    cy.until(|lobby| seated(lobby) == ["bo", "cy"]);
    cy.say(ClientMessage::Ready { revision: u32::MAX, ping_ms: None });
    let walkover = ann.record_where(has_results(1)).tournament.unwrap().results[0];
    assert_eq!((walkover.reason, walkover.winner), (Reason::NoShow, 1));
    assert!(bo.until(|lobby| lobby.place.was_skipped).your_seat.is_none());

    ann.command(HostCommand::Correct { pairing: walkover.pairing, winner: Some(0) });
    play([&mut ann, &mut bo], 1);
    let record = cy.record_where(has_results(2));
    assert_eq!(record.tournament.unwrap().champion(), Some(1));
    let totals: Vec<_> =
        record.standings.iter().map(|row| (row.name.to_string(), row.wins, row.losses)).collect();
    assert_eq!(totals, [("bo".into(), 1, 0), ("ann".into(), 0, 1)]);
}

#[test]
fn a_tournament_pauses_when_neither_player_is_ready_or_both_have_dropped() {
    std::thread::scope(|scope| {
        for have_dropped in [false, true] {
            scope.spawn(move || {
                let server = Server::start(&[]);
                let [mut ann, bo] = two_players(&server);
                let mut watcher = Player::join_with(&server, "cy", "intent=Watch");
                ann.command(HostCommand::Rules(HouseRules {
                    ready_seconds: 10,
                    ..HouseRules::default()
                }));
                ann.command(HostCommand::StartTournament(Format::RoundRobin));
                ann.roster_where(|roster| roster.tables[0].pairing.is_some());
                let mut players = vec![ann, bo];
                if have_dropped {
                    players.clear();
                    watcher.roster_where(|roster| {
                        roster.people.iter().filter(|it| it.away).count() == 2
                    });
                    // The first one back is ready, and still wins nothing.
                    players.push(Player::join(&server, "ann"));
                    players[0].say(ClientMessage::Ready { revision: u32::MAX, ping_ms: None });
                }
                let has_moved_on = |record: &Record| {
                    record.tournament.as_ref().is_some_and(|own| !own.is_running())
                };
                let tournament = watcher.record_where(has_moved_on).tournament.unwrap();
                assert!(tournament.is_paused && tournament.results.is_empty());
            });
        }
    });
}

#[test]
fn two_people_with_one_name_can_be_told_apart() {
    let server = Server::start(&[]);
    let mut people = ["ann", "bo", "cy"].map(|name| Player::join(&server, name));
    for (person, name) in people.iter_mut().zip(["Alex", "alex", "\u{3164}"]) {
        person.send(json!({"Pick": {"fighter": "knight", "name": name}}));
        person.sync();
    }
    let names: Vec<_> = people[0].sync().people.iter().map(|it| it.name.to_string()).collect();
    assert_eq!(names, ["Alex", "alex 2", ""]);
}
