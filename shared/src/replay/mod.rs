//! A fight kept as its setup and inputs. `docs/replays.md` gives the format.

mod format;
mod packing;
mod playback;

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

pub use format::{FORMAT_VERSION, MAX_BYTES};
pub use playback::Playback;

use crate::{
    fight::{Body, Fight, Outcome, Setup},
    input_log::InputLog,
    link,
    room::Name,
    ruleset::{RulesId, Ruleset},
    timeline::Timeline,
    unicode,
    units::{TICKS_PER_SECOND, px},
};

const CHECKPOINT_EVERY_TICKS: u32 = 10 * TICKS_PER_SECOND as u32;
/// What comes before the replay in a link. A fragment is never sent to the server.
const LINK_MARK: &str = "#replay=";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub setup: Setup,
    pub metadata: ReplayMetadata,
    pub inputs: InputLog,
    /// `None` if it stops short of a result.
    pub result: Option<Outcome>,
    checkpoints: Vec<Checkpoint>,
    /// It is written in the format that it was read in, so that a stored replay or a link never changes.
    format_version: u8,
}

/// What a list says about a replay. The rules never read it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayMetadata {
    pub names: [Name; 2],
    pub online: bool,
    /// Seconds since 1970, in UTC.
    pub played_at: u64,
}

/// Each player's health, and position in whole pixels. Unlike a checksum, these mean the same to a later
/// version whose state is laid out differently.
type Checkpoint = [(i32, i32, i32); 2];

/// Each reads as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadReplay {
    #[error("This is not a Clash Circuit replay.")]
    NotAReplay,
    #[error("This is larger than any replay, which is at most {} KiB.", MAX_BYTES / 1024)]
    TooLarge,
    #[error("This replay is too long: the limit is an hour, or 32,768 changes of input.")]
    TooLong,
    #[error("This replay is cut short: part of it is missing.")]
    Truncated,
    #[error("This replay has been altered or damaged.")]
    Altered,
    #[error("This replay is from a newer version of the game. Update to play it.")]
    Newer,
    #[error("This replay was made with altered rules, which this game does not have: {0}.")]
    OtherRules(RulesId),
    #[error("This replay does not play out as it was recorded, by tick {0}.")]
    Diverges(u32),
}

impl Replay {
    pub fn new(setup: Setup, metadata: ReplayMetadata, inputs: InputLog) -> Self {
        let mut fight = Fight::new(&setup);
        Self::checkpointed(setup, metadata, inputs, |replay, tick| {
            while fight.tick() < tick {
                fight
                    .step(&replay.setup.rules, replay.inputs.get(fight.tick()).unwrap_or_default());
            }
            fight
        })
    }

    /// The first `ticks` of a fight that has just been played, which need not be played again. `None` if its
    /// start has been forgotten.
    pub fn of_timeline(
        setup: Setup,
        metadata: ReplayMetadata,
        timeline: &Timeline,
        ticks: u32,
    ) -> Option<Self> {
        let state_at = |_: &Self, tick| timeline.seek(tick, 0, |_| {});
        Some(Self::checkpointed(setup, metadata, timeline.log(ticks)?, state_at))
    }

    /// `state_at` is asked for later and later ticks.
    fn checkpointed(
        setup: Setup,
        metadata: ReplayMetadata,
        inputs: InputLog,
        mut state_at: impl FnMut(&Self, u32) -> Fight,
    ) -> Self {
        let has_pack = setup.fighters.iter().any(|&fighter| setup.rules[fighter].id.is_pack());
        let format_version = if has_pack { FORMAT_VERSION } else { 2 };
        let mut replay =
            Self { setup, metadata, inputs, result: None, checkpoints: Vec::new(), format_version };
        let last = replay.inputs.ticks();
        for number in 1..=last.div_ceil(CHECKPOINT_EVERY_TICKS) {
            let fight = state_at(&replay, last.min(number * CHECKPOINT_EVERY_TICKS));
            replay.checkpoints.extend(replay.checkpoint(&fight));
            replay.result = fight.result();
        }
        replay
    }

    pub fn format_version(&self) -> u8 {
        self.format_version
    }

    /// Plays it through, checking it on the way. Gives the whole of it, and its last state.
    pub fn play(&self) -> Result<(Timeline, Fight), BadReplay> {
        let mut playback = Playback::of(self);
        playback.advance(self, u32::MAX, |_| {}).expect("a replay is at most an hour long")?;
        Ok((playback.timeline, playback.fight))
    }

    fn checkpoint(&self, fight: &Fight) -> Option<Checkpoint> {
        let is_due = fight.tick().is_multiple_of(CHECKPOINT_EVERY_TICKS)
            || fight.tick() == self.inputs.ticks();
        let read = |body: &Body| (body.hp, body.position.x / px(1), body.position.y / px(1));
        is_due.then(|| [0, 1].map(|index| fight.bodies().get(index).map_or((0, 0, 0), read)))
    }

    /// Its bytes as letters that are safe in a link.
    pub fn to_text(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.to_bytes())
    }

    pub fn from_text(text: &str) -> Result<Self, BadReplay> {
        Self::from_bytes(&decode(text)?)
    }

    /// `page` is where the game is served.
    pub fn to_link(&self, page: &str) -> String {
        format!("{page}{LINK_MARK}{}", self.to_text())
    }

    /// `None` if the link holds none.
    pub fn from_link(link: &str) -> Option<Result<Self, BadReplay>> {
        read_link(link, None)
    }

    /// The number in `&name=12`, among what may follow the replay in a link.
    pub fn number_in_link(link: &str, name: &str) -> Option<u32> {
        let mut pairs = link.split_once(LINK_MARK)?.1.split('&').skip(1);
        let value = pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        value.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    }

    /// Reads a file that holds a replay, or a link to one. The replay may name `extra_rules` as well
    /// as those that are built in.
    pub fn from_file(bytes: &[u8], extra_rules: Option<&Arc<Ruleset>>) -> Result<Self, BadReplay> {
        format::read(bytes, extra_rules).or_else(|refusal| {
            let link = unicode::decode(bytes).ok();
            link.and_then(|link| read_link(&link, extra_rules)).ok_or(refusal)?
        })
    }

    /// Reads it without playing it, which [`Self::play`] does.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadReplay> {
        format::read(bytes, None)
    }
}

fn read_link(link: &str, extra_rules: Option<&Arc<Ruleset>>) -> Option<Result<Replay, BadReplay>> {
    link::read(link, LINK_MARK, |text| format::read(&decode(text)?, extra_rules))
}

fn decode(text: &str) -> Result<Vec<u8>, BadReplay> {
    if text.len() > MAX_BYTES / 3 * 4 + 4 {
        return Err(BadReplay::TooLarge);
    }
    // A link that a chat program cut short may end inside a group of four letters.
    let whole_groups = text.get(..text.len() / 4 * 4).unwrap_or(text);
    let bytes = URL_SAFE_NO_PAD.decode(text).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
    bytes.map_err(|_| BadReplay::Altered)
}
