//! A PLAYER on the command line: a level of the CPU, a network's file, a script or a bot.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use anyhow::Context;
use clash_cli::InvalidValue;
use clash_learn::Script;
use clash_shared::{
    cpu::{Level, Searcher},
    fight::{MAX_HP, Setup},
    network::{Network, NetworkPlayer},
    player::{Controller, Player},
};

use crate::bot::Bot;

pub const HELP: &str =
    "A PLAYER is beginner, easy, normal or hard; a network's file; script:NAME; or bot:COMMAND.";

#[derive(Clone)]
pub enum Entrant {
    Cpu(Level),
    Network(Arc<Network>),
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
        } else if let Ok(level) = text.parse() {
            Ok(Self::Cpu(level))
        } else if Path::new(text).exists() {
            Ok(Self::Network(read_network(text.as_ref())?.into()))
        } else {
            Err(invalid(&format_args!("there is no such file. {HELP}")))
        }
    }

    pub fn player(&self, side: usize, seed: u64) -> Box<dyn Player> {
        match self {
            &Self::Cpu(level) => Box::new(Searcher::new(side, level, seed)),
            Self::Network(network) => Box::new(NetworkPlayer::new(network.clone(), seed)),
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
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Network::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Network::from_bytes(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}
