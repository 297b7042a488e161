//! Packets as bytes, alone on the data channel and in batches through the relay.

use std::time::Duration;

use bincode::Options;
use serde::{Deserialize, Serialize};

use crate::{DropReason, Message, MessageBody};

/// Twice the largest that GGRS sends, and within one datagram.
const MAX_PACKET_BYTES: usize = 1200;
const CHECKSUM_BYTES: usize = 4;
/// With the largest packets, that still fits in a message that the server takes.
const MAX_BATCH_PACKETS: usize = 24;
const MAX_BATCH_BYTES: usize = 16 << 10;
/// A little under a 60 Hz frame, so that such a frame never just misses it.
const BATCH_INTERVAL: Duration = Duration::from_millis(14);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// Asks for an echo by the same path, and says how far the sender is with which match.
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

/// It only ever moves down this list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Connecting,
    Synchronised,
    /// With the checksum of the tick that decided it.
    Decided(u64),
}

fn encoding() -> impl Options {
    bincode::options().with_limit(MAX_BATCH_BYTES as u64)
}

/// A flipped bit in an input would still be an input, and a desync. This catches it.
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

    /// Inputs and acknowledgements are cumulative, so the newest of each says it all.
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

/// What is waiting to go through the relay. GGRS sends some 250 messages a second, and the server
/// sees a quarter as many.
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
