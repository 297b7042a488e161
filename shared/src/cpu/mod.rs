//! The computer opponent. In a duel it is the [network](crate::network), held back and bent by a [`Persona`].
//! `docs/cpu.md` says how.

mod combos;
mod cues;
mod duellist;
mod leaning;
mod level;
pub mod rating;
mod rival;
mod rules_of_thumb;
mod style;

use std::{str::FromStr, sync::Arc};

pub use combos::usual_cancel;
pub(crate) use cues::{CUE_VALUES, CUES, Cue, Cues};
pub(crate) use leaning::{BIAS_UNIT, Leaning, Span, softened};
pub use level::{Level, Skill};
pub use rival::Rival;

use crate::{
    fight::Setup,
    ghost::{BadGhost, Ghost, GhostPlayer},
    input_log::InputLog,
    network::{self, BadNetwork, Network, NetworkPlayer},
    player::{self, Controller, Player, SIGHT_TICKS, Stroke, View},
    rng::Rng,
    ruleset::{Id, look::Palette},
    unicode,
};
use duellist::Duellist;

/// Who the CPU is.
#[derive(Clone, Debug, PartialEq)]
pub enum Persona {
    Level(Level),
    /// A rival's style. Arcade plays it at other skills than the rival's own.
    Rival(&'static Rival, Skill),
    Ghost(Arc<Ghost>),
    /// Any network, as it was trained.
    Network(Arc<Network>),
}

impl From<Level> for Persona {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<&'static Rival> for Persona {
    fn from(rival: &'static Rival) -> Self {
        Self::Rival(rival, rival.skill)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the levels are beginner, easy, normal, hard and master, and the rivals are {}",
    Vec::from_iter(Rival::all().iter().map(|rival| &*rival.id)).join(", ")
)]
pub struct UnknownPersona;

/// A level's name, or a rival's id.
impl FromStr for Persona {
    type Err = UnknownPersona;

    fn from_str(name: &str) -> Result<Self, UnknownPersona> {
        let rival = || Rival::with_id(&name.trim().to_ascii_lowercase()).map(Self::from);
        name.parse().ok().map(Self::Level).or_else(rival).ok_or(UnknownPersona)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BadPlayerFile {
    #[error(
        "this is neither a network nor a ghost; `clash-lab learn` and `clash-lab ghost` make those"
    )]
    Neither,
    #[error(transparent)]
    Network(BadNetwork),
    #[error(transparent)]
    Ghost(BadGhost),
}

impl Persona {
    /// Reads a network, or a ghost's link.
    pub fn from_file(bytes: &[u8]) -> Result<Self, BadPlayerFile> {
        match (
            Network::from_bytes(bytes),
            unicode::decode(bytes).ok().and_then(|text| Ghost::from_link(&text)),
        ) {
            (Ok(network), _) => Ok(Self::Network(network.into())),
            (_, Some(ghost)) => Ok(Self::Ghost(ghost.map_err(BadPlayerFile::Ghost)?.into())),
            (Err(BadNetwork::NotANetwork), None) => Err(BadPlayerFile::Neither),
            (Err(refusal), None) => Err(BadPlayerFile::Network(refusal)),
        }
    }

    /// Its measured rating, if it has one.
    pub fn rating(&self) -> Option<i32> {
        match *self {
            Self::Level(level) => Some(level.rating()),
            Self::Rival(rival, skill) => (skill == rival.skill).then_some(rival.rating),
            Self::Ghost(_) | Self::Network(_) => None,
        }
    }

    /// The fighter that it plays, if it has one of its own.
    pub fn fighter(&self) -> Option<Id> {
        match self {
            Self::Rival(rival, _) => Some(rival.fighter),
            Self::Ghost(ghost) => Some(ghost.fighter),
            Self::Level(_) | Self::Network(_) => None,
        }
    }

    /// What it wears in place of its fighter's own colours.
    pub fn palette(&self) -> Option<Palette> {
        match self {
            Self::Rival(rival, _) => Some(rival.colors),
            Self::Ghost(_) => Some(Ghost::COLORS),
            Self::Level(_) | Self::Network(_) => None,
        }
    }

    fn skill(&self) -> Skill {
        match *self {
            Self::Level(level) => level.into(),
            Self::Rival(_, skill) => skill,
            Self::Ghost(_) | Self::Network(_) => Level::Normal.into(),
        }
    }

    pub fn player(self, seed: u64) -> CpuPlayer {
        let brain = match &self {
            Self::Level(_) => Brain::Duellist(Duellist::new(self.skill(), &[], seed)),
            Self::Rival(rival, skill) => {
                Brain::Duellist(Duellist::new(*skill, &rival.leanings, seed))
            }
            Self::Ghost(ghost) => Brain::Ghost(GhostPlayer::new(ghost.clone(), seed)),
            Self::Network(network) => Brain::Network(NetworkPlayer::new(network.clone(), seed)),
        };
        CpuPlayer { persona: self, brain, rng: Rng::new(seed) }
    }
}

/// The CPU in its seat.
pub type Cpu = Controller<CpuPlayer>;

impl Cpu {
    /// A CPU for the player at `body_index`.
    pub fn new(body_index: usize, persona: impl Into<Persona>, seed: u64) -> Self {
        Self::seating(persona.into().player(seed), body_index, seed)
    }

    pub fn persona(&self) -> &Persona {
        &self.player().persona
    }
}

#[derive(Clone)]
pub struct CpuPlayer {
    persona: Persona,
    brain: Brain,
    rng: Rng,
}

#[derive(Clone)]
enum Brain {
    Duellist(Duellist),
    Ghost(GhostPlayer),
    Network(NetworkPlayer),
}

impl Player for CpuPlayer {
    fn decide(&mut self, view: &View) -> Stroke {
        let is_duel = view.fight(SIGHT_TICKS).is_some_and(|fight| fight.roof().is_none());
        match (&mut self.brain, network::built_in().filter(|_| is_duel)) {
            (Brain::Network(player), _) => player.decide(view),
            (Brain::Duellist(duellist), Some(network)) => duellist.decide(network, view),
            (Brain::Ghost(ghost), Some(network)) => ghost.decide(network, view),
            (_, None) => rules_of_thumb::decide(view, self.persona.skill(), &mut self.rng),
        }
    }

    fn simulates(&self) -> bool {
        !matches!(self.brain, Brain::Network(_))
    }
}

/// CPUs play every side of a fight, to its result or for as long as a log can hold.
pub fn record_fight(setup: &Setup, level: Level) -> InputLog {
    let seated = |side: usize| Cpu::new(side, level, setup.seed_of_side(side));
    let mut cpus: Vec<_> = (0..setup.players()).map(seated).collect();
    player::play_out(setup, &mut cpus, |_| {}).1
}
