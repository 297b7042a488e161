//! One recorded fight: how it starts, what is pressed, and the digest of each tick.

use anyhow::{Context, ensure};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use clash_shared::{
    fight::{Fight, Run, Setup},
    input::Input,
    roster::Fighter,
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
    pub fn fight(&self) -> anyhow::Result<Fight> {
        let find = |id: &String| {
            let mut everyone = Fighter::ALL.into_iter().chain(Fighter::ENEMIES);
            let found = everyone.find(|fighter| fighter.data().name.to_lowercase() == *id);
            found.with_context(|| format!("there is no fighter {id}"))
        };
        let mut fight = Fight::new(&Setup {
            fighters: [find(&self.fighters[0])?, find(&self.fighters[1])?],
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
            fight.set_practice(practice.dummy_stagger, practice.refills_mana);
        }
        Ok(fight)
    }
}

impl Case {
    pub fn record(name: String, start: Start, inputs: &[[Input; 2]]) -> anyhow::Result<Self> {
        let runs = inputs.chunk_by(|first, second| first == second);
        let inputs = runs.map(|run| (run.len(), run[0][0].bits(), run[0][1].bits())).collect();
        let mut case =
            Self { name, start, inputs, tick_digests: String::new(), digest: String::new() };
        let digests: Vec<_> = case.digests()?.collect();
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

    /// Plays it, and fails at the first tick that differs from the recording.
    pub fn check(&self) -> anyhow::Result<()> {
        let (name, recorded) = (&self.name, STANDARD_NO_PAD.decode(&self.tick_digests)?);
        let mut last = 0;
        for (tick, digest) in self.digests()?.enumerate() {
            ensure!(recorded.get(tick) == Some(&(digest as u8)), "{name}: tick {tick} differs");
            last = digest;
        }
        ensure!(format!("{last:016x}") == self.digest, "{name}: the last tick differs");
        Ok(())
    }

    fn digests(&self) -> anyhow::Result<impl Iterator<Item = u64>> {
        let (mut fight, mut digest) = (self.start.fight()?, Digest::default());
        Ok(self.inputs().map(move |inputs| {
            fight.step(inputs);
            digest.add_tick(&fight)
        }))
    }
}
