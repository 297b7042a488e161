//! What two players agree on before a match.

use serde::{Deserialize, Serialize};

use crate::{
    fight::{Fight, MAX_HP, RULES_VERSION, Run, Setup},
    input::Input,
    rng::Rng,
    roster::Fighter,
};

/// How far a fight may run ahead of the opponent's inputs.
pub const ROLLBACK_TICKS: usize = 32;
pub const MAX_DELAY_TICKS: u8 = 12;
pub const MAX_ROUNDS_TO_WIN: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchOptions {
    pub rounds_to_win: u8,
    /// Zero for no timer.
    pub round_seconds: u16,
    pub hp: u8,
    /// `None` to choose it from the ping.
    pub delay_ticks: Option<u8>,
    /// The two fight side by side on the roof, and rounds and the timer mean nothing.
    pub rooftop: bool,
    /// How many of them win a run. Zero for no end.
    pub waves: u16,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            rounds_to_win: 2,
            round_seconds: 99,
            hp: MAX_HP as u8,
            delay_ticks: None,
            rooftop: false,
            waves: 0,
        }
    }
}

impl MatchOptions {
    /// The nearest options that can be played.
    pub fn clamped(self) -> Self {
        Self {
            rounds_to_win: self.rounds_to_win.clamp(1, MAX_ROUNDS_TO_WIN),
            round_seconds: self.round_seconds.min(999),
            hp: self.hp.clamp(1, MAX_HP as u8),
            delay_ticks: self.delay_ticks.map(|ticks| ticks.min(MAX_DELAY_TICKS)),
            ..self
        }
    }

    /// Unless it was set by hand, the delay hides about half of a packet's trip and rollback the
    /// rest. Past 8 ticks the controls feel heavier than the rollbacks look.
    pub fn delay_at(self, ping_ms: Option<u16>) -> u8 {
        self.delay_ticks.unwrap_or(ping_ms.map_or(3, |ms| (ms / 30 + 1).min(8) as u8))
    }
}

/// The terms of one match, which the server gives everyone in the room alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchTerms {
    /// Marks every packet of the match, so that a late one cannot disturb the next. It is random,
    /// so that it stays unique when the server restarts.
    pub number: u32,
    pub seed: u32,
    pub fighters: [Fighter; 2],
    pub options: MatchOptions,
    /// One for both players: unequal delays bias GGRS's time sync.
    pub delay_ticks: u8,
}

impl MatchTerms {
    pub fn setup(&self) -> Setup {
        let MatchOptions { rounds_to_win, round_seconds, hp, rooftop, waves, .. } =
            self.options.clamped();
        if rooftop {
            let run = Run { last_wave: Some(waves).filter(|&waves| waves > 0), ..Run::TOGETHER };
            return Setup {
                start_hp: [hp.into(); 2],
                ..Setup::rooftop(self.fighters, self.seed, run)
            };
        }
        Setup {
            rounds_to_win,
            round_seconds: Some(round_seconds).filter(|&seconds| seconds > 0),
            start_hp: [hp.into(); 2],
            ..Setup::versus(self.fighters, self.seed)
        }
    }
}

/// What two games must have in common to play each other. It ends in the checksum of a few seeded
/// fights, so that a build with altered rules is told apart even if nobody changed its number.
pub fn game_version() -> String {
    let mut rng = Rng::new(0);
    let duels =
        Fighter::ALL.map(|fighter| Setup::training([fighter, fighter.rival()], 0).with_gap(0));
    let run = Setup::rooftop(duels[0].fighters, 0, Run { first_wave: 9, ..Run::TOGETHER });
    let fingerprint = duels.iter().chain([&run]).fold(0, |fingerprint, setup| {
        let mut fight = Fight::new(setup);
        for _ in 0..400 {
            let held = [(); 2].map(|()| (rng.next_u64() & rng.next_u64()) as u16);
            (0..6).for_each(|_| fight.step(held.map(Input::from_bits_truncate)));
        }
        fingerprint ^ fight.checksum() as u32
    });
    format!("{}-{RULES_VERSION}-{fingerprint:08x}", env!("CARGO_PKG_VERSION"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_follows_the_ping_unless_it_is_set() {
        let automatic = MatchOptions::default();
        assert_eq!([0, 60, 150, 250, 9000].map(|ms| automatic.delay_at(Some(ms))), [1, 3, 6, 8, 8]);
        assert_eq!(MatchOptions { delay_ticks: Some(0), ..automatic }.delay_at(Some(250)), 0);
    }
}
