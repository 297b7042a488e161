//! One match in a room, played or watched: what is final about it, and how it ends.

mod pacing;
mod phase;
mod rollback;
mod stall;
mod submitter;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, time::Duration};

use clash_shared::{
    fight::{Fight, Outcome, Setup},
    input::Input,
    input_log::{InputChunk, InputLog},
    referee::CHECKSUM_EVERY_TICKS,
    replay::{Replay, ReplayMetadata},
    room::{Ending, Match, MatchTerms, Name, PlayerId},
    ruleset::Ruleset,
};
use clash_wire::{Progress, SharedWire};

pub use pacing::{WatchingPace, ticks_per_second};
pub use phase::Phase;
pub use rollback::{GgrsConfig, GgrsSession, Stats};
pub use stall::Wait;

use crate::RoomClient;
use rollback::Unconfirmed;
use stall::Stall;
use submitter::Submitter;

const CHECKSUMS_KEPT: usize = 32;

pub struct OnlineMatch {
    pub terms: MatchTerms,
    pub setup: Setup,
    /// `None` for a spectator.
    pub side: Option<usize>,
    pub names: [Name; 2],
    pub players: [PlayerId; 2],
    /// The match that this game followed last was of the same set.
    pub is_rematch: bool,
    /// Only the confirmed inputs.
    pub inputs: InputLog,
    pub confirmed_ticks: u32,
    /// Of every 60th confirmed tick.
    pub checksums: BTreeMap<u32, u64>,
    /// The first tick at which the opponent says that their fight differs from ours. They may be
    /// lying, so it ends nothing.
    pub disputed_tick: Option<u32>,
    pub stats: Stats,
    phase: Phase,
    unconfirmed: Unconfirmed,
    stall: Stall,
    submitter: Submitter,
    wire: SharedWire,
}

/// What the room passes on to its match.
pub enum MatchNews {
    /// For a spectator: more of the players' inputs.
    Inputs(InputChunk),
    /// How many ticks the referee has of our inputs, and of those that we heard.
    AlreadySubmitted([u32; 2]),
    /// There is a new connection, and what was sent on the last may not have arrived.
    Reconnected,
}

/// The outcome of simulating one tick. Until it is confirmed, a rollback may replace it.
#[derive(Clone, Copy)]
struct Ticked {
    inputs: [Input; 2],
    /// `None` on the ticks whose checksum is not needed.
    checksum: Option<u64>,
    decided: Option<Outcome>,
}

impl Ticked {
    fn by_stepping(rules: &Ruleset, fight: &mut Fight, inputs: [Input; 2]) -> Self {
        let tick = fight.tick();
        fight.step(rules, inputs);
        let decided = fight.result().filter(|_| fight.round().phase_began_tick == tick);
        let is_kept = decided.is_some() || tick.is_multiple_of(CHECKSUM_EVERY_TICKS);
        Self { inputs, checksum: is_kept.then(|| fight.checksum()), decided }
    }
}

impl OnlineMatch {
    pub(crate) fn new(begun: Match, setup: Setup, is_rematch: bool, room: &RoomClient) -> Self {
        let side = room.own_side().map(|side| side.min(1));
        let name_at = |side| room.seat(side).map(|seat| seat.pick.name.for_replay(seat.is_bot));
        Self {
            terms: begun.terms,
            setup,
            side,
            names: [0, 1].map(|side| name_at(side).unwrap_or_default()),
            players: begun.refereed.players,
            is_rematch,
            inputs: InputLog::default(),
            confirmed_ticks: 0,
            checksums: BTreeMap::new(),
            disputed_tick: None,
            stats: Stats::default(),
            phase: if side.is_some() { Phase::Connecting } else { Phase::Watching },
            unconfirmed: Unconfirmed::default(),
            stall: Stall::default(),
            submitter: Submitter::default(),
            wire: room.wire().clone(),
        }
    }

    pub fn rules(&self) -> &Ruleset {
        &self.setup.rules
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn ending(&self) -> Option<Ending> {
        self.phase.ending()
    }

    /// See [`Phase::upset`].
    pub fn upset(&self) -> Option<Ending> {
        self.phase.upset()
    }

    pub fn has_desync(&self) -> bool {
        self.disputed_tick.is_some() || matches!(self.ending(), Some(Ending::OutOfStep(_)))
    }

    /// As far as it has been confirmed.
    pub fn to_replay(&self, played_at: u64) -> Replay {
        let metadata = ReplayMetadata { names: self.names.clone(), online: true, played_at };
        Replay::new(self.setup.clone(), metadata, self.inputs.clone())
    }

    pub fn hear(&mut self, news: MatchNews) {
        match news {
            MatchNews::Inputs(stretch) if self.side.is_none() => self.inputs.extend(&stretch),
            MatchNews::Inputs(_) => {}
            MatchNews::AlreadySubmitted(ticks) => self.submitter.skip_to(ticks),
            MatchNews::Reconnected => self.submitter = Submitter::default(),
        }
    }

    /// For a spectator: plays the next tick, and returns false if its inputs have not come.
    pub fn watch_tick(&mut self, fight: &mut Fight) -> bool {
        let inputs = self.inputs.get(fight.tick()).filter(|_| self.phase == Phase::Watching);
        let Some(inputs) = inputs else { return false };
        self.confirm(Ticked::by_stepping(self.rules(), fight, inputs));
        true
    }

    /// Starts the match when both sides are ready, ends it when the referee does, and keeps the
    /// referee up to date in between.
    pub fn pass_time(&mut self, elapsed: Duration, room: &mut RoomClient) {
        self.start_when_ready(elapsed);
        if let Phase::Decided { outcome, checksum } = self.phase {
            self.check_result(outcome, checksum, room);
        } else if self.ending().is_none() {
            room.excuse_time_offline();
            self.count_stall(elapsed, room);
        }
        if self.upset().is_some() {
            self.wire.lock().end_match();
        }
        if room.is_refereeing(&self.terms) {
            self.submit(elapsed, room);
        }
    }

    /// Takes the next tick as final.
    fn confirm(&mut self, Ticked { checksum, decided, .. }: Ticked) {
        if let Some(checksum) = checksum
            && self.confirmed_ticks.is_multiple_of(CHECKSUM_EVERY_TICKS)
        {
            self.checksums.insert(self.confirmed_ticks, checksum);
            if self.checksums.len() > CHECKSUMS_KEPT {
                self.checksums.pop_first();
            }
        }
        if let Some((outcome, checksum)) = decided.zip(checksum) {
            self.phase = Phase::Decided { outcome, checksum };
            self.wire.lock().announce(Progress::Decided(checksum));
        }
        self.confirmed_ticks += 1;
        self.stall = Stall::default();
    }

    /// Compares our result with the opponent's and the referee's. Only the referee's can replace it.
    fn check_result(&mut self, outcome: Outcome, checksum: u64, room: &RoomClient) {
        if let Progress::Decided(theirs) = self.wire.lock().opponents_progress()
            && theirs != checksum
        {
            self.disputed_tick.get_or_insert(self.confirmed_ticks - 1);
        }
        if let Some(ruling) = room.ending_of(&self.terms)
            && ruling != Ending::Interrupted
            && ruling.winner() != outcome.winner()
        {
            self.phase = Phase::Overruled { ruling, checksum };
        }
    }

    fn submit(&mut self, elapsed: Duration, room: &mut RoomClient) {
        let wire = self.wire.lock();
        let transcript = wire.transcript().filter(|latest| latest.number == self.terms.number);
        let Some(transcript) = transcript else { return };
        let checksum = self.checksums.last_key_value().map(|(&tick, &checksum)| (tick, checksum));
        let has_stopped = self.ending().is_some();
        for message in self.submitter.take_due(elapsed, transcript, checksum, has_stopped) {
            room.send(message);
        }
    }
}
