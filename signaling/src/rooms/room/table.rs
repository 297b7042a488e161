//! Two seats, and the latest match between them.

use std::time::Instant;

use clash_shared::{
    input_log::InputLog,
    room::{Match, Name, PlayerId},
    ruleset::Pack,
};

use super::{introduction::Introduction, refereeing::Refereeing};

#[derive(Default)]
pub struct Table {
    pub seats: [Option<PlayerId>; 2],
    /// The two players whose set score is in `wins`.
    pub pair: Option<[PlayerId; 2]>,
    pub wins: [u16; 2],
    /// The tournament pairing that this table is reserved for. `pair` is then that pairing's
    /// players.
    pub pairing: Option<usize>,
    pub introduction: Introduction,
    /// When whoever is not ready will be skipped.
    pub ready_deadline: Option<Instant>,
    pub latest_match: Option<Box<MatchRecord>>,
    /// A new match, which is announced once it has been saved or at the deadline given. Saving it
    /// first means that a server which restarts still knows the match that the players are playing.
    pub unannounced: Option<(Box<MatchRecord>, Instant)>,
}

pub struct MatchRecord {
    pub status: Match,
    pub players: [PlayerId; 2],
    pub names: [Name; 2],
    /// Which seats bots had as it began.
    pub bots: [bool; 2],
    /// The packs of its fighters. They are dropped when the match ends.
    pub packs: Vec<Pack>,
    /// Emptied once the match has ended and every spectator has been sent them.
    pub inputs: InputLog,
    /// `None` once the match has ended.
    pub referee: Option<Refereeing>,
}

impl Table {
    pub fn running_match(&mut self) -> Option<&mut MatchRecord> {
        self.latest_match.as_deref_mut().filter(|record| record.status.ending.is_none())
    }

    pub fn refereeing(&mut self) -> Option<&mut Refereeing> {
        self.running_match()?.referee.as_mut()
    }

    pub fn is_in_play(&self) -> bool {
        self.unannounced.is_some()
            || self.latest_match.as_ref().is_some_and(|record| record.status.ending.is_none())
    }

    pub fn is_timed(&self) -> bool {
        self.ready_deadline.is_some()
            || self.unannounced.is_some()
            || self.introduction.is_measuring()
    }

    /// `None` unless both seats are taken.
    pub fn players(&self) -> Option<[PlayerId; 2]> {
        Some([self.seats[0]?, self.seats[1]?])
    }

    /// Whether the two who sit here have started a match against each other.
    pub fn has_played(&self) -> bool {
        self.latest_match.as_ref().is_some_and(|record| Some(record.players) == self.players())
    }
}
