//! The bytes of a replay. Nothing here may change for a version that has been released.

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize};

use super::{BadReplay, Checkpoint, Replay, ReplayMetadata, packing};
use crate::{
    fight::{Outcome, RULES_VERSION, Run, Setup},
    roster::Fighter,
};

pub const FORMAT_VERSION: u8 = 1;
/// More than the most input that a log can hold.
pub const MAX_BYTES: usize = 512 * 1024;
const MAGIC: &[u8; 4] = b"CLSH";
const HASH_BYTES: usize = 4;
/// The magic, the format's version, and the length of the whole.
const HEADER_BYTES: usize = 9;

/// In postcard's encoding, which has the fields in this order and no names.
#[derive(Serialize, Deserialize)]
struct Payload {
    rules_version: u16,
    fighters: [u8; 2],
    seed: u32,
    rounds_to_win: u8,
    round_seconds: Option<u16>,
    training: bool,
    start_x: [i32; 2],
    start_hp: [i32; 2],
    start_mana: [i32; 2],
    metadata: ReplayMetadata,
    result: u8,
    inputs: [Vec<u8>; 2],
    checkpoints: Vec<Checkpoint>,
    run: Option<Run>,
}

fn hash(bytes: &[u8]) -> [u8; HASH_BYTES] {
    (xxhash_rust::xxh64::xxh64(bytes, 0) as u32).to_le_bytes()
}

impl Replay {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Setup {
            fighters,
            seed,
            rounds_to_win,
            round_seconds,
            training,
            start_x,
            start_hp,
            start_mana,
            run,
        } = self.setup;
        let payload = Payload {
            rules_version: self.rules_version(),
            fighters: fighters.map(|fighter| fighter as u8),
            seed,
            rounds_to_win,
            round_seconds,
            training,
            start_x,
            start_hp,
            start_mana,
            metadata: self.metadata.clone(),
            result: self.result.map_or(0, |outcome| outcome as u8),
            inputs: packing::pack(&self.inputs),
            checkpoints: self.checkpoints.clone(),
            run,
        };
        Self::wrap_payload(&postcard::to_allocvec(&payload).expect("a body is plain data"))
    }

    /// Puts the header before a body, and the hash after it.
    pub fn wrap_payload(payload: &[u8]) -> Vec<u8> {
        let length = (HEADER_BYTES + payload.len() + HASH_BYTES) as u32;
        let mut bytes = [MAGIC, &[FORMAT_VERSION][..], &length.to_le_bytes(), payload].concat();
        bytes.extend(hash(&bytes));
        bytes
    }

    /// Reads it without playing it, which [`Self::play`] does.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadReplay> {
        let payload = unwrap_payload(bytes)?;
        // The rules' version comes first, because later rules may need more fields after it.
        if postcard::from_bytes::<u16>(payload).is_ok_and(|version| version > RULES_VERSION) {
            return Err(BadReplay::Newer);
        }
        let (payload, rest) = postcard::take_from_bytes(payload).map_err(|_| BadReplay::Altered)?;
        Self::from_payload(payload).filter(|_| rest.is_empty()).ok_or(BadReplay::Altered)
    }

    fn from_payload(payload: Payload) -> Option<Self> {
        let Payload {
            seed,
            rounds_to_win,
            round_seconds,
            training,
            start_x,
            start_hp,
            start_mana,
            ..
        } = payload;
        let fighters = [
            Fighter::from_integer(payload.fighters[0])?,
            Fighter::from_integer(payload.fighters[1])?,
        ];
        let are_heroes =
            payload.run.is_none() || fighters.iter().all(|fighter| fighter.enemy().is_none());
        (payload.rules_version == RULES_VERSION && are_heroes).then_some(Self {
            setup: Setup {
                fighters,
                seed,
                rounds_to_win,
                round_seconds,
                training,
                start_x,
                start_hp,
                start_mana,
                run: payload.run,
            },
            metadata: payload.metadata,
            inputs: packing::unpack(&payload.inputs)?,
            result: Outcome::from_integer(payload.result),
            checkpoints: payload.checkpoints,
        })
    }
}

fn unwrap_payload(bytes: &[u8]) -> Result<&[u8], BadReplay> {
    if bytes.len() > MAX_BYTES {
        return Err(BadReplay::TooLarge);
    }
    if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(BadReplay::NotAReplay);
    }
    let (&[.., version, a, b, c, d], _) =
        bytes.split_first_chunk::<HEADER_BYTES>().ok_or(BadReplay::Truncated)?;
    if version > FORMAT_VERSION {
        return Err(BadReplay::Newer);
    }
    if bytes.len() < u32::from_le_bytes([a, b, c, d]) as usize {
        return Err(BadReplay::Truncated);
    }
    let sealed = bytes.split_last_chunk().filter(|&(content, stored)| hash(content) == *stored);
    sealed.and_then(|(content, _)| content.get(HEADER_BYTES..)).ok_or(BadReplay::Altered)
}
