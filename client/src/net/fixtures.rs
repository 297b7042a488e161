//! Rooms and matches for the state machines' tests.

use clash_shared::{
    referee::SigningKey,
    room::{Ending, Lobby, Match, MatchOptions, MatchTerms, Pick, PlayerId, Seat},
};

use super::{Destination, Room};

/// As the player in the first seat sees it.
pub fn lobby(has_opponent: bool) -> Lobby {
    let seat = |name| Seat {
        pick: Pick::default(),
        ready: false,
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
    Lobby {
        latest_match: Some(Match { terms, ending, refereed: Default::default() }),
        ..lobby(true)
    }
}

pub fn entered(lobby: Lobby) -> Room {
    let mut room =
        Room::new(Destination::QuickMatch, Pick::default(), SigningKey::from_random([0; 32]));
    room.update_lobby(lobby, None);
    room.take_outbox();
    room
}
