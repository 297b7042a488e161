//! Checks each message before GGRS sees it, because GGRS trusts its peer. It panics on a truncated
//! run-length payload, a frame far in the future or a false disconnection, and it allocates as much
//! memory as a run claims to need.

pub use clash_shared::room::ROLLBACK_TICKS;
use std::{collections::VecDeque, ops::RangeInclusive, time::Duration};

use clash_shared::{input::Input, room::MAX_DELAY_TICKS};

use crate::{DropReason, Inputs, Message, MessageBody};

/// How many frames each of GGRS's queues holds. GGRS itself never checks for overflow.
const QUEUE_FRAMES: usize = 128;
const _: () = assert!(2 * ROLLBACK_TICKS + 2 * (MAX_DELAY_TICKS as usize) < QUEUE_FRAMES - 8);

const INPUT_BYTES: usize = size_of::<Input>();
/// GGRS writes a two-byte length before each input.
const RECORD_BYTES: usize = 2 + INPUT_BYTES;
/// GGRS computes the ping from a quality reply, and a later reply would make that overflow.
const QUALITY_REPLY_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Validator {
    delay_ticks: i32,
    /// The last frame that we have sent an input for. The next field is the same for the opponent.
    last_sent_frame: i32,
    last_received_frame: i32,
    /// The clock readings in our recent quality reports, and when each was sent.
    recent_reports: VecDeque<(u128, Duration)>,
}

impl Validator {
    pub fn new(delay_ticks: u8) -> Self {
        let delay_ticks = delay_ticks.min(MAX_DELAY_TICKS).into();
        Self {
            delay_ticks,
            last_sent_frame: delay_ticks - 1,
            last_received_frame: delay_ticks - 1,
            recent_reports: VecDeque::new(),
        }
    }

    pub fn record_sent(&mut self, message: &Message, now: Duration) {
        match &message.body {
            MessageBody::Inputs(inputs) => {
                self.last_sent_frame = last_frame(inputs).unwrap_or(self.last_sent_frame)
            }
            MessageBody::QualityReport { clock_ms, .. } => {
                self.recent_reports.retain(|&(_, at)| now < at + QUALITY_REPLY_TIMEOUT);
                self.recent_reports.push_back((*clock_ms, now));
            }
            _ => {}
        }
    }

    pub(crate) fn check(&mut self, message: &Message, now: Duration) -> Result<(), DropReason> {
        let is_valid = match &message.body {
            MessageBody::SyncRequest(_) | MessageBody::SyncReply(_) | MessageBody::KeepAlive => {
                true
            }
            MessageBody::QualityReport { .. } => true,
            MessageBody::Inputs(inputs) => self.accept_inputs(inputs).is_some(),
            MessageBody::Ack(frame) => (-1..=self.last_sent_frame).contains(frame),
            MessageBody::Checksum { frame, .. } => {
                self.possible_frames(self.last_sent_frame).contains(frame)
            }
            MessageBody::QualityReply { clock_ms } => {
                let is_answered =
                    |&(reported, at): &_| reported == *clock_ms && now < at + QUALITY_REPLY_TIMEOUT;
                return self
                    .recent_reports
                    .iter()
                    .any(is_answered)
                    .then_some(())
                    .ok_or(DropReason::Stale);
            }
        };
        is_valid.then_some(()).ok_or(DropReason::Damaged)
    }

    /// The frames that the opponent can have an input for, if they have our inputs up to `known`.
    /// They must stall one rollback window past that frame. Enforcing this range bounds GGRS's
    /// queues in both directions.
    fn possible_frames(&self, known: i32) -> RangeInclusive<i32> {
        -1..=known + ROLLBACK_TICKS as i32 + self.delay_ticks + 1
    }

    fn accept_inputs(&mut self, inputs: &Inputs) -> Option<()> {
        let last = last_frame(inputs)?;
        let is_valid = !inputs.disconnect_requested
            && inputs.players.len() == 2
            && inputs.players.iter().all(|player| !player.disconnected)
            && (-1..=self.last_sent_frame).contains(&inputs.ack_frame)
            && (self.delay_ticks..=self.last_received_frame + 1).contains(&inputs.first_frame)
            && self.possible_frames(inputs.ack_frame).contains(&last);
        is_valid.then(|| self.last_received_frame = self.last_received_frame.max(last))
    }
}

/// The frame of the last input in the payload, or `None` unless it is one or more whole inputs.
fn last_frame(inputs: &Inputs) -> Option<i32> {
    let bytes = decode_run_lengths(&inputs.bytes, QUEUE_FRAMES * RECORD_BYTES)?;
    let (records, rest) = bytes.as_chunks::<RECORD_BYTES>();
    let whole = records.iter().all(|record| record.starts_with(&[INPUT_BYTES as u8, 0]));
    let last = inputs.first_frame.checked_add(records.len().checked_sub(1)? as i32)?;
    (whole && rest.is_empty()).then_some(last)
}

/// Decodes GGRS's run-length encoding, and fails if the result is longer than `limit` bytes.
///
/// Each chunk starts with a varint header. An odd header means a run of one byte: 0xff if bit 1 is
/// set, and otherwise zero. An even header is followed by literal bytes.
fn decode_run_lengths(mut encoded: &[u8], limit: usize) -> Option<Vec<u8>> {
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

/// Reads seven bits from each byte, low bits first. It accepts at most two bytes, which are enough
/// for any length within the limit.
fn take_varint(encoded: &mut &[u8]) -> Option<usize> {
    let low = usize::from(*encoded.split_off_first()?);
    if low < 0x80 {
        return Some(low);
    }
    let high = usize::from(*encoded.split_off_first()?);
    (high < 0x80).then_some(low & 0x7f | high << 7)
}
