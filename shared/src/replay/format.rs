//! The bytes of a replay. Nothing here may change for a version that has been released.
//!
//! A payload is in postcard's encoding, which has fields in their order and no names. It starts with
//! the rules and the fighters, which each format writes in its own way, and goes on with a [`Recording`].

use std::sync::Arc;

use bytemuck::Contiguous;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{BadReplay, Checkpoint, Replay, ReplayMetadata, packing};
use crate::{
    fight::{Outcome, Run, Setup},
    ruleset::{Id, Pack, RulesId, Ruleset},
};

/// A replay with no pack in it is still written in format 2.
pub const FORMAT_VERSION: u8 = 3;
/// More than the most input that a log can hold.
pub const MAX_BYTES: usize = 512 * 1024;
const MAGIC: &[u8; 4] = b"CLSH";
const HASH_BYTES: usize = 4;
/// The magic, the format's version, and the length of the whole.
const HEADER_BYTES: usize = 9;

/// Format 1 numbered the fighters, in this order.
const FORMAT_1_FIGHTERS: [&str; 9] =
    ["knight", "ninja", "mage", "grunt", "dasher", "stick", "brute", "thrower", "machete"];

#[derive(Serialize, Deserialize)]
struct Recording {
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

impl Replay {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { setup, .. } = self;
        let recording = Recording {
            seed: setup.seed,
            rounds_to_win: setup.rounds_to_win,
            round_seconds: setup.round_seconds,
            training: setup.training,
            start_x: setup.start_x,
            start_hp: setup.start_hp,
            start_mana: setup.start_mana,
            metadata: self.metadata.clone(),
            result: self.result.map_or(0, |outcome| outcome as u8),
            inputs: packing::pack(&self.inputs),
            checkpoints: self.checkpoints.clone(),
            run: setup.run,
        };
        let RulesId { version, hash } = setup.rules.base_id;
        let ids = setup.fighters.map(|fighter| setup.rules[fighter].id);
        let payload = if self.format_version == 1 {
            let number =
                |id: Id| FORMAT_1_FIGHTERS.iter().take_while(|&&known| known != &*id).count() as u8;
            postcard::to_allocvec(&(version, ids.map(number), recording))
        } else if self.format_version == 2 {
            postcard::to_allocvec(&(version, hash.to_le_bytes(), ids, recording))
        } else {
            let used = setup.rules.packs.iter().filter(|pack| ids.contains(&pack.id()));
            let packs: Vec<_> = used.map(Pack::compressed).collect();
            postcard::to_allocvec(&(version, hash.to_le_bytes(), ids, packs, recording))
        };
        Self::wrap_payload(self.format_version, &payload.expect("a payload is plain data"))
    }

    /// Puts the header before a payload, and the hash after it.
    pub fn wrap_payload(format_version: u8, payload: &[u8]) -> Vec<u8> {
        let length = (HEADER_BYTES + payload.len() + HASH_BYTES) as u32;
        let mut bytes = [MAGIC, &[format_version][..], &length.to_le_bytes(), payload].concat();
        bytes.extend(hash(&bytes));
        bytes
    }
}

pub fn read(bytes: &[u8], extra_rules: Option<&Arc<Ruleset>>) -> Result<Replay, BadReplay> {
    let (format_version, mut payload) = unwrap_payload(bytes)?;
    let (rules, ids) = match format_version {
        1 => read_format_1_start(&mut payload)?,
        _ => read_format_2_start(&mut payload, extra_rules)?,
    };
    let rules =
        if format_version == 3 { read_packs(&mut payload, rules, &ids)? } else { rules.clone() };
    let [first, second] = ids.map(|id| rules.fighter(&id).ok_or(BadReplay::Altered));
    let (fighters, recording) = ([first?, second?], take::<Recording>(&mut payload)?);
    let has_enemy_as_hero =
        recording.run.is_some() && fighters.iter().any(|fighter| fighter.is_enemy());
    if has_enemy_as_hero || !payload.is_empty() {
        return Err(BadReplay::Altered);
    }
    Ok(Replay {
        setup: Setup {
            rules: rules.clone(),
            fighters: fighters.map(|fighter| fighter.index),
            seed: recording.seed,
            rounds_to_win: recording.rounds_to_win,
            round_seconds: recording.round_seconds,
            training: recording.training,
            start_x: recording.start_x,
            start_hp: recording.start_hp,
            start_mana: recording.start_mana,
            run: recording.run,
        },
        metadata: recording.metadata,
        inputs: packing::unpack(&recording.inputs)?,
        result: Outcome::from_integer(recording.result),
        checkpoints: recording.checkpoints,
        format_version,
    })
}

type Start<'r> = (&'r Arc<Ruleset>, [String; 2]);

/// Only rules 1 was ever written in format 1.
fn read_format_1_start(payload: &mut &[u8]) -> Result<Start<'static>, BadReplay> {
    match take::<u16>(payload)? {
        0 => return Err(BadReplay::Altered),
        1 => {}
        _ => return Err(BadReplay::Newer),
    }
    let id = |number: u8| FORMAT_1_FIGHTERS.get(usize::from(number)).map(|&id| id.into());
    Ok((Ruleset::classic(), take::<[u8; 2]>(payload)?.map(|number| id(number).unwrap_or_default())))
}

fn read_format_2_start<'r>(
    payload: &mut &[u8],
    extra_rules: Option<&'r Arc<Ruleset>>,
) -> Result<Start<'r>, BadReplay> {
    let id = RulesId { version: take(payload)?, hash: u64::from_le_bytes(take(payload)?) };
    match extra_rules.filter(|rules| rules.id == id).or_else(|| Ruleset::named(id).ok()) {
        Some(rules) => Ok((rules, take(payload)?)),
        None if Ruleset::built_in_versions().all(|known| known < id.version) => {
            Err(BadReplay::Newer)
        }
        None => Err(BadReplay::OtherRules(id)),
    }
}

/// A replay carries the pack of each of its player-made fighters, and no other.
fn read_packs(
    payload: &mut &[u8],
    base: &Arc<Ruleset>,
    ids: &[String; 2],
) -> Result<Arc<Ruleset>, BadReplay> {
    let stored: Vec<Vec<u8>> = take(payload)?;
    if !(1..=ids.len()).contains(&stored.len()) {
        return Err(BadReplay::Altered);
    }
    let read = |bytes: &Vec<u8>| {
        let is_used = |pack: &Pack| pack.fits(base) && ids.iter().any(|id| **id == *pack.id());
        Pack::from_compressed(bytes).ok().filter(is_used)
    };
    Ok(base
        .with_packs(stored.iter().map(read).collect::<Option<Vec<_>>>().ok_or(BadReplay::Altered)?))
}

fn take<T: DeserializeOwned>(payload: &mut &[u8]) -> Result<T, BadReplay> {
    let (value, rest) = postcard::take_from_bytes(payload).map_err(|_| BadReplay::Altered)?;
    *payload = rest;
    Ok(value)
}

fn hash(bytes: &[u8]) -> [u8; HASH_BYTES] {
    (xxhash_rust::xxh64::xxh64(bytes, 0) as u32).to_le_bytes()
}

/// Gives the format's version, and the payload.
fn unwrap_payload(bytes: &[u8]) -> Result<(u8, &[u8]), BadReplay> {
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
    let whole = bytes.split_last_chunk().filter(|&(content, stored)| hash(content) == *stored);
    let payload = whole.and_then(|(content, _)| content.get(HEADER_BYTES..));
    Ok((version, payload.filter(|_| version > 0).ok_or(BadReplay::Altered)?))
}
