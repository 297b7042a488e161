//! A PLAYER on the command line: a level of the CPU, a rival, a network's or a ghost's file, a script or a bot.

use std::{fs::File, io::Read, path::Path};

use anyhow::Context;
use clash_cli::InvalidValue;
use clash_learn::Script;
use clash_shared::{
    cpu::Persona,
    fight::{MAX_HP, Setup},
    network::Network,
    player::{Controller, Player},
};

use crate::bot::Bot;

pub const HELP: &str = "A PLAYER is beginner, easy, normal, hard or master; a rival's id, as `ratings` lists them; a \
    network's or a ghost's file; script:NAME; or bot:COMMAND.";

#[derive(Clone)]
pub enum Entrant {
    Cpu(Persona),
    Script(Script),
    Bot(Bot),
}

impl Entrant {
    /// `flag` is where `text` was given. A file with a level's name is written as `./hard`.
    pub fn named(flag: &str, text: &str) -> anyhow::Result<Self> {
        let invalid = |cause: &dyn std::fmt::Display| InvalidValue::new(flag, text, cause).into();
        if let Some(command) = text.strip_prefix("bot:") {
            Bot::start(command).map(Self::Bot)
        } else if let Some(name) = text.strip_prefix("script:") {
            name.parse().map(Self::Script).map_err(|error| invalid(&error))
        } else if let Ok(persona) = text.parse() {
            Ok(Self::Cpu(persona))
        } else if Path::new(text).exists() {
            read_file(text.as_ref(), Persona::from_file).map(Self::Cpu)
        } else {
            Err(invalid(&format_args!("there is no such file. {HELP}")))
        }
    }

    pub fn player(&self, side: usize, seed: u64) -> Box<dyn Player> {
        match self {
            Self::Cpu(persona) => Box::new(persona.clone().player(seed)),
            Self::Script(script) => Box::new(script.player(seed)),
            Self::Bot(bot) => Box::new(bot.player(side)),
        }
    }

    pub fn seated(&self, setup: &Setup, side: usize) -> Controller {
        let seed = setup.seed_of_side(side);
        Controller::seating(self.player(side, seed), side, seed)
    }

    /// The health that its opponent starts with.
    pub fn opponents_hp(&self) -> i32 {
        if let Self::Script(script) = self { script.opponents_hp() } else { MAX_HP }
    }

    /// A bot is one program, which may remember things, so it is given one match at a time.
    pub fn plays_one_at_a_time(&self) -> bool {
        matches!(self, Self::Bot(_))
    }

    /// Fails if it is a bot that has stopped playing. Its matches since then mean nothing.
    pub fn check(&self) -> anyhow::Result<()> {
        if let Self::Bot(bot) = self { bot.check() } else { Ok(()) }
    }
}

pub fn read_network(path: &Path) -> anyhow::Result<Network> {
    read_file(path, Network::from_bytes)
}

/// No player's file is larger than a network can be.
pub fn read_file<T, E>(path: &Path, parse: fn(&[u8]) -> Result<T, E>) -> anyhow::Result<T>
where
    anyhow::Error: From<E>,
{
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(parse(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}
