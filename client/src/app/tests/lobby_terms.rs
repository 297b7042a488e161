//! A lobby shows the room's own terms, or none.

use std::net::TcpListener;

use super::*;

fn classic_player() -> Player {
    Player::new().preferring("classic_rules = true")
}

#[test]
fn no_terms_or_fighters_are_shown_until_the_server_has_answered() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("http://{}/?room=NIGHT", silent.local_addr().unwrap());
    let mut guest = classic_player().opened(&link);
    let shown = guest.sees(&["Reaching the server…", "READY"]);
    assert_eq!(["CLASSIC", "FIRST TO", "KNIGHT"].map(|part| shown.containing(part)), [None; 3]);
}

#[test]
fn a_guest_who_prefers_classic_sees_only_the_terms_of_the_room() {
    let server = Server::start(&[]);
    let _host = Player::in_room(&server, "Ann");
    classic_player().opened(&server.room()).until(|shown| {
        assert_eq!(shown.containing("CLASSIC"), None);
        shown.has("GOLEM") && shown.containing("FIRST TO THREE").is_some()
    });
}

#[test]
fn whoever_opens_a_room_for_classic_is_never_offered_the_newer_fighters() {
    let server = Server::start(&[]);
    let mut host = classic_player().opened(&server.room());
    host.until(|shown| {
        assert!(!shown.has("GOLEM"));
        shown.net["roster"]["people"][0]["name"].is_string() && shown.has("KNIGHT")
    });
    host.sees_part("CLASSIC");
}
