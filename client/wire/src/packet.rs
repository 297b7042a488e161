//! Encodes and decodes packets, and the batches that they travel in.

use std::time::Duration;

use clash_shared::referee::SeatChunk;
use serde::{Deserialize, Serialize};

use crate::{DropReason, MessageBody};

/// This is twice the largest packet that a game sends, and still fits in one datagram.
const MAX_PACKET_BYTES: usize = 1200;
const CHECKSUM_BYTES: usize = 4;
/// A batch of this many of the largest packets still fits the server's limit on a message's
/// size.
const MAX_BATCH_PACKETS: usize = 24;
const MAX_BATCH_BYTES: usize = 16 << 10;
/// Slightly shorter than a 60 Hz frame, so that at that frame rate a batch is due in every frame.
const BATCH_INTERVAL: Duration = Duration::from_millis(14);
/// Many packets are answers to the opponent's. This keeps them under the server's default limit of
/// 32 KiB a second, so that a flood cannot get the player who answers it disconnected.
const MAX_BYTES_PER_SECOND: u32 = 20 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// Asks for an echo on the same path, and carries the sender's match number and progress.
    Probe {
        sent_at_ms: u64,
        progress: Option<(u32, Progress)>,
        is_direct_open: bool,
    },
    Echo {
        sent_at_ms: u64,
    },
    Game {
        match_number: u32,
        body: MessageBody,
    },
    Inputs {
        match_number: u32,
        inputs: SignedInputs,
    },
}

/// The sender's inputs that have not been acknowledged, with the rest of a receipt for all of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedInputs {
    pub chunk: SeatChunk,
    pub heard_ticks: u32,
    pub signature: Vec<u8>,
}

/// How far a player has got in a match. It only advances, in the order of the variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Connecting,
    Synchronised,
    /// Holds the checksum of the tick that decided the match.
    Decided(u64),
}

/// `None` unless `bytes` are one whole value, with nothing after it.
fn read_whole<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

/// A message with a flipped bit may still be a valid message. The checksum catches such damage.
fn checksum_of(contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxhash_rust::xxh64::xxh64(contents, 0) as u32).to_le_bytes()
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = postcard::to_allocvec(self).expect("a packet is plain data");
        bytes.extend(checksum_of(&bytes));
        bytes
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, DropReason> {
        if bytes.len() > MAX_PACKET_BYTES {
            return Err(DropReason::Oversized);
        }
        let verified = bytes
            .split_last_chunk()
            .filter(|(contents, checksum)| checksum_of(contents) == **checksum);
        verified.and_then(|(contents, _)| read_whole(contents)).ok_or(DropReason::Damaged)
    }

    /// Inputs and acknowledgements are cumulative, so a newer one makes an older one unnecessary.
    fn supersedes(&self, older: &Self) -> bool {
        match (self, older) {
            (
                Self::Inputs { match_number, inputs },
                Self::Inputs { match_number: number, inputs: older },
            ) => match_number != number || inputs.chunk.end() >= older.chunk.end(),
            _ => false,
        }
    }
}

/// The packets waiting to go by one path. A game makes about 250 packets a second, and batching cuts
/// that to a quarter.
///
/// That spares the server, and WebRTC needs it: even an unreliable data channel takes a round trip
/// to give up on each lost message. If messages are lost faster than that, its list of gaps grows
/// until the channel stalls.
#[derive(Default)]
pub(crate) struct Batch {
    packets: Vec<Packet>,
    next_at: Duration,
}

impl Batch {
    pub fn add(&mut self, packet: Packet) {
        self.packets.retain(|older| !packet.supersedes(older));
        if self.packets.len() == MAX_BATCH_PACKETS {
            self.packets.remove(0);
        }
        self.packets.push(packet);
    }

    pub fn take_due(&mut self, now: Duration) -> Option<Vec<u8>> {
        if self.packets.is_empty() || now < self.next_at {
            return None;
        }
        let packets: Vec<_> = self.packets.drain(..).map(|packet| packet.encode()).collect();
        let frame =
            postcard::to_allocvec(&packets).ok().filter(|frame| frame.len() <= MAX_BATCH_BYTES)?;
        self.next_at = now
            + BATCH_INTERVAL
                .max(Duration::from_secs(1) * frame.len() as u32 / MAX_BYTES_PER_SECOND);
        Some(frame)
    }

    pub fn split(frame: &[u8]) -> Result<Vec<&[u8]>, DropReason> {
        if frame.len() > MAX_BATCH_BYTES {
            return Err(DropReason::Oversized);
        }
        read_whole::<Vec<_>>(frame)
            .filter(|packets| (1..=MAX_BATCH_PACKETS).contains(&packets.len()))
            .ok_or(DropReason::Damaged)
    }
}
