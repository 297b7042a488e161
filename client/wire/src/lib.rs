//! What passes between two players: GGRS's messages, by whichever of two paths is working.
//!
//! There is no socket or clock here. Each frame the owner says what time it is and what has
//! arrived, and takes what is to be sent.

mod guard;
mod message;
mod packet;
mod path;
mod weather;

use std::time::Duration;

use serde::Serialize;

pub use guard::ROLLBACK_TICKS;
pub use message::{Body, Inputs, Message, Standing};
pub use packet::{Packet, Progress};
pub use path::Path;
pub use weather::Weather;

use guard::Guard;
use packet::Batch;
use path::Lane;
use weather::Sky;

/// The relay is used too while the direct path has gone this long without an answer.
const UNANSWERED_LIMIT: Duration = Duration::from_millis(250);
/// A path is reported as the one in use until it has been quiet this long.
const REPORTED_FOR: Duration = Duration::from_secs(1);
const PROBE_EVERY: Duration = Duration::from_millis(50);
/// To somebody whose tab has been hidden for a while, and whose queues are not being read.
const PROBE_ABSENT_EVERY: Duration = Duration::from_secs(1);
const ABSENT_AFTER: Duration = Duration::from_secs(15);

/// Packets that never reached GGRS, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Dropped {
    pub damaged: u32,
    /// From another match, or an answer to something long past.
    pub stale: u32,
    pub oversized: u32,
    pub flooding: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Damaged,
    Stale,
    Oversized,
    Flooding,
}

/// One lasts as long as a player is in a room.
pub struct Wire {
    now: Duration,
    /// By [`Path`].
    lanes: [Lane; 2],
    reported_path: Path,
    next_probe_at: Duration,
    sky: Sky<(Path, Packet)>,
    batch: Batch,
    bout: Option<Bout>,
    dropped: Dropped,
}

/// The match whose packets are wanted.
struct Bout {
    number: u32,
    guard: Guard,
    inbox: Vec<ggrs::Message>,
    ours: Progress,
    theirs: Progress,
}

impl Wire {
    pub fn new(weather: Weather, seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            lanes: Default::default(),
            reported_path: Path::Relay,
            next_probe_at: Duration::ZERO,
            sky: Sky::new(weather, seed),
            batch: Batch::default(),
            bout: None,
            dropped: Dropped::default(),
        }
    }

    /// Call it first in each frame. `now` is measured from any fixed moment.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Says whether a path leads to an opponent. Closing it forgets what was measured on it.
    pub fn set_open(&mut self, path: Path, open: bool) {
        self.lanes[path as usize].set_open(open, self.now);
    }

    pub fn begin_match(&mut self, number: u32, delay_ticks: u8) {
        let (ours, theirs) = Default::default();
        let guard = Guard::new(delay_ticks);
        self.bout = Some(Bout { number, guard, inbox: Vec::new(), ours, theirs });
    }

    pub fn end_match(&mut self) {
        self.bout = None;
    }

    /// Tells the opponent how far this side has got, at once and then with every probe.
    pub fn announce(&mut self, progress: Progress) {
        if let Some(bout) = self.bout.as_mut().filter(|bout| bout.ours != progress) {
            bout.ours = progress;
            self.next_probe_at = self.now;
        }
    }

    pub fn opponents_progress(&self) -> Progress {
        self.bout.as_ref().map_or(Progress::Connecting, |bout| bout.theirs)
    }

    /// Takes a data channel's message, or one of the relay's frames.
    pub fn receive(&mut self, path: Path, bytes: &[u8]) {
        let packets = match path {
            Path::Direct => Ok(vec![bytes]),
            Path::Relay => Batch::split(bytes),
        };
        match packets {
            Ok(packets) => {
                for packet in packets {
                    self.admit(path, packet).unwrap_or_else(|fault| self.count(fault));
                }
            }
            Err(fault) => self.count(fault),
        }
    }

    /// The opponent's messages that are safe to give GGRS.
    pub fn take_messages(&mut self) -> Vec<ggrs::Message> {
        self.bout.as_mut().map(|bout| std::mem::take(&mut bout.inbox)).unwrap_or_default()
    }

    pub fn send(&mut self, message: &ggrs::Message) {
        if let Some(bout) = &mut self.bout {
            let message = Message::from(message);
            bout.guard.note_sent(&message, self.now);
            let packet = Packet::Game { number: bout.number, message };
            self.send_by_working_paths(&packet);
        }
    }

    /// Call it last in each frame, and put what it gives on the paths.
    pub fn flush(&mut self) -> Vec<(Path, Vec<u8>)> {
        if self.now >= self.next_probe_at {
            self.probe();
        }
        if let Some(path) = Path::BOTH.into_iter().find(|&path| self.answered(path, REPORTED_FOR)) {
            self.reported_path = path;
        }
        let mut leaving = Vec::new();
        while let Some((path, packet)) = self.sky.pop_due(self.now) {
            match path {
                Path::Direct => leaving.push((path, packet.encode())),
                Path::Relay => self.batch.add(packet),
            }
        }
        leaving.extend(self.batch.take_due(self.now).map(|frame| (Path::Relay, frame)));
        leaving
    }

    /// The path that the game's packets last got through by.
    pub fn path(&self) -> Path {
        self.reported_path
    }

    /// The round trip on that path.
    pub fn ping(&self) -> Option<Duration> {
        self.lanes[self.reported_path as usize].ping()
    }

    /// How long it is since anything sound came from the opponent.
    pub fn silence(&self) -> Duration {
        self.now.saturating_sub(self.lanes[0].heard_at.max(self.lanes[1].heard_at))
    }

    pub fn dropped(&self) -> Dropped {
        self.dropped
    }

    fn admit(&mut self, path: Path, bytes: &[u8]) -> Result<(), Fault> {
        let (now, lane) = (self.now, &mut self.lanes[path as usize]);
        lane.spend_allowance(now)?;
        let packet = Packet::decode(bytes)?;
        lane.heard_at = now;
        match packet {
            Packet::Probe { sent_at_ms, progress } => {
                if let (Some(bout), Some((number, progress))) = (&mut self.bout, progress)
                    && bout.number == number
                {
                    bout.theirs = bout.theirs.max(progress);
                }
                self.sky.push((path, Packet::Echo { sent_at_ms }), now);
            }
            Packet::Echo { sent_at_ms } => {
                lane.note_echo(Duration::from_millis(sent_at_ms), now)?
            }
            Packet::Game { number, message } => {
                let bout = self.bout.as_mut().filter(|bout| bout.number == number);
                let bout = bout.ok_or(Fault::Stale)?;
                bout.guard.check(&message, now)?;
                bout.inbox.push(message.to_ggrs().ok_or(Fault::Damaged)?);
            }
        }
        Ok(())
    }

    fn count(&mut self, fault: Fault) {
        let count = match fault {
            Fault::Damaged => &mut self.dropped.damaged,
            Fault::Stale => &mut self.dropped.stale,
            Fault::Oversized => &mut self.dropped.oversized,
            Fault::Flooding => &mut self.dropped.flooding,
        };
        *count = count.saturating_add(1);
    }

    fn probe(&mut self) {
        let absent = self.silence() > ABSENT_AFTER;
        self.next_probe_at = self.now + if absent { PROBE_ABSENT_EVERY } else { PROBE_EVERY };
        self.send_by_working_paths(&Packet::Probe {
            sent_at_ms: self.now.as_millis() as u64,
            progress: self.bout.as_ref().map(|bout| (bout.number, bout.ours)),
        });
    }

    /// GGRS ignores duplicates, so doubt about the direct path costs only bandwidth.
    fn send_by_working_paths(&mut self, packet: &Packet) {
        for path in Path::BOTH {
            let needed = path == Path::Direct || !self.answered(Path::Direct, UNANSWERED_LIMIT);
            if needed && self.lanes[path as usize].is_open() {
                self.sky.push((path, packet.clone()), self.now);
            }
        }
    }

    fn answered(&self, path: Path, within: Duration) -> bool {
        self.lanes[path as usize].answered_at.is_some_and(|at| self.now < at + within)
    }
}
