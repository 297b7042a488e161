//! Hands each running match to its referee, and acts on what comes back.
//!
//! Each [`Review`] takes the referee out of the room, and runs without the room's lock. Simulating
//! or verifying under that lock would hold up the room's relayed packets.

use std::time::{Duration, Instant};

use clash_shared::{
    referee::{Attendance, Referee, START_LIMIT, Submission},
    replay::{Replay, ReplayMetadata},
    room::{Ending, PlayerId, ServerMessage},
};

use super::{LeaveReason, Room, person::Person};
use crate::rooms::clock::STALL_AFTER;

const START_LIMIT_WITH_QUEUE: Duration = Duration::from_secs(30);
/// The most that one seat may submit between two reviews. A connection that clears after a stall
/// brings about 60.
const MAX_WAITING_SUBMISSIONS: usize = 512;

/// A match that outlives a restart may have gone on for any time, up to the most that is refereed.
const RESTART_OUTAGE: Duration = Duration::from_secs(3600);

/// What a running match keeps between reviews.
pub struct Refereeing {
    /// The match's number.
    number: u32,
    /// `None` before the first review, and during each one.
    referee: Option<Box<Referee>>,
    reviewed_at: Instant,
    /// How long the server has not been listening, since the last review.
    missed: Duration,
    submissions: [Vec<Submission>; 2],
    pub has_gone: [bool; 2],
    has_stopped: [bool; 2],
    pub is_called_off: bool,
    /// Whether either player has lost the socket on which the match began.
    has_lost_socket: bool,
}

impl Refereeing {
    pub fn new(number: u32, now: Instant) -> Self {
        let (missed, submissions, has_gone, has_stopped) = Default::default();
        Self {
            number,
            referee: None,
            reviewed_at: now,
            missed,
            submissions,
            has_gone,
            has_stopped,
            is_called_off: false,
            has_lost_socket: false,
        }
    }

    pub fn after_restart(number: u32, now: Instant) -> Self {
        Self { missed: RESTART_OUTAGE, has_lost_socket: true, ..Self::new(number, now) }
    }

    pub fn note_outage(&mut self, missed: Duration) {
        self.missed += missed;
    }

    fn attendance(&self, seat: usize, is_connected: bool) -> Attendance {
        if self.has_gone[seat] {
            Attendance::Gone
        } else if !is_connected {
            Attendance::Disconnected
        } else if self.has_stopped[seat] {
            Attendance::Stopped
        } else {
            Attendance::Connected
        }
    }
}

pub struct Review {
    number: u32,
    referee: Box<Referee>,
    elapsed: Duration,
    is_called_off: bool,
    submissions: [Vec<Submission>; 2],
    attendance: [Attendance; 2],
    start_limit: Duration,
    metadata: ReplayMetadata,
    ending: Option<Ending>,
    replay: Option<String>,
    /// For each seat.
    replies: [Vec<ServerMessage>; 2],
}

impl Review {
    pub fn run(&mut self) {
        let number = self.number;
        for (seat, submissions) in self.submissions.iter().enumerate() {
            let known =
                submissions.iter().fold(None, |_, submission| self.referee.hear(seat, submission));
            let reply = known.map(|ticks| ServerMessage::AlreadySubmitted { number, ticks });
            self.replies[seat].extend(reply);
        }
        self.ending = self.referee.review(self.elapsed, self.attendance, self.start_limit);
        if self.is_called_off && self.ending.is_none() {
            self.ending = Some(self.referee.call_off());
        }
        for seat in 0..2 {
            let missing = self.referee.take_missing_inputs(seat);
            let reply = missing.map(|chunk| ServerMessage::MissingInputs { number, chunk });
            self.replies[seat].extend(reply);
        }
        let (setup, played) = (self.referee.setup(), self.referee.played());
        if matches!(self.ending, Some(Ending::Decided(_)))
            && setup.run.is_none()
            && !played.is_full()
        {
            self.replay =
                Some(Replay::new(setup.clone(), self.metadata.clone(), played.clone()).to_text());
        }
    }
}

impl Room {
    /// The refereeing of the match that somebody is playing, and their seat in it.
    pub(super) fn refereeing_of(&mut self, id: PlayerId) -> Option<(&mut Refereeing, usize)> {
        let (table, seat) = self.seat_of(id)?;
        Some((self.tables[table].refereeing()?, seat))
    }

    pub(super) fn submit(&mut self, id: PlayerId, submission: Submission, now: Instant) {
        if let Some((refereeing, seat)) = self.refereeing_of(id)
            && refereeing.number == submission.number
            && !refereeing.has_gone[seat]
        {
            if refereeing.submissions[seat].len() < MAX_WAITING_SUBMISSIONS {
                refereeing.submissions[seat].push(submission);
            } else if let Some(member) = self.socket_of(id) {
                // It may be the referee that is slow. A game that reconnects submits everything again.
                self.leave(member.socket, LeaveReason::ConnectionLost, now);
            }
        }
    }

    pub(super) fn note_lost_socket(&mut self, id: PlayerId) {
        if let Some((refereeing, _)) = self.refereeing_of(id) {
            refereeing.has_lost_socket = true;
        }
    }

    pub(super) fn note_stopped_game(&mut self, id: PlayerId, number: u32) {
        if let Some((refereeing, seat)) = self.refereeing_of(id)
            && refereeing.number == number
        {
            refereeing.has_stopped[seat] = true;
        }
    }

    /// Each must be run, and given to [`Self::finish_review`], before this is called again.
    pub fn begin_reviews(&mut self, now: Instant) -> Vec<Review> {
        (0..self.tables.len()).filter_map(|table| self.begin_review(table, now)).collect()
    }

    fn begin_review(&mut self, table: usize, now: Instant) -> Option<Review> {
        let has_queue = self.queue_length() > 0 || self.tables[table].pairing.is_some();
        let played_at = self.seconds_since_1970;
        let players = self.tables[table].running_match()?.players;
        let is_connected = players.map(|id| self.person(id).is_some_and(Person::is_connected));
        let record = self.tables[table].running_match()?;
        let (refereeing, terms) = (record.referee.as_mut()?, record.status.terms);
        let keys = record.status.refereed.public_keys;
        let new = || Referee::new(&terms, &record.packs, keys).ok().map(Box::new);
        let Some(mut referee) = refereeing.referee.take().or_else(new) else {
            // It was saved by a server that has rules which this one lacks.
            self.end_match(table, Ending::Interrupted, None);
            self.settle(now);
            return None;
        };
        let mut elapsed = now - std::mem::replace(&mut refereeing.reviewed_at, now);
        if elapsed > STALL_AFTER {
            // The referee's own thread has stalled, and passed on no inputs meanwhile.
            refereeing.missed += std::mem::take(&mut elapsed);
        }
        if !refereeing.missed.is_zero() {
            referee.note_outage(std::mem::take(&mut refereeing.missed));
        }
        if refereeing.has_gone.contains(&true) && !refereeing.has_lost_socket {
            // Leaving a match that no outage has broken into is a choice.
            referee.rule_out_outage();
        }
        Some(Review {
            number: terms.number,
            referee,
            elapsed,
            is_called_off: refereeing.is_called_off,
            submissions: std::mem::take(&mut refereeing.submissions),
            attendance: [0, 1].map(|seat| refereeing.attendance(seat, is_connected[seat])),
            start_limit: if has_queue { START_LIMIT_WITH_QUEUE } else { START_LIMIT },
            metadata: ReplayMetadata {
                names: [0, 1].map(|seat| record.names[seat].for_replay(record.bots[seat])),
                online: true,
                played_at,
            },
            ending: None,
            replay: None,
            replies: Default::default(),
        })
    }

    pub fn finish_review(&mut self, review: Review, now: Instant) {
        let Review { number, referee, ending, replay, replies, .. } = review;
        let tables = self.tables.iter_mut().enumerate();
        let mut running = tables.filter_map(|(index, table)| Some((index, table.running_match()?)));
        let reviewed = running.find(|(_, record)| record.status.terms.number == number);
        let Some((table, record)) = reviewed else { return };
        for chunk in referee.played().chunks_from(record.inputs.ticks()) {
            record.inputs.extend(&chunk);
        }
        if let Some(refereeing) = &mut record.referee {
            refereeing.referee = Some(referee);
        }
        for (id, replies) in record.players.into_iter().zip(replies) {
            replies.iter().for_each(|reply| self.offer(id, reply));
        }
        if let Some(ending) = ending {
            self.end_match(table, ending, replay);
            self.settle(now);
        }
        self.send_inputs_to_spectators();
    }
}
