use clash_shared::room::{Ending, MatchOptions, Refusal, Via};

use super::{connection::OFFLINE_LIMIT, *};
use crate::fixtures::{connecting, entered, lobby, lobby_with_match, show};

fn with_hp(hp: u8) -> MatchOptions {
    MatchOptions { hp, ..MatchOptions::default() }
}

#[test]
fn what_was_chosen_while_connecting_is_said_on_entering_a_new_room() {
    let mut room = connecting();
    room.choices.opening_options = Some(with_hp(25));
    room.set_ready(true);
    room.open_connection();
    assert!(room.is_ready() && room.take_outbox().is_empty());
    show(&mut room, lobby(false));
    let ready = ClientMessage::Ready { revision: 0, ping_ms: None };
    assert_eq!(
        room.take_outbox(),
        [ClientMessage::Pick(Pick::default()), ClientMessage::Options(with_hp(25)), ready]
    );
}

#[test]
fn a_room_has_no_lobby_and_no_terms_until_the_server_has_sent_them() {
    let mut guest = connecting();
    guest.choices.opening_options = Some(MatchOptions::proposed(Ruleset::classic()));
    guest.open_connection();
    assert_eq!((guest.lobby(), guest.options()), (None, None));
    show(&mut guest, Lobby { options: with_hp(50), ..lobby(true) });
    assert_eq!(guest.options(), Some(with_hp(50)));
}

#[test]
fn a_new_room_never_shows_the_servers_defaults_in_place_of_its_proposal() {
    let mut room = connecting();
    room.choices.opening_options = Some(with_hp(25));
    let taken = Lobby { revision: 1, options: with_hp(25), ..lobby(false) };
    let changed = Lobby { revision: 2, options: with_hp(50), ..lobby(true) };
    let shown = [lobby(false), lobby(false), taken, changed].map(|lobby| {
        show(&mut room, lobby);
        room.options().unwrap().hp
    });
    assert_eq!(shown, [25, 25, 25, 50]);
}

#[test]
fn the_echo_of_an_earlier_change_takes_back_no_later_one_and_an_opponents_change_shows_at_once() {
    let mut room = entered(Lobby { revision: 1, ..lobby(true) });
    [25, 50, 75].into_iter().for_each(|hp| room.set_options(with_hp(hp)));
    let shown = [(2, 25), (3, 50), (4, 60), (5, 75)].map(|(revision, hp)| {
        show(&mut room, Lobby { revision, options: with_hp(hp), ..lobby(true) });
        room.options().unwrap().hp
    });
    assert_eq!(shown, [75, 75, 60, 75]);
}

#[test]
fn a_restarted_server_is_given_the_terms_that_the_room_had() {
    let mut room = entered(Lobby { revision: 1, options: with_hp(25), ..lobby(true) });
    room.lose_connection();
    show(&mut room, lobby(false));
    assert!(room.take_outbox().contains(&ClientMessage::Options(with_hp(25))));
}

#[test]
fn a_ready_that_waited_for_the_server_is_not_turned_on_somebody_unseen() {
    let (mut early, mut cut_off) = (connecting(), entered(lobby(true)));
    cut_off.lose_connection();
    let mut other = lobby(true);
    other.seats[1].as_mut().unwrap().id = PlayerId::of_secret("Cy");
    let is_sent = [&mut early, &mut cut_off].map(|room| {
        room.code = Some(RoomCode::from_random(1));
        room.set_ready(true);
        show(room, other.clone());
        room.take_outbox().contains(&ClientMessage::Ready { revision: 0, ping_ms: None })
    });
    assert_eq!((is_sent, early.consent().best_path), ([true, false], Via::Turn));
}

#[test]
fn a_guest_or_a_spectator_leaves_the_hosts_terms_alone() {
    for your_seat in [Some(0), None] {
        let mut room = connecting();
        room.choices.opening_options = Some(with_hp(25));
        show(&mut room, Lobby { your_seat, ..lobby(true) });
        assert_eq!(room.take_outbox(), [ClientMessage::Pick(Pick::default())]);
    }
}

#[test]
fn a_server_that_never_answered_is_unreachable_and_a_refusal_outranks_its_closing() {
    let [mut silent, mut refused] = [connecting(), connecting()];
    refused.handle(ServerMessage::Refused(Refusal::RoomFull));
    [&mut silent, &mut refused].into_iter().for_each(RoomClient::lose_connection);
    assert_eq!(silent.trouble, Some(Trouble::Unreachable));
    assert_eq!(refused.trouble, Some(Trouble::Refused(Refusal::RoomFull)));
}

#[test]
fn a_lost_server_is_given_30_seconds_and_a_match_does_not_count_them() {
    let mut room = entered(lobby(true));
    let watched = Lobby { your_seat: None, ..lobby_with_match(None) };
    let mut online = show(&mut room, watched).unwrap();
    room.lose_connection();
    for _ in 0..10 {
        room.count_time_offline(OFFLINE_LIMIT);
        online.pass_time(OFFLINE_LIMIT, &mut room);
    }
    room.count_time_offline(OFFLINE_LIMIT);
    room.lose_connection();
    assert_eq!((room.is_reconnecting(), room.trouble), (true, None));
    let _ = room.pass_time(Duration::from_millis(1));
    assert_eq!(room.trouble, Some(Trouble::ServerLost));
}

#[test]
fn an_opponent_has_left_only_if_they_went_while_we_were_there() {
    let [mut watched, mut cut_off] = [entered(lobby(true)), entered(lobby(true))];
    cut_off.lose_connection();
    for room in [&mut watched, &mut cut_off] {
        show(room, lobby(false));
    }
    assert_eq!([watched.opponent_left(), cut_off.opponent_left()], [true, false]);
    show(&mut watched, lobby(true));
    assert!(!watched.opponent_left());
}

#[test]
fn each_opponent_arrives_once() {
    let mut room = connecting();
    let arrivals = [false, true, true, false, true].map(|has_opponent| {
        let events = room.handle(ServerMessage::Lobby(Box::new(lobby(has_opponent))));
        events.iter().any(|event| matches!(event, Event::OpponentArrived))
    });
    assert_eq!(arrivals, [false, true, false, false, true]);
}

#[test]
fn a_match_begins_once_and_the_next_of_its_set_is_a_rematch() {
    let mut room = entered(lobby(true));
    let mut next = lobby_with_match(None);
    let begun = next.latest_match.as_mut().unwrap();
    (begun.terms.number, begun.refereed.wins) = (8, [1, 0]);
    let ended = lobby_with_match(Some(Ending::Forfeit(1)));
    let lobbies = [lobby_with_match(None), lobby_with_match(None), ended, next];
    let rematches = lobbies.map(|lobby| show(&mut room, lobby).map(|online| online.is_rematch));
    assert_eq!(rematches, [Some(false), None, None, Some(true)]);
}

#[test]
fn a_match_between_others_begins_only_if_it_is_wanted_or_asked_for() {
    let watched = Lobby { your_seat: None, ..lobby_with_match(None) };
    let mut room = entered(lobby(true));
    room.watch_new_matches(false);
    assert!(show(&mut room, watched.clone()).is_none());
    for _ in 0..2 {
        room.watch(0);
        assert_eq!(show(&mut room, watched.clone()).unwrap().side, None);
        room.forget_match();
    }
}

#[test]
fn a_match_that_was_left_by_a_reload_is_not_taken_up() {
    let mut left = lobby_with_match(None);
    left.place.id = PlayerId::of_secret("Ann");
    assert!(show(&mut connecting(), left.clone()).is_some());
    left.latest_match.as_mut().unwrap().refereed.public_keys[0].0[0] ^= 1;
    assert!(show(&mut connecting(), left).is_none());
}
