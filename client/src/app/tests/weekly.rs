//! A weekly night from its host's screens: entries, a knock, the bracket, the podium, past nights and the stream.

use super::*;

impl Player {
    /// As the host, gives every set that is left to its first side.
    pub fn give_away_sets(&mut self) -> &mut Self {
        use clash_shared::room::{HostCommand, PairingState, Tournament};

        while let Ok(tournament) =
            serde_json::from_value::<Tournament>(self.shown.net["record"]["tournament"].clone())
            && let Some(pairing) = tournament.states().iter().position(PairingState::is_playable)
        {
            self.command(HostCommand::Correct { pairing, winner: Some(0) });
            self.until(|shown| {
                shown.net["record"]["tournament"]["results"][tournament.results.len()].is_object()
            });
        }
        self
    }
}

fn with_visitors(server: &Server, count: usize) -> (Player, Vec<Visitor>) {
    let mut host = Player::in_room(server, "Ann");
    let visitors = Vec::from_iter(
        (2..=count + 1).map(|seed| Visitor::enter(&server.room(), &format!("P{seed}"))),
    );
    host.until(|shown| shown.people() == count + 1);
    (host, visitors)
}

#[test]
fn the_host_ticks_and_seeds_and_both_champions_can_be_found_and_exported() {
    let server = Server::start(&[]);
    let (mut host, _visitors) = with_visitors(&server, 3);
    host.resize(1280.0, 720.0).click(&["FIGHT NIGHT", "TOURNAMENT"]).sees(&["SEED 4"]);
    host.click(&["P4"]).sees(&["OUT", "Entrants: 3"]);
    let raise = host.control("Seed P2 higher");
    host.activate(&raise).until(|shown| shown.value_of("SEED 1") == Some("P2"));
    host.click(&["START THE TOURNAMENT"]).sees(&["GRAND FINAL", "NEXT: Ann  vs  P3"]);
    host.give_away_sets().sees(&["P2 IS THE CHAMPION"]);
    host.click(&["NEW ONE", "START THE TOURNAMENT"]).sees(&["GRAND FINAL"]);
    host.give_away_sets().sees(&["Ann IS THE CHAMPION"]);

    host.click(&["PAST NIGHTS"]).sees(&["Ann", "P2"]);
    host.click(&["P2"]).sees(&["P2 IS THE CHAMPION"]);
    let results = host.click(&["COPY RESULTS", "SAVE CSV"]).device.clipboard.clone().unwrap();
    assert!(
        results.ends_with("3 players\n#1 P2 (Ninja)\n#2 Ann (Knight)\n#3 P3 (Ninja)"),
        "{results}"
    );
    let (name, csv) = host.device.downloads.pop().unwrap();
    assert!(
        name.starts_with("results-20")
            && String::from_utf8(csv).unwrap().contains("grand final,1,\"P2\"")
    );
}

#[test]
fn sixteen_players_fit_one_desktop_screen_and_a_phone_pans_to_each() {
    let server = Server::start(&[]);
    let (mut host, _visitors) = with_visitors(&server, 15);
    let names = Vec::from_iter((2..=16).map(|seed| format!("P{seed}")));
    host.resize(1280.0, 720.0).click(&["FIGHT NIGHT", "TOURNAMENT", "START THE TOURNAMENT"]);
    let shown = host.sees(&["GRAND FINAL", "LOSERS’ ROUND 1", "LOSERS’ FINAL"]);
    assert!(names.iter().all(|name| shown.has(name)));
    assert!(!host.outline().controls.iter().any(|control| control.label.starts_with("Show more")));

    assert!(!host.resize(390.0, 844.0).advance(84).shown.has("GRAND FINAL"));
    for _ in 0..3 {
        for (action, x) in [
            (PointerAction::Press, 350.0),
            (PointerAction::Move, 40.0),
            (PointerAction::Release, 40.0),
        ] {
            host.point(0, action, vec2(x, 400.0)).advance(84);
        }
    }
    assert!(host.shown.has("GRAND FINAL") && host.shown.has("PEOPLE"), "{}", host.shown);
}

#[test]
fn a_newcomer_knocks_is_let_in_and_takes_a_bye() {
    let server = Server::start(&[]);
    let (mut host, _visitors) = with_visitors(&server, 2);
    host.click(&["FIGHT NIGHT", "ROOM", "Locked"])
        .until(|shown| shown.net["roster"]["is_locked"] == true);
    host.click(&["TOURNAMENT", "START THE TOURNAMENT"])
        .until(|shown| shown.net["record"]["tournament"].is_object());
    let mut newcomer = Player::new().preferring("online_name = 'Zoë'").opened(&server.room());
    newcomer.click(&["KNOCK"]).sees_part("You have knocked");
    host.click(&["PEOPLE"]).sees(&["Zoë KNOCKS"]);
    host.click(&["LET IN"]);
    newcomer.click(&["JOIN THE TOURNAMENT"]);
    host.until(|shown| shown.net["record"]["tournament"]["entrants"][3]["name"] == "Zoë");
}

#[test]
fn a_stream_has_no_buttons_and_goes_on_by_itself_through_a_forfeit_and_a_restart_to_the_podium() {
    let mut server = Server::start(&[]);
    let [mut host, mut guest] = ["Ann", "Bo"].map(|name| Player::in_room(&server, name));
    host.choose_short_match().click(&["FIGHT NIGHT", "TABLES", "STREAM LINK", "MAKE THE LINK"]);
    let link = host.copy_link();
    assert!(!link.contains("NIGHT"));
    let mut stream = Player::new().opened(&link);
    stream.resize(1280.0, 720.0);
    host.click(&["BACK", "TOURNAMENT"]);
    together([&mut host, &mut stream], |[_, stream]| stream.shown.has("TONIGHT’S ENTRANTS"));
    host.click(&["START THE TOURNAMENT"]).sees(&["GRAND FINAL"]);
    host.press(&[Escape]);
    let watch = |players: [&mut Player; 3], text: &str| {
        together(players, |[.., stream]| {
            assert!(stream.outline().controls.is_empty() && stream.device.room.is_none());
            stream.shown.has(text)
        })
    };

    begin_match([&mut host, &mut guest]);
    watch([&mut host, &mut guest, &mut stream], "0 – 0");
    assert!(["Ann", "Bo", "WINNERS’ FINAL"].iter().all(|text| stream.shown.has(text)));
    guest.reload();
    watch([&mut host, &mut guest, &mut stream], "NEXT: Ann  vs  Bo");
    server.restart(&[]);
    watch([&mut host, &mut guest, &mut stream], "WAITING FOR THE ROOM…");
    watch([&mut host, &mut guest, &mut stream], "NEXT: Ann  vs  Bo");
    host.click(&["BACK TO LOBBY"]);
    begin_match([&mut host, &mut guest, &mut stream]);
    finish_match([&mut host, &mut guest, &mut stream]);
    watch([&mut host, &mut guest, &mut stream], "Ann IS THE CHAMPION");
}

#[test]
fn a_second_press_on_let_in_does_not_admit_the_next_who_knocks() {
    let server = Server::start(&[]);
    let (mut host, _visitors) = with_visitors(&server, 1);
    host.click(&["FIGHT NIGHT", "ROOM", "Locked"])
        .until(|shown| shown.net["roster"]["is_locked"] == true);
    let _outside = ["Friend", "Stranger"].map(|name| {
        let mut player =
            Player::new().preferring(&format!("online_name = '{name}'")).opened(&server.room());
        player.click(&["KNOCK"]).sees_part("You have knocked");
        player
    });
    host.click(&["PEOPLE"]).sees(&["Friend KNOCKS  +1"]);
    host.click(&["LET IN"]).sees(&["Stranger KNOCKS"]);
    // The server takes commands in order, so the sitting out shows that it has had the second press.
    host.click(&["LET IN", "SIT OUT"]);
    assert!(host.sees(&["SITTING OUT"]).has("Stranger KNOCKS"));
}
