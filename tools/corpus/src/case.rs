//! One recorded fight: how it starts, what is pressed, and the digest of each tick.

use std::sync::Arc;

use anyhow::{Context, bail};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use clash_shared::{
    fight::{Fight, Run, Setup},
    input::Input,
    ruleset::Ruleset,
};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;

#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    /// What it was recorded to show.
    pub name: String,
    pub start: Start,
    /// A number of ticks, and the bits of what each player holds through them.
    inputs: Vec<(usize, u16, u16)>,
    /// The low byte of the running digest after each tick, in base64. These find the tick on which
    /// a fight first differs.
    tick_digests: String,
    /// The whole digest after the last tick, in hexadecimal.
    digest: String,
}

/// A [`Setup`] as plain values.
#[derive(Clone, Serialize, Deserialize)]
pub struct Start {
    pub fighters: [String; 2],
    pub seed: u32,
    pub rounds_to_win: u8,
    pub round_seconds: Option<u16>,
    pub x: [i32; 2],
    pub hp: [i32; 2],
    pub mana: [i32; 2],
    pub training: Option<Practice>,
    pub run: Option<Run>,
}

/// Training's options that change the fight.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Practice {
    pub dummy_stagger: u16,
    pub refills_mana: bool,
}

impl Start {
    pub fn fight(&self, rules: &Arc<Ruleset>) -> anyhow::Result<Fight> {
        let find =
            |id: &String| rules.fighter(id).with_context(|| format!("there is no fighter {id}"));
        let mut fight = Fight::new(&Setup {
            rules: rules.clone(),
            fighters: [find(&self.fighters[0])?.index, find(&self.fighters[1])?.index],
            seed: self.seed,
            rounds_to_win: self.rounds_to_win,
            round_seconds: self.round_seconds,
            training: self.training.is_some(),
            start_x: self.x,
            start_hp: self.hp,
            start_mana: self.mana,
            run: self.run,
        });
        if let Some(practice) = self.training {
            fight.set_practice(rules, practice.dummy_stagger, practice.refills_mana);
        }
        Ok(fight)
    }
}

impl Case {
    /// Plays `inputs`, one pair for each tick, and keeps them with their digests.
    pub fn record(
        rules: &Arc<Ruleset>,
        name: String,
        start: Start,
        inputs: &[[Input; 2]],
    ) -> anyhow::Result<Self> {
        let runs = inputs.chunk_by(|first, second| first == second);
        let inputs = runs.map(|run| (run.len(), run[0][0].bits(), run[0][1].bits())).collect();
        let mut case =
            Self { name, start, inputs, tick_digests: String::new(), digest: String::new() };
        let digests: Vec<_> = case.digests(rules)?.collect();
        let low_bytes: Vec<_> = digests.iter().map(|&digest| digest as u8).collect();
        case.tick_digests = STANDARD_NO_PAD.encode(low_bytes);
        case.digest = format!("{:016x}", digests.last().unwrap_or(&0));
        Ok(case)
    }

    /// Each tick's inputs.
    pub fn inputs(&self) -> impl Iterator<Item = [Input; 2]> {
        self.inputs.iter().flat_map(|&(ticks, first, second)| {
            std::iter::repeat_n([first, second].map(Input::from_bits_truncate), ticks)
        })
    }

    /// Plays it, and fails if any tick differs from the recording.
    pub fn check(&self, rules: &Arc<Ruleset>) -> anyhow::Result<()> {
        match self.first_difference(rules)? {
            Some(tick) => bail!("{}: tick {tick} is not as it was recorded", self.name),
            None => Ok(()),
        }
    }

    /// The first tick whose digest differs from the recording, if any does.
    pub fn first_difference(&self, rules: &Arc<Ruleset>) -> anyhow::Result<Option<usize>> {
        let recorded = STANDARD_NO_PAD.decode(&self.tick_digests).map_err(anyhow::Error::msg)?;
        let mut last = 0;
        let differs = |(tick, digest): (usize, u64)| {
            last = digest;
            recorded.get(tick) != Some(&(digest as u8))
        };
        let first = self.digests(rules)?.enumerate().position(differs);
        let last_digest_differs = format!("{last:016x}") != self.digest;
        Ok(first.or(last_digest_differs.then_some(recorded.len().saturating_sub(1))))
    }

    fn digests(&self, rules: &Arc<Ruleset>) -> anyhow::Result<impl Iterator<Item = u64>> {
        let (mut fight, mut digest) = (self.start.fight(rules)?, Digest::default());
        Ok(self.inputs().map(move |inputs| {
            fight.step(rules, inputs);
            digest.add_tick(rules, &fight)
        }))
    }
}
