//! What two players agree on before a match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::{
    fight::{MAX_HP, Run, Setup},
    ruleset::{Id, Pack, RulesId, RulesVersion, Ruleset},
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
    /// How many waves must be cleared to win a run. Zero for no end.
    pub waves: u16,
    /// Classic or the newest, but for a match that began before there was a newer.
    #[serde(rename = "rules")]
    pub rules_version: RulesVersion,
    /// Player-made fighters are allowed. Classic takes none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub packs: bool,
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
            rules_version: Ruleset::newest_version(),
            packs: false,
        }
    }
}

impl MatchOptions {
    /// What this game proposes for a room that it opens: first to three, or in Classic, to two.
    pub fn proposed(rules: &Ruleset) -> Self {
        let rounds_to_win = if rules == &**Ruleset::classic() { 2 } else { 3 };
        Self { rules_version: rules.id.version, rounds_to_win, ..Self::default() }
    }

    /// A version that this build lacks is taken as its newest.
    pub fn ruleset(self) -> &'static Arc<Ruleset> {
        Ruleset::built_in(self.rules_version).unwrap_or_else(Ruleset::newest)
    }

    /// Whom somebody who has picked `wanted` fights as: the first hero, if these options rule that one out.
    pub fn fighter_for(self, wanted: Id) -> Id {
        let is_allowed =
            if wanted.is_pack() { self.packs } else { self.ruleset().hero(&wanted).is_ok() };
        if is_allowed { wanted } else { self.ruleset().heroes()[0].id }
    }

    /// The nearest options that can be played.
    pub fn clamped(self) -> Self {
        let is_offered = Ruleset::offered_versions().contains(&self.rules_version);
        let rules_version = if is_offered { self.rules_version } else { Ruleset::newest_version() };
        Self {
            rounds_to_win: self.rounds_to_win.clamp(1, MAX_ROUNDS_TO_WIN),
            round_seconds: self.round_seconds.min(999),
            hp: self.hp.clamp(1, MAX_HP as u8),
            delay_ticks: self.delay_ticks.map(|ticks| ticks.min(MAX_DELAY_TICKS)),
            rules_version,
            packs: self.packs && rules_version.takes_packs(),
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
    #[serde(rename = "rules")]
    pub rules_id: RulesId,
    pub fighters: [Id; 2],
    pub options: MatchOptions,
    /// One for both players: unequal delays bias GGRS's time sync.
    pub delay_ticks: u8,
}

impl MatchTerms {
    pub fn has_pack(&self) -> bool {
        self.fighters.iter().any(Id::is_pack)
    }

    /// Fails if this build does not have the rules that the server named, or if a fighter is neither built in
    /// nor among `packs`.
    pub fn setup(&self, packs: &[Pack]) -> Result<Setup, Refusal> {
        let base = Ruleset::named(self.rules_id).or(Err(Refusal::WrongVersion))?;
        let used = packs.iter().filter(|pack| self.fighters.contains(&pack.id())).cloned();
        let rules = &base.with_packs(used);
        let [first, second] =
            self.fighters.map(|id| rules.hero(&id).or(Err(Refusal::WrongVersion)));
        let fighters = [first?.index, second?.index];
        let MatchOptions { rounds_to_win, round_seconds, hp, rooftop, waves, .. } =
            self.options.clamped();
        let start_hp = [hp.into(); 2];
        if rooftop {
            let run = Run { last_wave: Some(waves).filter(|&waves| waves > 0), ..Run::TOGETHER };
            return Ok(Setup { start_hp, ..Setup::rooftop(rules, fighters, self.seed, run) });
        }
        let round_seconds = Some(round_seconds).filter(|&seconds| seconds > 0);
        let versus = Setup::versus(rules, fighters, self.seed);
        Ok(Setup { rounds_to_win, round_seconds, start_hp, ..versus })
    }
}

/// The checksum of a few seeded fights. It covers each ruleset's hash, and also tells apart builds whose
/// engines differ. Playing those fights would delay every invitation, so a test keeps it up to date instead.
const FINGERPRINT: u32 = 0xa635_0dbd;

/// What two games must have in common to play each other.
pub fn game_version() -> String {
    format!("{}-{}-{FINGERPRINT:08x}", env!("CARGO_PKG_VERSION"), Ruleset::newest_version())
}

#[cfg(test)]
mod tests {
    use std::ops::BitXor;

    use super::*;
    use crate::{fight::Fight, input::Input, rng::Rng};

    fn fingerprint(rules: &Arc<Ruleset>) -> u32 {
        let mut rng = Rng::new(0);
        let pairings = || rules.heroes().iter().map(|hero| [hero.index, hero.rival]);
        let duels = pairings().map(|fighters| Setup::training(rules, fighters, 0).with_gap(0));
        let run = Run { first_wave: 9, ..Run::TOGETHER };
        let runs = pairings().take(1).map(|fighters| Setup::rooftop(rules, fighters, 0, run));
        duels.chain(runs).fold(0, |fingerprint, setup| {
            let mut fight = Fight::new(&setup);
            for _ in 0..400 {
                let held = [(); 2].map(|()| (rng.next_u64() & rng.next_u64()) as u16);
                (0..6).for_each(|_| fight.step(rules, held.map(Input::from_bits_truncate)));
            }
            fingerprint ^ fight.checksum() as u32
        })
    }

    #[test]
    fn the_fingerprint_is_of_these_rules_and_this_engine() {
        let rulesets = Ruleset::built_in_versions().filter_map(Ruleset::built_in);
        let played = rulesets.map(fingerprint).fold(0, BitXor::bitxor);
        assert_eq!(FINGERPRINT, played, "set FINGERPRINT to {played:#010x}");
    }

    #[test]
    fn options_that_name_no_rules_are_of_the_newest() {
        assert_eq!(
            serde_json::from_str::<MatchOptions>("{}").unwrap().ruleset(),
            Ruleset::newest()
        );
    }

    #[test]
    fn terms_that_this_build_cannot_play_are_refused() {
        let (options, fighters) = (MatchOptions::default(), ["mage".parse().unwrap(); 2]);
        let rules_id = options.ruleset().id;
        let terms = MatchTerms { number: 7, seed: 1, rules_id, fighters, options, delay_ticks: 3 };
        assert!(terms.setup(&[]).is_ok());
        let altered = RulesId { hash: 1, ..rules_id };
        for other in [
            MatchTerms { rules_id: altered, ..terms },
            MatchTerms { fighters: ["grunt".parse().unwrap(); 2], ..terms },
        ] {
            assert_eq!(other.setup(&[]), Err(Refusal::WrongVersion));
        }
    }

    #[test]
    fn the_delay_follows_the_ping_unless_it_is_set() {
        let automatic = MatchOptions::default();
        assert_eq!([0, 60, 150, 250, 9000].map(|ms| automatic.delay_at(Some(ms))), [1, 3, 6, 8, 8]);
        assert_eq!(MatchOptions { delay_ticks: Some(0), ..automatic }.delay_at(Some(250)), 0);
    }
}
