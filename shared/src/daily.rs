//! The daily run: one Rooftop setup for each UTC day, worked out from the day's number alone.
//!
//! A link names a day, and its replay names the rules, so what any day gives under any rules must never change.

use std::sync::Arc;

use crate::{
    fight::{Fight, MAX_HP, MAX_MANA, Run, Setup},
    input::Input,
    replay::Replay,
    rng::Rng,
    ruleset::{RulesVersion, Ruleset},
};

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
/// Days from 1970 to the last day of 2025, so that run 1 is that of 1 January 2026.
const DAY_ZERO: u64 = 20_453;
const WAVES: u16 = 5;

/// A daily run, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// The hero starts with little health.
    Wounded,
    NoBlocking,
    /// The hero starts with full mana, at a later wave.
    LateStart,
    NoJumping,
    NoSpecials,
    /// One wave, with a great many enemies.
    OneBigWave,
    NoKicks,
}

impl Twist {
    /// One for each day of the week. Six fighters take turns beside them, so a pairing comes round every 42 days.
    const WEEK: [Self; 7] = [
        Self::Wounded,
        Self::NoBlocking,
        Self::LateStart,
        Self::NoJumping,
        Self::NoSpecials,
        Self::OneBigWave,
        Self::NoKicks,
    ];

    pub fn banned_buttons(self) -> Input {
        match self {
            Self::NoBlocking => Input::BLOCK,
            Self::NoJumping => Input::JUMP,
            Self::NoSpecials => Input::SPECIAL,
            Self::NoKicks => Input::KICK,
            Self::Wounded | Self::LateStart | Self::OneBigWave => Input::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadClaim {
    /// The replay is not a whole run of that day, played by its twist.
    OtherRun,
    /// The replay reaches another score.
    OtherScore,
}

impl Day {
    pub fn at(seconds_since_1970: u64) -> Self {
        Self((seconds_since_1970 / SECONDS_PER_DAY).saturating_sub(DAY_ZERO) as u32)
    }

    pub fn seconds_until_next(seconds_since_1970: u64) -> u64 {
        SECONDS_PER_DAY - seconds_since_1970 % SECONDS_PER_DAY
    }

    pub fn twist(self) -> Twist {
        Twist::WEEK[self.0 as usize % Twist::WEEK.len()]
    }

    /// A new run is played by the newest rules, and an answer to a link by that link's.
    pub fn setup(self, rules: &Arc<Ruleset>) -> Setup {
        let (heroes, twist) = (rules.heroes(), self.twist());
        let (first_wave, waves) = match twist {
            Twist::LateStart => (4, 3),
            Twist::OneBigWave => (8, 1),
            _ => (1, WAVES),
        };
        let run = Run { first_wave, last_wave: Some(first_wave + waves - 1), ..Run::ALONE };
        let (hero, seed) =
            (&heroes[self.0 as usize % heroes.len()], Rng::new(self.0.into()).next_u64());
        let usual = Setup::rooftop(rules, [hero.index; 2], seed as u32, run);
        Setup {
            start_hp: [if twist == Twist::Wounded { 35 } else { MAX_HP }; 2],
            start_mana: if first_wave > 1 { [MAX_MANA; 2] } else { usual.start_mana },
            ..usual
        }
    }
}

/// A score for a day, with the replay that is said to reach it.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub day: Day,
    pub score: u32,
    pub replay: Replay,
}

impl Claim {
    /// It is a replay's link with more after it, so whatever reads those can read this.
    pub fn to_link(&self, page: &str) -> String {
        format!("{}&daily={}&score={}", self.replay.to_link(page), self.day.0, self.score)
    }

    /// `None` if the link claims nothing.
    pub fn from_link(link: &str, replay: &Replay) -> Option<Self> {
        let day = Day(Replay::number_in_link(link, "daily")?);
        let score = Replay::number_in_link(link, "score")?;
        Some(Self { day, score, replay: replay.clone() })
    }

    /// Plays the replay to its end.
    pub fn check(&self) -> Result<(), BadClaim> {
        self.check_with(|| self.replay.play().ok().map(|(_, end)| end))
    }

    /// `play` gives the replay's last state, if it plays out as it was recorded.
    pub fn check_with(&self, play: impl FnOnce() -> Option<Fight>) -> Result<(), BadClaim> {
        let (replay, banned) = (&self.replay, self.day.twist().banned_buttons());
        let rules = Ruleset::named(replay.setup.rules.id).or(Err(BadClaim::OtherRun))?;
        let is_fair = rules.id.version != RulesVersion::CLASSIC
            && replay.setup == self.day.setup(rules)
            && replay.inputs.runs_from(0).all(|(_, [hero, _])| !hero.intersects(banned));
        let end = is_fair.then(play).flatten();
        let end = end.filter(|fight| fight.result().is_some()).ok_or(BadClaim::OtherRun)?;
        let is_true = end.roof().is_some_and(|roof| roof.score == self.score);
        if is_true { Ok(()) } else { Err(BadClaim::OtherScore) }
    }
}
