//! Encodes and decodes packets. The data channel carries them one at a time, and the relay carries
//! them in batches.

use std::time::Duration;

use bincode::Options;
use serde::{Deserialize, Serialize};

use crate::{DropReason, Message, MessageBody};

/// This is twice the largest packet that GGRS sends, and still fits in one datagram.
const MAX_PACKET_BYTES: usize = 1200;
const CHECKSUM_BYTES: usize = 4;
/// A batch of this many of GGRS's largest packets still fits the server's limit on a message's
/// size.
const MAX_BATCH_PACKETS: usize = 24;
const MAX_BATCH_BYTES: usize = 16 << 10;
/// Slightly shorter than a 60 Hz frame, so that at that frame rate a batch is due in every frame.
const BATCH_INTERVAL: Duration = Duration::from_millis(14);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// Asks for an echo on the same path, and carries the sender's match number and progress.
    Probe {
        sent_at_ms: u64,
        progress: Option<(u32, Progress)>,
    },
    Echo {
        sent_at_ms: u64,
    },
    Game {
        match_number: u32,
        message: Message,
    },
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

fn encoding() -> impl Options {
    bincode::options().with_limit(MAX_BATCH_BYTES as u64)
}

/// An input with a flipped bit would still be a valid input, and would cause a desync. The checksum
/// catches such damage.
fn checksum_of(contents: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxhash_rust::xxh64::xxh64(contents, 0) as u32).to_le_bytes()
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = bincode::options().serialize(self).expect("a packet is plain data");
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
        verified
            .and_then(|(contents, _)| encoding().deserialize(contents).ok())
            .ok_or(DropReason::Damaged)
    }

    /// Inputs and acknowledgements are cumulative, so a newer one makes an older one unnecessary.
    fn supersedes(&self, older: &Self) -> bool {
        let (Self::Game { message: newer, .. }, Self::Game { message: older, .. }) = (self, older)
        else {
            return false;
        };
        match (&newer.body, &older.body) {
            (MessageBody::Inputs(_), MessageBody::Inputs(_)) => true,
            (MessageBody::Ack(newer), MessageBody::Ack(older)) => newer >= older,
            _ => false,
        }
    }
}

/// The packets waiting to go through the relay. GGRS sends about 250 messages a second, and
/// batching cuts that to a quarter for the server.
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
        self.next_at = now + BATCH_INTERVAL;
        encoding()
            .serialize(&self.packets.drain(..).map(|packet| packet.encode()).collect::<Vec<_>>())
            .ok()
    }

    pub fn split(frame: &[u8]) -> Result<Vec<&[u8]>, DropReason> {
        if frame.len() > MAX_BATCH_BYTES {
            return Err(DropReason::Oversized);
        }
        let packets = encoding().deserialize::<Vec<_>>(frame).ok();
        packets
            .filter(|packets| (1..=MAX_BATCH_PACKETS).contains(&packets.len()))
            .ok_or(DropReason::Damaged)
    }
}
