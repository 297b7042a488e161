//! A PLAYER on the command line: a level of the CPU, a rival, a network's or a ghost's file, a script or a bot.

mod bot;
mod buttons;
mod features;

use std::{fs::File, io::Read, path::Path};

use anyhow::Context;
use clash_cli::InvalidValue;
use clash_learn::{Script, ScriptPlayer};
use clash_shared::{
    cpu::{CpuPlayer, Persona},
    fight::{Fight, MAX_HP, Outcome, Setup},
    input::Input,
    network::Network,
    player::{Controller, Player, Stroke, View},
    ruleset::Ruleset,
};

pub use bot::{Bot, BotPlayer};
pub use buttons::{action_words, parse_buttons};
pub use features::{FEATURES, features};

pub const HELP: &str = "A PLAYER is beginner, easy, normal, hard or master; a rival's id, as `clash-lab ratings` lists them; a \
    network's or a ghost's file; script:NAME; or bot:COMMAND.";

#[derive(Clone)]
pub enum Entrant {
    Cpu(Persona),
    Script(Script),
    Bot(Bot),
}

/// An entrant in one match. A copy plays on as it would, except that the copies of a bot share one program.
#[derive(Clone)]
pub enum Playing {
    Cpu(Box<CpuPlayer>),
    Script(ScriptPlayer),
    Bot(Box<BotPlayer>),
}

/// Gives the buttons for a fight's next tick. Call it once before every tick.
pub type Live = Box<dyn FnMut(&Ruleset, &Fight) -> Input + Send + Sync>;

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

    pub fn player(&self, side: usize, seed: u64) -> Playing {
        match self {
            Self::Cpu(persona) => Playing::Cpu(persona.clone().player(seed).into()),
            Self::Script(script) => Playing::Script(script.player(seed)),
            Self::Bot(bot) => Playing::Bot(bot.player(side).into()),
        }
    }

    /// Seats it in a match that is played in real time, which waits for nobody.
    pub fn live(&self, side: usize, seed: u64) -> Live {
        if let Self::Bot(bot) = self {
            let mut seat = bot.live(side, seed);
            return Box::new(move |rules, fight| seat.input(rules, fight));
        }
        let mut controller = Controller::seating(self.player(side, seed), side, seed);
        Box::new(move |rules, fight| controller.input(rules, fight))
    }

    pub fn seated(&self, setup: &Setup, side: usize) -> Controller<Playing> {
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

impl Player for Playing {
    fn decide(&mut self, view: &View) -> Stroke {
        match self {
            Self::Cpu(player) => player.decide(view),
            Self::Script(player) => player.decide(view),
            Self::Bot(player) => player.decide(view),
        }
    }

    fn finish(&mut self, result: Outcome) {
        if let Self::Bot(player) = self {
            player.finish(result);
        }
    }

    fn simulates(&self) -> bool {
        matches!(self, Self::Cpu(player) if player.simulates())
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
