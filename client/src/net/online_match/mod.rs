//! One match in a room, played or watched: what is final about it, and how it ends. It has no socket and
//! no clock: `systems.rs` and `rollback.rs` drive it.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use clash_shared::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::InputLog,
    replay::{Replay, ReplayMetadata},
    room::{ClientMessage, Ending, Lobby, MatchTerms, Name, Refusal, Verdict},
    ruleset::Ruleset,
};
use clash_wire::Progress;

use super::{Room, rollback};
use crate::platform;

pub const CHECKSUM_EVERY_TICKS: u32 = 60;
const CHECKSUMS_KEPT: usize = 32;
const SHARE_EVERY_TICKS: u32 = 30;
/// A stall shorter than this is only a hitch.
const NOTICED_AFTER: Duration = Duration::from_millis(600);
const COUNTDOWN: Duration = Duration::from_secs(10);
/// For the server to say whose fault the silence is.
const RULING_LIMIT: Duration = Duration::from_secs(2);
/// Somebody may press READY and then go to paste the link. The match waits for them to come back.
const START_LIMIT: Duration = Duration::from_secs(600);

/// The latest match. It stays after the fight has left the screen, until the next.
#[derive(Resource)]
pub struct OnlineMatch {
    pub terms: MatchTerms,
    pub(super) setup: Setup,
    /// `None` for a spectator.
    pub side: Option<usize>,
    pub names: [Name; 2],
    /// Only final ones.
    pub inputs: InputLog,
    pub confirmed_ticks: u32,
    /// Of every 60th confirmed tick.
    pub checksums: BTreeMap<u32, u64>,
    /// Of the confirmed tick that decided the match.
    pub final_checksum: Option<u64>,
    pub ending: Option<Ending>,
    pub stats: rollback::Stats,
    /// Since a tick was last confirmed.
    stalled_for: Duration,
    /// Of that, how long there has been a countdown's reason for it.
    missing_for: Duration,
    verdict: Option<Verdict>,
    /// What the server has been told on this connection.
    reported: (u32, Option<Verdict>),
}

/// Why a fight is standing still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Connecting,
    /// The opponent is in the room, and their game is not running: their tab is hidden.
    ForOpponent,
    Countdown {
        seconds_left: u32,
    },
    /// For a spectator: the players' inputs have stopped coming.
    ForPlayers,
    /// For a spectator: the match has outgrown the log of its inputs.
    TooLong,
}

/// What one tick came to. Until it is confirmed, a rollback may replace it.
#[derive(Clone, Copy)]
pub(super) struct Ticked {
    pub inputs: [Input; 2],
    /// Only where one is kept.
    checksum: Option<u64>,
    decided: Option<Outcome>,
}

impl Ticked {
    pub fn by_stepping(rules: &Ruleset, fight: &mut Fight, inputs: [Input; 2]) -> Self {
        let tick = fight.tick();
        fight.step(rules, inputs);
        let decided = fight.result().filter(|_| fight.round().phase_began_tick == tick);
        let is_kept = decided.is_some() || tick.is_multiple_of(CHECKSUM_EVERY_TICKS);
        Self { inputs, checksum: is_kept.then(|| fight.checksum()), decided }
    }
}

impl OnlineMatch {
    pub(super) fn new(terms: MatchTerms, lobby: &Lobby) -> Result<Self, Refusal> {
        Ok(Self {
            terms,
            setup: terms.setup()?,
            side: lobby.your_seat.map(|seat| seat.min(1)),
            names: lobby
                .seats
                .clone()
                .map(|seat| seat.map(|seat| seat.pick.name).unwrap_or_default()),
            inputs: default(),
            confirmed_ticks: 0,
            checksums: default(),
            final_checksum: None,
            ending: None,
            stats: default(),
            stalled_for: default(),
            missing_for: default(),
            verdict: None,
            reported: default(),
        })
    }

    pub fn rules(&self) -> &Ruleset {
        &self.setup.rules
    }

    pub fn wait(&self) -> Option<Wait> {
        let left = (NOTICED_AFTER + COUNTDOWN).saturating_sub(self.missing_for);
        Some(match self.confirmed_ticks {
            _ if self.ending.is_some() => return None,
            _ if left < COUNTDOWN => {
                Wait::Countdown { seconds_left: left.as_secs_f32().ceil() as u32 }
            }
            0 if self.side.is_none() || self.stalled_for < 5 * NOTICED_AFTER => Wait::Connecting,
            0 => Wait::ForOpponent,
            _ if self.side.is_none() && self.stalled_for > 2 * NOTICED_AFTER => {
                if self.inputs.is_full() { Wait::TooLong } else { Wait::ForPlayers }
            }
            _ => return None,
        })
    }

    /// It ended, and not by being fought to a result.
    pub fn upset(&self) -> Option<Ending> {
        self.ending.filter(|&ending| ending == Ending::Desync || self.final_checksum.is_none())
    }

    /// The countdown ran out.
    pub fn timed_out(&self) -> bool {
        self.verdict == Some(Verdict::Silence)
    }

    /// As far as it has been confirmed.
    pub fn replay(&self) -> Replay {
        let metadata = ReplayMetadata {
            names: self.names.clone(),
            online: true,
            played_at: platform::seconds_since_1970(),
        };
        Replay::new(self.setup.clone(), metadata, self.inputs.clone())
    }

    /// Takes the next tick as final.
    pub(super) fn confirm(&mut self, ticked: Ticked) {
        if let Some(checksum) =
            ticked.checksum.filter(|_| self.confirmed_ticks.is_multiple_of(CHECKSUM_EVERY_TICKS))
        {
            self.checksums.insert(self.confirmed_ticks, checksum);
            if self.checksums.len() > CHECKSUMS_KEPT {
                self.checksums.pop_first();
            }
        }
        if let Some(outcome) = ticked.decided {
            self.final_checksum = ticked.checksum;
            (self.ending, self.verdict) =
                (Some(Ending::Decided(outcome)), Some(Verdict::Decided(outcome)));
        }
        self.confirmed_ticks += 1;
        (self.stalled_for, self.missing_for) = default();
    }

    pub(super) fn note_desync(&mut self) {
        (self.ending, self.verdict) = (Some(Ending::Desync), Some(Verdict::Desync));
    }

    /// What was said on a connection that has been lost may not have arrived.
    pub(super) fn report_afresh(&mut self) {
        self.reported = default();
    }

    /// Ends the match if the server, the opponent or a long silence says that it is over.
    pub(super) fn pass_time(&mut self, elapsed: Duration, room: &Room, opponent: Progress) {
        let ruling = room.ending_of(&self.terms);
        let disagree = matches!((self.final_checksum, opponent), (Some(ours), Progress::Decided(theirs)) if ours != theirs);
        if disagree || ruling == Some(Ending::Desync) {
            self.note_desync();
        }
        if self.ending.is_some() {
            return;
        }
        self.stalled_for += elapsed;
        let is_here = room.is_connected() && room.opponent().is_some_and(|seat| !seat.away);
        let is_awaited = self.confirmed_ticks == 0 && is_here && self.stalled_for < START_LIMIT;
        let counts = self.side.is_some() && !is_awaited;
        self.missing_for = if counts { self.missing_for + elapsed } else { Duration::ZERO };

        let overdue = self.missing_for.checked_sub(NOTICED_AFTER + COUNTDOWN);
        self.verdict = overdue.map(|_| Verdict::Silence).or(self.verdict);
        // A server that restarted has no record of the match, and so no more of it to show.
        let is_unknown = self.side.is_none() && room.lobby.latest_match.is_none();
        let is_given_up =
            overdue.is_some_and(|overdue| overdue > RULING_LIMIT || !room.is_connected());
        self.ending = match ruling {
            // The result is shown when our own fight reaches it, unless that has stopped coming.
            Some(Ending::Decided(_)) if self.stalled_for < RULING_LIMIT => None,
            _ => ruling.or((is_given_up || is_unknown).then_some(Ending::Interrupted)),
        };
    }

    /// Tells the server of the inputs and the verdict that it has not heard.
    pub(super) fn report(&mut self, room: &mut Room) {
        let (number, (shared, reported)) = (self.terms.number, self.reported);
        let has_news =
            self.inputs.ticks() >= shared + SHARE_EVERY_TICKS || self.verdict != reported;
        if self.side.is_none() || !room.is_connected() || !has_news {
            return;
        }
        for stretch in self.inputs.chunks_from(shared) {
            room.send(ClientMessage::Inputs { number, stretch });
        }
        if let Some(verdict) = self.verdict.filter(|_| self.verdict != reported) {
            room.send(ClientMessage::Report { number, verdict });
        }
        self.reported = (self.inputs.ticks(), self.verdict);
    }
}

#[cfg(test)]
mod tests;
