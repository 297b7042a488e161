//! A finished tournament is kept, whatever comes after it.

use clash_shared::{
    replay::Replay,
    room::{ClientMessage, Format, HostCommand, PastNight, Record},
};
use tempfile::TempDir;

use crate::{
    database::{leave, serve},
    harness::Server,
    player::{Player, play, two_players},
};

fn champions(record: &Record) -> Vec<&str> {
    record.nights.iter().map(|night| &*night.champion.name).collect()
}

fn play_night([host, other]: [&mut Player; 2], winner: usize) {
    host.command(HostCommand::StartTournament(Format::SingleElimination));
    let seats = host.roster_where(|roster| roster.tables[0].pairing.is_some()).tables[0].seats;
    if seats[0] == Some(host.id()) {
        play([host, other], winner)
    } else {
        play([other, host], 1 - winner)
    };
}

#[test]
fn both_champions_and_their_finals_outlast_a_new_bracket_a_restart_and_an_erasure_that_is_undone() {
    let data = TempDir::new().unwrap();
    for winner in [0, 1] {
        let server = serve(data.path());
        let [mut ann, mut bo] = two_players(&server);
        play_night([&mut ann, &mut bo], winner);
        // These push the final out of the room's recent replays.
        for _ in 0..12 * (1 - winner) {
            play([&mut ann, &mut bo], 0);
        }
        leave(&server, [ann, bo]);
    }
    let server = serve(data.path());
    let mut ann = Player::knock(&server, "ann", "");
    let record = ann.record_where(|_| true);
    assert_eq!(champions(&record), ["bo", "ann"]);
    ann.command(HostCommand::Erase);
    ann.record_where(|record| record.nights.is_empty());
    ann.command(HostCommand::Undo);
    assert_eq!(ann.record_where(|record| !record.nights.is_empty()).nights, record.nights);

    ann.say(ClientMessage::GetNight { number: record.nights[1].number });
    let night: PastNight = serde_json::from_value(ann.expect("Night")["night"].take()).unwrap();
    assert_eq!((night.tournament.placings(), night.replays.len()), (vec![(1, 0), (2, 1)], 1));
    assert_eq!(night.tournament.entrants[0].fighter, "knight".parse().ok());
    ann.say(ClientMessage::GetReplay { number: night.replays[0].number });
    assert!(
        Replay::from_text(ann.expect("Replay")["text"].as_str().unwrap()).unwrap().play().is_ok()
    );
}

#[test]
fn no_number_of_a_stand_ins_nights_pushes_out_the_owners() {
    let server = Server::start(&[]);
    let [mut ann, mut bo] = two_players(&server);
    play_night([&mut ann, &mut bo], 0);
    leave(&server, [ann, bo]);
    let [mut cy, mut dee] = ["cy", "dee"].map(|name| Player::join(&server, name));
    (0..10).for_each(|_| play_night([&mut cy, &mut dee], 0));
    let record = Player::knock(&server, "ann", "").record_where(|_| true);
    assert_eq!(champions(&record), [&["cy"; 8][..], &["ann"]].concat());
}
