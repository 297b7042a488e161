//! Who may learn this player's address: only an opponent whom they have pressed READY against, and
//! in quick match nobody. The game holds to this itself, whatever the server passes on.

use clash_shared::room::{PlayerId, RoomCode, Via};

/// What the latest press of READY allows. The default is for before the first, and allows no WebRTC.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Consent {
    /// `None` if the other seat was empty, so that READY was for whoever comes.
    opponent: Option<PlayerId>,
    pub best_path: Via,
}

impl Consent {
    /// `opponent` is whom the lobby shows as READY is pressed. With nobody there, the match still
    /// starts with no further press, but on a path that keeps the address hidden.
    pub fn given(code: Option<&RoomCode>, opponent: Option<PlayerId>) -> Self {
        let is_invited = code.is_some_and(|code| !code.is_quick_match());
        let best_path = if is_invited && opponent.is_some() { Via::Peer } else { Via::Turn };
        Self { opponent, best_path }
    }

    pub fn covers(self, opponent: Option<PlayerId>) -> bool {
        self.opponent.is_none() || self.opponent == opponent
    }

    pub fn best_path_to(self, opponent: Option<PlayerId>) -> Via {
        if self.covers(opponent) { self.best_path } else { Via::WebSocket }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_opponent_whom_ready_was_pressed_against_is_shown_the_address() {
        let [bo, cy] = ["Bo", "Cy"].map(|name| Some(PlayerId::of_secret(name)));
        let (room, quick) = (RoomCode::from_random(1), RoomCode::for_quick_match(1));
        for (consent, expected) in [
            (Consent::default(), [Via::WebSocket; 3]),
            (Consent::given(Some(&room), bo), [Via::Peer, Via::WebSocket, Via::WebSocket]),
            (Consent::given(Some(&room), None), [Via::Turn; 3]),
            (Consent::given(Some(&quick), bo), [Via::Turn, Via::WebSocket, Via::WebSocket]),
            (Consent::given(None, None), [Via::Turn; 3]),
        ] {
            assert_eq!([bo, cy, None].map(|id| consent.best_path_to(id)), expected, "{consent:?}");
        }
    }
}
