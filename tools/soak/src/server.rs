//! Stands in for the server: one table, whose match the real referee decides.

use std::time::Duration;

use clash_shared::{
    referee::{Attendance, Referee, START_LIMIT},
    room::{
        ClientMessage, Ending, Lobby, Match, MatchTerms, Pick, PlayerId, Refereed, Seat,
        ServerMessage,
    },
};

use crate::peer::key_of;

pub struct Server {
    status: Match,
    referee: Referee,
    attendance: [Attendance; 2],
}

impl Server {
    pub fn new(terms: MatchTerms) -> Self {
        let public_keys = [0, 1].map(|seat| key_of(seat).public());
        let players = ["Ann", "Bo"].map(PlayerId::of_secret);
        let refereed = Refereed { players, public_keys, wins: [0, 0] };
        Self {
            status: Match { terms, ending: None, refereed },
            referee: Referee::new(&terms, &[], public_keys).expect("the rules are built in"),
            attendance: Default::default(),
        }
    }

    pub fn lobby_for(&self, seat: usize) -> ServerMessage {
        let seated = |id| Seat {
            pick: Pick::default(),
            ready: false,
            away: false,
            wins: 0,
            id,
            is_bot: false,
        };
        ServerMessage::Lobby(Box::new(Lobby {
            your_seat: Some(seat),
            seats: self.status.refereed.players.map(seated).map(Some),
            latest_match: Some(self.status),
            ..Lobby::default()
        }))
    }

    pub fn ruling(&self) -> Option<Ending> {
        self.status.ending
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        if self.status.ending.is_none() {
            self.status.ending = self.referee.review(elapsed, self.attendance, START_LIMIT);
        }
    }

    /// Takes what a player has sent, and returns all that there is to tell them.
    pub fn answer(&mut self, seat: usize, messages: Vec<ClientMessage>) -> Vec<ServerMessage> {
        let (number, mut answers) = (self.status.terms.number, Vec::new());
        for message in messages {
            match message {
                ClientMessage::Submit(submission) => {
                    let known = self.referee.hear(seat, &submission);
                    answers.extend(
                        known.map(|ticks| ServerMessage::AlreadySubmitted { number, ticks }),
                    );
                }
                ClientMessage::Report { .. } => self.attendance[seat] = Attendance::Stopped,
                _ => {}
            }
        }
        let missing = self.referee.take_missing_inputs(seat);
        answers.extend(missing.map(|chunk| ServerMessage::MissingInputs { number, chunk }));
        answers.extend(self.ruling().map(|_| self.lobby_for(seat)));
        answers
    }
}
