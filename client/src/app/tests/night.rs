//! Fight night: a room of many, and what its host can do.

use super::*;

/// Clicks the pairing of a bracket that has both of these names.
fn open_pairing(player: &mut Player, names: [&str; 2]) {
    let is_theirs =
        |label: &str| label.contains(" vs ") && names.iter().all(|name| label.contains(name));
    together([player], |[player]| {
        player.outline().controls.iter().any(|each| is_theirs(&each.label))
    });
    let pairing = player.outline().controls.into_iter().find(|each| is_theirs(&each.label));
    player.activate(&pairing.unwrap());
}

#[test]
fn three_play_winner_stays_one_of_them_on_a_phone_and_the_room_remembers_it() {
    let (server, markup) = (Server::start(&[]), "<img src=x>{$a}");
    let mut ann = Player::in_room(&server, "Ann");
    ann.choose_short_match().click(&["FIGHT NIGHT", "ROOM"]);
    ann.choose_agreed("Ready timer", "300 SECONDS").click(&["BACK"]);
    let mut bo = Player::in_room(&server, markup);
    let mut cy = Player::on_phone(360.0, 640.0).entering(&server, "Cy");
    cy.sees(&["You are next.", "NEXT: Cy", &format!("{markup} IS CHOOSING")]);

    begin_match([&mut ann, &mut bo, &mut cy]);
    together([&mut ann, &mut bo, &mut cy], |[.., cy]| cy.shown.has("Spectating"));
    finish_match([&mut ann, &mut bo, &mut cy]);
    ann.sees_part("NEXT: YOU AGAINST Cy");
    bo.sees(&["You are next.", "SET 0 – 1"]);
    begin_match([&mut cy, &mut ann, &mut bo]);
    together([&mut cy, &mut ann, &mut bo], |[.., bo]| bo.shown.has("Spectating"));
    finish_match([&mut cy, &mut ann, &mut bo]);
    cy.sees_part(&format!("NEXT: YOU AGAINST {markup}"));
    ann.sees(&["You are next."]);

    cy.reload().click(&["FIGHT NIGHT", "STANDINGS"]);
    cy.sees(&["1   Cy", "2   Ann", &format!("3   {markup}"), "Won 1, lost 1  ·  You: 1 – 0"]);
    cy.click(&["REPLAYS", &format!("Ann beat {markup}")]);
    assert_eq!(cy.until(|shown| shown.fight["tick"].as_i64() > Some(0)).people(), 3);
}

#[test]
fn a_host_runs_the_room_from_its_screens_and_emotes_can_be_muted() {
    let server = Server::start(&[]);
    let mut host = Player::in_room(&server, "Ann");
    host.click(&["FIGHT NIGHT", "ROOM"]).choose_agreed("Ready timer", "300 SECONDS");
    let [bo, cy, dee] = ["Bo", "Cy", "Dee"].map(|name| Visitor::enter(&server.room(), name));
    host.click(&["PEOPLE", "Dee", "SOONER"]).sees(&["NEXT"]);
    host.click(&["REMOVE", "REMOVE"]).until(|_| dee.latest("Refused") == "Removed");

    bo.say(&json!({ "Emote": "GoodLuck" }));
    host.sees(&["Bo: GOOD LUCK!"]);
    host.click(&["EMOTE", "MUTE THEM", "WOW!"]).until(|_| cy.latest("Emote")["emote"] == "Wow");
    assert_eq!(host.settle().shown.containing(": "), None);

    host.click(&["TOURNAMENT", "START THE TOURNAMENT"])
        .sees(&["DOUBLE ELIMINATION", "NEXT: Bo  vs  Cy"]);
    host.until(|_| cy.latest("Lobby")["your_seat"] == 1);
    for (answers, opponent) in [(&["Cy WINS"][..], "Ann"), (&["PLAY IT AGAIN", "CHANGE IT"], "Bo")]
    {
        open_pairing(&mut host, ["Bo", "Cy"]);
        host.click(answers).until(|_| cy.latest("Lobby")["seats"][0]["name"] == opponent);
        // Ann hears of it on a socket of her own, which may be the later.
        host.until(|shown| shown.net["seat"].is_null() == (opponent == "Bo"));
    }
    host.click(&["PAUSE"]).press(&[Escape]).sees(&["THE TOURNAMENT IS PAUSED"]);
}

#[test]
fn a_stand_in_can_destroy_nothing_and_the_owner_can_take_back_an_erasure() {
    let server = Server::start(&[]);
    let mut owner = Player::in_room(&server, "Ann");
    owner.choose_short_match().click(&["FIGHT NIGHT", "ONLY WATCH"]);
    owner.until(|shown| shown.net["seat"].is_null());
    play_match(["Bo", "Cy"].map(|name| Player::in_room(&server, name)).each_mut());
    let standings = |shown: &Shown| shown.net["record"]["standings"].as_array().map(Vec::len);
    owner.reload().until(|shown| standings(shown) == Some(2) && shown.people() == 1);
    owner.click(&["FIGHT NIGHT", "ROOM", "ERASE THE RECORD", "ERASE", "STANDINGS"]);
    owner.until(|shown| standings(shown) == Some(0));
    owner.click(&["UNDO"]).sees(&["BRING THE RECORD BACK?"]);
    owner.click(&["UNDO"]);
    owner.until(|shown| standings(shown) == Some(2) && shown.net["record"]["undo"].is_null());

    // The host is only watching, and a code typed in full-width letters still finds them.
    let mut guest = Player::new().opened(&server.url);
    guest.click(&["ONLINE", "START FIGHT", "JOIN BY CODE", "Room code"]);
    guest.type_text("ｎｉｇｈｔ").press(&[Enter]);
    guest.until(|shown| shown.screen == "lobby" && shown.people() == 2);
    owner.close();
    guest.click(&["FIGHT NIGHT"]).sees(&["You  ·  Stand-in host"]);
    assert!(!guest.click(&["ROOM"]).sees(&["PLAY ON ANOTHER DEVICE"]).has("ERASE THE RECORD"));

    // Ending a set that is being played is asked about first.
    guest.click(&["PEOPLE", "ONLY WATCH"]).until(|shown| shown.net["seat"].is_null());
    let fighters = ["Dee", "Ed"].map(|name| Visitor::enter(&server.room(), name));
    guest.until(|shown| shown.people() == 3);
    guest.click(&["TOURNAMENT", "START THE TOURNAMENT"]);
    for fighter in &fighters {
        guest.until(|_| !fighter.latest("Roster")["tables"][0]["pairing"].is_null());
        fighter.say(&json!({ "Ready": { "revision": 999 } }));
    }
    guest.until(|shown| shown.net["roster"]["tables"][0]["is_live"] == true);
    open_pairing(&mut guest, ["Dee", "Ed"]);
    guest.click(&["Dee WINS"]).sees(&["END THIS SET NOW?"]);
    assert!(fighters[0].latest("Lobby")["latest_match"]["ending"].is_null());
    guest.click(&["END IT"]);
    guest.until(|_| fighters[0].latest("Lobby")["place"]["own_match"]["ending"] == "Interrupted");
}
