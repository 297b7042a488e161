//! A ghost is an opponent that plays as one player does. It is a list of [leanings](Leaning) laid over the CPU's
//! network, so it is small enough for a link, and can do nothing but choose among the network's actions.

mod fit;
mod link;
mod maker;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use link::BadGhost;
pub use maker::{GhostMaker, LEAST_MATCHES, TooLittle};

use crate::{
    cpu::{Cues, Leaning, softened},
    network::{self, ACTIONS, Action, Mind, Network, OUTPUTS},
    player::{Stroke, View},
    rng::Rng,
    room::Name,
    ruleset::{
        Id,
        look::{Palette, Rgb},
    },
};

/// The [`Ghost::trust`] of one that follows the network in full.
const FULL_TRUST: u8 = 16;
/// A person's rare choices are part of how they play, so a ghost leaves out only the very rarest.
const LEAST_ODDS: u32 = 65_536 / 2048;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    /// Its owner's, which may be empty.
    pub name: Name,
    /// The one that its owner played most.
    pub fighter: Id,
    /// How many matches it was made from.
    pub matches: u8,
    /// How much of the network's judgement its owner showed.
    trust: u8,
    leanings: Vec<Leaning>,
}

impl Ghost {
    /// Every ghost wears these, so that none can pass for a person.
    pub const COLORS: Palette =
        Palette { main: Rgb(0xc9f5ee), accent: Rgb(0x6fa8b8), glow: Rgb(0x7dffe6) };

    pub fn named(self, name: Name) -> Self {
        Self { name, ..self }
    }
}

/// Each action's logit, before any leaning.
fn trusted(outputs: &[i16; OUTPUTS], trust: u8) -> [i32; ACTIONS] {
    let best = i32::from(outputs[..ACTIONS].iter().copied().max().unwrap_or(0));
    std::array::from_fn(|action| {
        softened(i32::from(outputs[action]) - best) * i32::from(trust) / i32::from(FULL_TRUST)
    })
}

#[derive(Clone)]
pub(crate) struct GhostPlayer {
    ghost: Arc<Ghost>,
    mind: Mind,
    rng: Rng,
}

impl GhostPlayer {
    pub fn new(ghost: Arc<Ghost>, seed: u64) -> Self {
        Self { ghost, mind: Mind::default(), rng: Rng::new(seed) }
    }

    pub fn decide(&mut self, network: &Network, view: &View) -> Stroke {
        let Some(observation) = self.mind.observe(view) else { return view.hands.hold() };
        let biases = Leaning::sum(&self.ghost.leanings, &Cues::of(view, &self.mind));
        let trusted = trusted(&network.outputs(&observation), self.ghost.trust);
        let logits = Action::all()
            .map(|action| trusted[action.number()] + biases[self.mind.kind_of(action) as usize]);
        self.mind.act(view, network::draw(network::softmax(logits), LEAST_ODDS, &mut self.rng))
    }
}
