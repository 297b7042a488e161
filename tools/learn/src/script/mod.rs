//! Players that repeat one idea, which no good player should lose to.

mod player;

pub use player::ScriptPlayer;

use std::{fmt, str::FromStr};

use clash_shared::{
    fight::MAX_HP,
    ruleset::{Class, Command, Move, MoveKind, Ruleset},
};

/// The health of whoever faces a script that starts with a lead.
const TRAILING_HP: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    /// Walks in, and uses one move whenever it would reach.
    Repeat(Command),
    /// The same, holding the move to a full charge.
    Charge(Command),
    /// Walks in with this move, and presses each cancel that would follow it.
    String(Command),
    Idle,
    Block,
    BlockLow,
    BlockLowWithLead,
    RunWithLead,
    /// Keeps at the end of its special's range.
    SpecialFromAfar,
    SpecialAndOverclock,
    Mash,
    /// Walks up, and mashes the attacks.
    WalkAndMash,
    /// Dash, jump kick, special and half a second of blocking, over and over, whatever happens.
    BlindLoop,
    /// Keeps its guard up, edges in, and now and then makes a string from any move that would reach. How often it
    /// does each is drawn for the match.
    BlockAndPoke,
}

/// Those that take no command, each with what it is called on the command line and in a table.
const PLAIN: [(Script, &str, &str); 11] = [
    (Script::Idle, "idle", "an idle player"),
    (Script::Block, "block", "only blocking"),
    (Script::BlockLow, "block-low", "only blocking low"),
    (Script::BlockLowWithLead, "block-low-with-lead", "crouch-blocking with a lead"),
    (Script::RunWithLead, "run-with-lead", "running with a lead"),
    (Script::SpecialFromAfar, "special-from-afar", "the special from afar"),
    (Script::SpecialAndOverclock, "overclock", "special and Overclock"),
    (Script::Mash, "mash", "random mashing"),
    (Script::WalkAndMash, "walk-and-mash", "walking up and mashing"),
    (Script::BlindLoop, "blind-loop", "a blind loop"),
    (Script::BlockAndPoke, "block-and-poke", "blocking and poking"),
];

impl Script {
    /// Every one that means something for some hero of these rules.
    pub fn all(rules: &Ruleset) -> Vec<Self> {
        let attacks = rules.heroes().iter().flat_map(|hero| &hero.moves);
        let attacks = attacks.filter(|attack| attack.finisher.is_none() && !attack.is_burst());
        let repeated = attacks.clone().filter(|attack| attack.range_px > 0 || !attack.is_aerial());
        let charged = attacks.clone().filter(|attack| attack.charge.is_some());
        let openers = attacks.filter(|attack| {
            !attack.cancels.is_empty()
                && matches!(attack.kind, MoveKind::Strike)
                && attack.on_hit.counts_as != Class::Special
        });
        let with_repeats = (repeated.filter_map(Move::command).map(Self::Repeat))
            .chain(charged.filter_map(Move::command).map(Self::Charge))
            .chain(openers.filter_map(Move::command).map(Self::String))
            .chain(PLAIN.map(|(script, ..)| script));
        let mut scripts = Vec::new();
        for script in with_repeats {
            if !scripts.contains(&script) {
                scripts.push(script);
            }
        }
        scripts
    }

    /// A few words for a table.
    pub fn description(self) -> String {
        match self {
            Self::Repeat(command) if command.is_aerial() => {
                format!("jumping in: {}", command.without_jump())
            }
            Self::Repeat(command) => format!("walking in: {command}"),
            Self::Charge(command) => format!("walking in: full {command}"),
            Self::String(command) => format!("a string from {command}"),
            _ => self.names().1.into(),
        }
    }

    /// The health that its opponent starts with.
    pub fn opponents_hp(self) -> i32 {
        if matches!(self, Self::BlockLowWithLead | Self::RunWithLead) {
            TRAILING_HP
        } else {
            MAX_HP
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        let entry = PLAIN.into_iter().find(|&(script, ..)| script == self);
        entry.map(|(_, name, description)| (name, description)).expect("it takes no command")
    }
}

/// As [`FromStr`] reads it.
impl fmt::Display for Script {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Repeat(command) => write!(formatter, "repeat:{command}"),
            Self::Charge(command) => write!(formatter, "charge:{command}"),
            Self::String(command) => write!(formatter, "string:{command}"),
            _ => formatter.write_str(self.names().0),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum UnknownScript {
    #[error(
        "the scripts are {}, repeat:COMMAND, charge:COMMAND and string:COMMAND",
        PLAIN.map(|(_, name, _)| name).join(", ")
    )]
    Name,
    #[error("{0}")]
    Command(String),
}

impl FromStr for Script {
    type Err = UnknownScript;

    fn from_str(text: &str) -> Result<Self, UnknownScript> {
        let text = text.trim().to_ascii_lowercase();
        let parse = |command: &str| command.parse().map_err(UnknownScript::Command);
        match text.split_once(':') {
            Some(("repeat", command)) => parse(command).map(Self::Repeat),
            Some(("charge", command)) => parse(command).map(Self::Charge),
            Some(("string", command)) => parse(command).map(Self::String),
            _ => {
                let entry = PLAIN.into_iter().find(|&(_, name, _)| name == text);
                entry.map(|(script, ..)| script).ok_or(UnknownScript::Name)
            }
        }
    }
}
