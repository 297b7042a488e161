//! Who gets into a tournament, and into a locked room.

use std::time::{Duration, Instant};

use clash_shared::room::{
    ClientMessage, Format, HostCommand, HouseRules, Intent, Reason, Record, Tournament,
};
use serde_json::json;

use crate::{
    harness::Server,
    player::{Player, start, two_players},
};

fn tournament_where(player: &mut Player, test: impl Fn(&Tournament) -> bool) -> Tournament {
    player
        .record_where(|record: &Record| record.tournament.as_ref().is_some_and(&test))
        .tournament
        .unwrap()
}

fn names(tournament: &Tournament) -> Vec<&str> {
    tournament.entrants.iter().map(|entrant| &*entrant.name).collect()
}

#[test]
fn the_host_ticks_and_seeds_the_entrants_while_no_timer_runs() {
    let server = Server::start(&[]);
    let [mut ann, _bo] = two_players(&server);
    let [mut cy, mut dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    cy.say(ClientMessage::Intent(Intent::Watch));
    ann.until(|lobby| lobby.place.seconds_left.is_some());
    ann.command(HostCommand::TakeEntries(true));
    ann.until(|lobby| lobby.place.seconds_left.is_none());
    let ticks = |roster: &clash_shared::room::Roster| {
        Vec::from_iter(roster.entries.iter().flatten().map(|it| it.is_in))
    };
    dee.roster_where(|roster| ticks(roster) == [true, true, false, true]);

    ann.command(HostCommand::Enter { player: cy.id(), is_in: true });
    ann.command(HostCommand::Enter { player: dee.id(), is_in: false });
    ann.command(HostCommand::Seed { player: cy.id(), before: Some(ann.id()) });
    ann.command(HostCommand::StartTournament(Format::SingleElimination));
    assert_eq!(names(&tournament_where(&mut ann, |_| true)), ["cy", "ann", "bo"]);
    cy.until(|lobby| lobby.place.intent == Intent::Queue);

    // There is a bye, but the host has left Dee out.
    dee.say(ClientMessage::EnterTournament);
    assert!(dee.sync().has_late_place);
    let mut ed = Player::join(&server, "ed");
    ed.say(ClientMessage::EnterTournament);
    assert_eq!(
        names(&tournament_where(&mut ann, |it| it.entrants.len() > 3)),
        ["cy", "ann", "bo", "ed"]
    );
}

#[test]
fn removing_somebody_settles_their_sets_at_once_but_not_the_hosts_own_match() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    let [cy, _dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    ann.command(HostCommand::StartTournament(Format::RoundRobin));
    ann.command(HostCommand::Remove(cy.id()));
    let tournament = tournament_where(&mut ann, |it| !it.results.is_empty());
    assert_eq!(tournament.sets_of(2), [0, 3]);
    assert!(tournament.results.iter().all(|result| result.reason == Reason::NoShow));

    ann.command(HostCommand::Correct { pairing: 0, winner: Some(0) });
    ann.command(HostCommand::Correct { pairing: 3, winner: Some(0) });
    start([&mut ann, &mut bo]);
    ann.command(HostCommand::Enter { player: bo.id(), is_in: false });
    ann.command(HostCommand::Remove(bo.id()));
    assert!(ann.sync().tables[0].is_live);
    let record = Player::join(&server, "ed").record_where(|_| true);
    assert_eq!(record.tournament.unwrap().withdrawn, [2]);
}

#[test]
fn a_newcomer_knocks_under_a_name_that_is_nobody_elses_and_only_the_owner_answers() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.command(HostCommand::Lock(true));
    ann.roster_where(|roster| roster.is_locked);
    let knock = |name| {
        let mut player = Player::knock(&server, name, "knock=B%30");
        assert_eq!(player.next_json(), "Knocking");
        player
    };
    let [cy, mut dee] = ["cy", "dee"].map(knock);
    let knocks = ann.roster_where(|roster| roster.knocks.len() == 2).knocks;
    assert_eq!(&*knocks[0].name, "B0 2");
    bo.command(HostCommand::AnswerKnock { player: knocks[0].id, lets_in: true });
    assert_eq!(bo.sync().people.len(), 2);
    for (knock, lets_in) in knocks.iter().zip([true, false]) {
        ann.command(HostCommand::AnswerKnock { player: knock.id, lets_in });
    }
    assert_eq!(dee.expect("Refused"), "Locked");
    cy.enter().leave();
    let cy = Player::join(&server, "cy");

    ann.command(HostCommand::Remove(cy.id()));
    ann.roster_where(|roster| roster.people.len() == 2 && roster.knocks.is_empty());
    ann.sync();
    assert_eq!(Player::knock(&server, "cy", "knock=cy").expect("Refused"), "Removed");
    assert_eq!(Player::knock(&server, "dee", "knock=dee").expect("Refused"), "Locked");
    let waiting = ["a", "b", "c", "d", "e", "f", "g", "h"].map(knock);
    assert_eq!(Player::knock(&server, "i", "knock=i").expect("Refused"), "Locked");
    ann.command(HostCommand::Lock(false));
    waiting.into_iter().for_each(|player| drop(player.enter()));
}

#[test]
fn nobody_can_take_the_tag_of_a_guest_who_has_no_name() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    ann.send(json!({"Pick": {"fighter": "knight", "name": ""}}));
    ann.sync();
    let name = format!("Guest {}", ann.id().tag());
    bo.send(json!({"Pick": {"fighter": "knight", "name": name}}));
    assert_eq!(*bo.sync().people[1].name, format!("{name} 2"));
}

#[test]
fn somebody_whom_the_ready_timer_passed_over_is_still_entered() {
    use clash_signaling::room::{ClientInfo, Member, Room, StorageOutcome};

    let (mut room, now) = (Room::new(32, 1), Instant::now());
    room.finish_storage_job(StorageOutcome::Loaded(None), now);
    let mut sockets = [(); 3].map(|()| {
        let (member, outbox) = Member::new(ClientInfo::default());
        let socket = member.socket();
        room.join(member, now).unwrap();
        (socket, outbox)
    });
    let later = now + Duration::from_secs(HouseRules::default().ready_seconds.into());
    room.pass_time(later);
    let start = ClientMessage::Host(HostCommand::StartTournament(Format::RoundRobin));
    room.handle_message(sockets[0].0, start, later).unwrap();
    room.publish();
    let heard =
        Vec::from_iter(std::iter::from_fn(|| sockets[0].1.try_recv()).map(|message| {
            serde_json::from_slice::<serde_json::Value>(&message.into_data()).unwrap()
        }));
    assert!(heard.iter().any(|message| message["Lobby"]["place"]["was_skipped"] == true));
    assert!(heard.iter().any(|message| message["Record"]["tournament"]["entrants"][2].is_object()));
}
