//! Checks a message before GGRS sees it. GGRS trusts its peer: given a short run-length payload, a
//! frame far ahead or a false disconnection it panics, and given a long run it allocates all of it.

pub use clash_shared::room::ROLLBACK_TICKS;
use std::{collections::VecDeque, ops::RangeInclusive, time::Duration};

use clash_shared::{input::Input, room::MAX_DELAY_TICKS};

use crate::{Body, Fault, Inputs, Message};

/// The frames that each of GGRS's queues holds. Nothing in it checks.
const QUEUE_FRAMES: usize = 128;
const _: () = assert!(2 * ROLLBACK_TICKS + 2 * (MAX_DELAY_TICKS as usize) < QUEUE_FRAMES - 8);

const INPUT_BYTES: usize = size_of::<Input>();
/// GGRS puts its length before each input.
const RECORD_BYTES: usize = 2 + INPUT_BYTES;
/// A later answer would tell GGRS of a ping that it overflows on.
const ANSWER_LIMIT: Duration = Duration::from_secs(2);

pub struct Guard {
    delay_ticks: i32,
    /// The last frames that each side has given an input for.
    sent: i32,
    received: i32,
    /// The clock readings in our recent quality reports, and when each was sent.
    asked: VecDeque<(u128, Duration)>,
}

impl Guard {
    pub fn new(delay_ticks: u8) -> Self {
        let delay_ticks = delay_ticks.min(MAX_DELAY_TICKS).into();
        Self {
            delay_ticks,
            sent: delay_ticks - 1,
            received: delay_ticks - 1,
            asked: VecDeque::new(),
        }
    }

    pub fn note_sent(&mut self, message: &Message, now: Duration) {
        match &message.body {
            Body::Inputs(inputs) => self.sent = last_frame(inputs).unwrap_or(self.sent),
            Body::QualityReport { clock_ms, .. } => {
                self.asked.retain(|&(_, at)| now < at + ANSWER_LIMIT);
                self.asked.push_back((*clock_ms, now));
            }
            _ => {}
        }
    }

    pub(crate) fn check(&mut self, message: &Message, now: Duration) -> Result<(), Fault> {
        let sound = match &message.body {
            Body::SyncRequest(_) | Body::SyncReply(_) | Body::KeepAlive => true,
            Body::QualityReport { .. } => true,
            Body::Inputs(inputs) => self.take_inputs(inputs).is_some(),
            Body::Ack(frame) => (-1..=self.sent).contains(frame),
            Body::Checksum { frame, .. } => self.reachable(self.sent).contains(frame),
            Body::QualityReply { clock_ms } => {
                let answers = |&(asked, at): &_| asked == *clock_ms && now < at + ANSWER_LIMIT;
                return self.asked.iter().any(answers).then_some(()).ok_or(Fault::Stale);
            }
        };
        sound.then_some(()).ok_or(Fault::Damaged)
    }

    /// The frames that an opponent with our inputs up to `known` can have an input for: they stall
    /// a window past it. Holding them to it bounds GGRS's queues in both directions.
    fn reachable(&self, known: i32) -> RangeInclusive<i32> {
        -1..=known + ROLLBACK_TICKS as i32 + self.delay_ticks + 1
    }

    fn take_inputs(&mut self, inputs: &Inputs) -> Option<()> {
        let last = last_frame(inputs)?;
        let sound = !inputs.disconnect_requested
            && inputs.players.len() == 2
            && inputs.players.iter().all(|player| !player.disconnected)
            && (-1..=self.sent).contains(&inputs.ack_frame)
            && (self.delay_ticks..=self.received + 1).contains(&inputs.first_frame)
            && self.reachable(inputs.ack_frame).contains(&last);
        sound.then(|| self.received = self.received.max(last))
    }
}

/// `None` unless the payload is one or more whole inputs.
fn last_frame(inputs: &Inputs) -> Option<i32> {
    let bytes = expand(&inputs.bytes, QUEUE_FRAMES * RECORD_BYTES)?;
    let (records, rest) = bytes.as_chunks::<RECORD_BYTES>();
    let whole = records.iter().all(|record| record.starts_with(&[INPUT_BYTES as u8, 0]));
    let last = inputs.first_frame.checked_add(records.len().checked_sub(1)? as i32)?;
    (whole && rest.is_empty()).then_some(last)
}

/// Undoes GGRS's run-length encoding, up to `limit` bytes. Each piece opens with a number: odd for
/// a run of one byte, all ones or all zeros by the next bit, and even for bytes given as they are.
fn expand(mut encoded: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while !encoded.is_empty() {
        let header = take_varint(&mut encoded)?;
        if header & 1 == 1 {
            bytes.resize(bytes.len() + (header >> 2), if header & 2 == 0 { 0 } else { u8::MAX });
        } else {
            bytes.extend(encoded.split_off(..header >> 1)?);
        }
        if bytes.len() > limit {
            return None;
        }
    }
    Some(bytes)
}

/// Seven bits to a byte, low first. Two bytes hold any length within the limit.
fn take_varint(encoded: &mut &[u8]) -> Option<usize> {
    let low = usize::from(*encoded.split_off_first()?);
    if low < 0x80 {
        return Some(low);
    }
    let high = usize::from(*encoded.split_off_first()?);
    (high < 0x80).then_some(low & 0x7f | high << 7)
}
