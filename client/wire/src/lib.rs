//! Carries GGRS's messages between two players, over whichever of two paths is working.
//!
//! This crate has no socket or clock. Each frame, the caller sets the time, passes in the bytes
//! that arrived, and takes out the bytes to send.

mod exchange;
mod ggrs_inputs;
mod lag_simulator;
mod message;
mod packet;
mod path;
mod shared;

use std::time::Duration;

use clash_shared::referee::{SeatChunk, Transcript};
use serde::Serialize;

pub use clash_shared::room::ROLLBACK_TICKS;
pub use exchange::MatchKeys;
pub use lag_simulator::NetConditions;
pub use message::{ConnectionStatus, Inputs, Message, MessageBody};
pub use packet::{Packet, Progress, SignedInputs};
pub use path::Path;
pub use shared::SharedWire;

use exchange::Exchange;
use lag_simulator::LagSimulator;
use packet::Batch;
use path::PathState;

/// Packets also go through the relay once the direct path has gone this long without an echo.
const RELAY_FALLBACK_AFTER: Duration = Duration::from_millis(250);
/// A path is reported as the one in use until it has gone this long without an echo.
const REPORTED_PATH_TIMEOUT: Duration = Duration::from_secs(1);
const PROBE_INTERVAL: Duration = Duration::from_millis(50);
/// An opponent who has been silent for `ABSENT_AFTER` is probed less often. Their tab is probably
/// hidden, so nothing reads their queues.
const ABSENT_PROBE_INTERVAL: Duration = Duration::from_secs(1);
const ABSENT_AFTER: Duration = Duration::from_secs(15);

/// Counts of the packets that were dropped before they reached GGRS, by reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Dropped {
    pub damaged: u32,
    /// Packets from another match, and replies that came too late.
    pub stale: u32,
    pub oversized: u32,
    pub flooding: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DropReason {
    Damaged,
    Stale,
    Oversized,
    Flooding,
}

/// The connection to the opponent. It lasts as long as the player is in a room, across matches.
pub struct Wire {
    now: Duration,
    /// Indexed by [`Path`].
    path_states: [PathState; 2],
    reported_path: Path,
    /// Nothing is sent by the direct path until the opponent has opened their end. A packet that arrives
    /// sooner makes webrtc-rs set up the channel as ordered and reliable, and then each loss stalls it.
    is_direct_open_for_opponent: bool,
    next_probe_at: Duration,
    lag_simulator: LagSimulator<(Path, Packet)>,
    /// Indexed by [`Path`].
    batches: [Batch; 2],
    current_match: Option<CurrentMatch>,
    /// The previous match's transcript, which the referee may still need.
    ended_transcript: Option<Transcript>,
    dropped: Dropped,
}

/// The match being played. Game packets from any other match are dropped as stale.
struct CurrentMatch {
    match_number: u32,
    exchange: Exchange,
    local_progress: Progress,
    remote_progress: Progress,
}

impl Wire {
    pub fn new(conditions: NetConditions, seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            path_states: Default::default(),
            reported_path: Path::Relay,
            is_direct_open_for_opponent: false,
            next_probe_at: Duration::ZERO,
            lag_simulator: LagSimulator::new(conditions, seed),
            batches: Default::default(),
            current_match: None,
            ended_transcript: None,
            dropped: Dropped::default(),
        }
    }

    /// Call it first in each frame. `now` is measured from any fixed moment.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Sets whether a path currently leads to an opponent. Closing a path discards its
    /// measurements.
    pub fn set_open(&mut self, path: Path, open: bool) {
        self.path_states[path as usize].set_open(open, self.now);
        self.is_direct_open_for_opponent &= open || path == Path::Relay;
    }

    pub fn begin_match(&mut self, keys: MatchKeys) {
        let (local_progress, remote_progress) = Default::default();
        let (match_number, exchange) = (keys.number, Exchange::new(keys));
        self.current_match =
            Some(CurrentMatch { match_number, exchange, local_progress, remote_progress });
        self.ended_transcript = None;
    }

    pub fn end_match(&mut self) {
        if let Some(ended) = self.current_match.take() {
            self.ended_transcript = Some(ended.exchange.transcript);
        }
    }

    /// What has been sent and heard in the latest match.
    pub fn transcript(&self) -> Option<&Transcript> {
        let current = self.current_match.as_ref().map(|current| &current.exchange.transcript);
        current.or(self.ended_transcript.as_ref())
    }

    /// Takes inputs of the opponent's that the referee has passed on.
    pub fn receive_missing_inputs(&mut self, match_number: u32, chunk: &SeatChunk) {
        if let Ok(exchange) = self.exchange_of(match_number) {
            exchange.receive_missing_inputs(chunk);
        }
    }

    /// Tells the opponent how far this side has got, at once and then with every probe.
    pub fn announce(&mut self, progress: Progress) {
        if let Some(current) =
            self.current_match.as_mut().filter(|current| current.local_progress != progress)
        {
            current.local_progress = progress;
            self.next_probe_at = self.now;
        }
    }

    pub fn opponents_progress(&self) -> Progress {
        self.current_match.as_ref().map_or(Progress::Connecting, |current| current.remote_progress)
    }

    /// Handles one batch of packets.
    pub fn receive(&mut self, path: Path, bytes: &[u8]) {
        match Batch::split(bytes) {
            Ok(packets) => {
                for packet in packets {
                    self.receive_packet(path, packet)
                        .unwrap_or_else(|reason| self.count_drop(reason));
                }
            }
            Err(reason) => self.count_drop(reason),
        }
    }

    /// The opponent's messages that are safe to give GGRS.
    pub fn take_messages(&mut self) -> Vec<ggrs::Message> {
        self.current_match
            .as_mut()
            .map(|current| std::mem::take(&mut current.exchange.inbox))
            .unwrap_or_default()
    }

    pub fn send(&mut self, message: &ggrs::Message) {
        if let Some(current) = &mut self.current_match
            && let Some(packet) = current.exchange.send(Message::from(message).body, self.now)
        {
            self.send_by_working_paths(&packet);
        }
    }

    /// Call it last in each frame, and send each message that it returns on the path given with it.
    pub fn flush(&mut self) -> Vec<(Path, Vec<u8>)> {
        let is_probe_due = self.now >= self.next_probe_at;
        if is_probe_due {
            self.send_probe();
        }
        if let Some(current) = &mut self.current_match
            && let Some(packet) = current.exchange.inputs_packet(is_probe_due)
        {
            self.send_by_working_paths(&packet);
        }
        if let Some(path) = Path::BOTH.into_iter().find(|&path| self.is_working(path)) {
            self.reported_path = path;
        }
        while let Some((path, packet)) = self.lag_simulator.pop_due(self.now) {
            self.batches[path as usize].add(packet);
        }
        let take_due = |path| Some((path, self.batches[path as usize].take_due(self.now)?));
        Path::BOTH.into_iter().filter_map(take_due).collect()
    }

    /// The path that the game's packets last got through by.
    pub fn path(&self) -> Path {
        self.reported_path
    }

    /// Whether a probe has lately come back by this path. The relay is probed only while the direct
    /// path is in doubt.
    pub fn is_working(&self, path: Path) -> bool {
        self.echoed_within(path, REPORTED_PATH_TIMEOUT)
    }

    /// The round-trip time on the path that [`Self::path`] returns.
    pub fn ping(&self) -> Option<Duration> {
        self.path_states[self.reported_path as usize].ping()
    }

    /// The time since the last well-formed packet arrived from the opponent.
    pub fn silence(&self) -> Duration {
        self.now.saturating_sub(
            self.path_states[0].last_received_at.max(self.path_states[1].last_received_at),
        )
    }

    pub fn dropped(&self) -> Dropped {
        self.dropped
    }

    fn receive_packet(&mut self, path: Path, bytes: &[u8]) -> Result<(), DropReason> {
        let (now, path_state) = (self.now, &mut self.path_states[path as usize]);
        path_state.check_rate_limit(now)?;
        let packet = Packet::decode(bytes)?;
        path_state.last_received_at = now;
        match packet {
            Packet::Probe { sent_at_ms, progress, is_direct_open } => {
                self.is_direct_open_for_opponent = is_direct_open;
                if let (Some(current), Some((match_number, progress))) =
                    (&mut self.current_match, progress)
                    && current.match_number == match_number
                {
                    current.remote_progress = current.remote_progress.max(progress);
                }
                self.lag_simulator.push((path, Packet::Echo { sent_at_ms }), now);
            }
            Packet::Echo { sent_at_ms } => {
                path_state.record_echo(Duration::from_millis(sent_at_ms), now)?
            }
            Packet::Game { match_number, body } => {
                self.exchange_of(match_number)?.receive(body, now)?
            }
            Packet::Inputs { match_number, inputs } => {
                self.exchange_of(match_number)?.receive_inputs(inputs)?
            }
        }
        Ok(())
    }

    fn exchange_of(&mut self, match_number: u32) -> Result<&mut Exchange, DropReason> {
        let current =
            self.current_match.as_mut().filter(|current| current.match_number == match_number);
        current.map(|current| &mut current.exchange).ok_or(DropReason::Stale)
    }

    fn count_drop(&mut self, reason: DropReason) {
        let count = match reason {
            DropReason::Damaged => &mut self.dropped.damaged,
            DropReason::Stale => &mut self.dropped.stale,
            DropReason::Oversized => &mut self.dropped.oversized,
            DropReason::Flooding => &mut self.dropped.flooding,
        };
        *count = count.saturating_add(1);
    }

    fn send_probe(&mut self) {
        let absent = self.silence() > ABSENT_AFTER;
        self.next_probe_at = self.now + if absent { ABSENT_PROBE_INTERVAL } else { PROBE_INTERVAL };
        self.send_by_working_paths(&Packet::Probe {
            sent_at_ms: self.now.as_millis() as u64,
            is_direct_open: self.path_states[Path::Direct as usize].is_open(),
            progress: self
                .current_match
                .as_ref()
                .map(|current| (current.match_number, current.local_progress)),
        });
    }

    /// Sends on both paths while the direct one is in doubt. Duplicates are ignored, so this costs
    /// only bandwidth.
    fn send_by_working_paths(&mut self, packet: &Packet) {
        for path in Path::BOTH {
            let needed = match path {
                Path::Direct => self.is_direct_open_for_opponent,
                Path::Relay => !self.echoed_within(Path::Direct, RELAY_FALLBACK_AFTER),
            };
            if needed && self.path_states[path as usize].is_open() {
                self.lag_simulator.push((path, packet.clone()), self.now);
            }
        }
    }

    fn echoed_within(&self, path: Path, within: Duration) -> bool {
        self.path_states[path as usize].last_echo_at.is_some_and(|at| self.now < at + within)
    }
}
