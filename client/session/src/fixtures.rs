//! Rooms and matches for the state machines' tests.

use clash_shared::{
    referee::SigningKey,
    room::{
        Ending, Lobby, Match, MatchOptions, MatchTerms, Pick, PlayerId, Refereed, Seat,
        ServerMessage,
    },
};
use clash_wire::{NetConditions, SharedWire};

use crate::{Event, Identity, OnlineMatch, RoomClient};

/// As the player in the first seat sees it.
pub fn lobby(has_opponent: bool) -> Lobby {
    let seat = |name| Seat {
        pick: Pick::default(),
        ready: false,
        is_bot: false,
        away: false,
        wins: 0,
        id: PlayerId::of_secret(name),
    };
    Lobby {
        your_seat: Some(0),
        seats: [Some(seat("Ann")), has_opponent.then(|| seat("Bo"))],
        ..Lobby::default()
    }
}

pub fn lobby_with_match(ending: Option<Ending>) -> Lobby {
    let options = MatchOptions { rounds_to_win: 1, round_seconds: 1, ..MatchOptions::default() };
    let (rules_id, fighters) = (options.ruleset().id, [Pick::default().fighter; 2]);
    let terms = MatchTerms { number: 7, seed: 1, rules_id, fighters, options, delay_ticks: 2 };
    let refereed = Refereed {
        players: ["Ann", "Bo"].map(PlayerId::of_secret),
        public_keys: [signing_key().public(); 2],
        wins: [0, 0],
    };
    Lobby { latest_match: Some(Match { terms, ending, refereed }), ..lobby(true) }
}

pub fn signing_key() -> SigningKey {
    SigningKey::from_random([0; 32])
}

pub fn connecting() -> RoomClient {
    let identity = Identity { signing_key: signing_key(), id_of_key: None };
    RoomClient::new(None, Pick::default(), identity, SharedWire::new(NetConditions::default(), 0))
}

pub fn entered(lobby: Lobby) -> RoomClient {
    let mut room = connecting();
    show(&mut room, lobby);
    room.take_outbox();
    room
}

/// Gives the room a lobby, and returns the match that begins, if one does.
pub fn show(room: &mut RoomClient, lobby: Lobby) -> Option<OnlineMatch> {
    room.handle(ServerMessage::Lobby(Box::new(lobby))).into_iter().find_map(|event| match event {
        Event::MatchBegan(online) => Some(*online),
        _ => None,
    })
}
