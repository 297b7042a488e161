//! The figures of `meta`. Scripts are written against them: only ever add to them.

use std::collections::BTreeMap;

use clash_shared::{
    ruleset::{Command, Fighter, Id, Move, MoveIndex, Ruleset},
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use super::{
    oddities::Saved,
    roof::RoofReport,
    tally::{Count, Estimate, Groups, Jackknife, Pairing, Tally, ratio},
};

#[derive(Serialize)]
pub struct Report {
    /// In each pairing.
    pub matches: u32,
    #[serde(flatten)]
    pub mean_seconds: Estimate,
    #[serde(flatten)]
    pub timeout_percent: Estimate,
    /// Of the rounds, those that one ended.
    #[serde(flatten)]
    pub finisher_percent: Estimate,
    #[serde(flatten)]
    pub throw_opening_percent: Estimate,
    #[serde(flatten)]
    pub openings_to_win: Estimate,
    #[serde(flatten)]
    pub seconds_per_attack: Estimate,
    pub pairings: Vec<PairingReport>,
    pub fighters: Vec<FighterReport>,
    pub rooftop: Option<RoofReport>,
    pub oddities: Vec<Saved>,
}

#[derive(Serialize)]
pub struct PairingReport {
    pub fighters: [Id; 2],
    /// Of the first.
    #[serde(flatten)]
    pub win_percent: Estimate,
    #[serde(flatten)]
    pub mean_seconds: Estimate,
    #[serde(flatten)]
    pub timeout_percent: Estimate,
    /// How unlike the two fighters' shares of damage by command are over all their matches, as total variation.
    #[serde(flatten)]
    pub style_difference: Estimate,
}

#[derive(Serialize)]
pub struct FighterReport {
    pub fighter: Id,
    /// Against the others.
    #[serde(flatten)]
    pub win_percent: Estimate,
    #[serde(flatten)]
    pub air_damage_percent: Estimate,
    #[serde(flatten)]
    pub throw_opening_percent: Estimate,
    #[serde(flatten)]
    pub signatures_per_round: Estimate,
    /// The most damaging first.
    pub moves: Vec<MoveReport>,
}

#[derive(Serialize)]
pub struct MoveReport {
    #[serde(rename = "move")]
    pub name: String,
    pub id: Id,
    pub command: Option<Command>,
    #[serde(flatten)]
    pub damage_percent: Estimate,
    /// Of its fighter's hits. A move that hits nothing counts when it is made, and is no part of the whole.
    #[serde(flatten)]
    pub landed_percent: Estimate,
    #[serde(flatten)]
    pub uses_per_round: Estimate,
}

struct Figures<'a> {
    rules: &'a Ruleset,
    pairings: &'a [Pairing],
    counts: Jackknife,
}

impl Report {
    pub fn of(
        rules: &Ruleset,
        pairings: &[Pairing],
        matches: u32,
        groups: &Groups,
        rooftop: Option<RoofReport>,
        oddities: Vec<Saved>,
    ) -> Self {
        let figures = Figures { rules, pairings, counts: groups.jackknife() };
        let (counts, moves) =
            (&figures.counts, || rules.heroes().iter().flat_map(|hero| &hero.moves));
        let per_round = |tally: &Tally, count| ratio(tally[count], rounds(tally, pairings));
        Self {
            matches,
            mean_seconds: figures.mean_seconds(pairings),
            timeout_percent: figures.timeout_percent(pairings),
            finisher_percent: counts.estimate("finisher_percent", |tally| {
                100.0 * per_round(tally, Count::RoundsEndedByFinisher)
            }),
            throw_opening_percent: figures.share(
                "throw_opening_percent",
                Count::Openings,
                moves(),
                Move::is_throw,
            ),
            openings_to_win: counts
                .estimate("openings_to_win", |tally| per_round(tally, Count::WinnersOpenings)),
            seconds_per_attack: counts.estimate("seconds_per_attack", |tally| {
                let attacks = moves().filter(|attack| attack.range_px > 0);
                ratio(
                    2.0 * seconds(tally, pairings),
                    tally.sum(attacks.map(|attack| Count::Made(attack.index))),
                )
            }),
            pairings: pairings.iter().map(|&pairing| figures.pairing(pairing)).collect(),
            fighters: rules.heroes().iter().map(|hero| figures.fighter(hero)).collect(),
            rooftop,
            oddities,
        }
    }
}

fn rounds(tally: &Tally, pairings: &[Pairing]) -> f64 {
    tally.sum(pairings.iter().copied().map(Count::Rounds))
}

fn seconds(tally: &Tally, pairings: &[Pairing]) -> f64 {
    tally.sum(pairings.iter().copied().map(Count::Ticks)) / f64::from(TICKS_PER_SECOND)
}

fn win_percent(tally: &Tally, pairing: Pairing) -> f64 {
    50.0 * ratio(tally[Count::HalfWins(pairing)], tally[Count::Rounds(pairing)])
}

impl Figures<'_> {
    fn mean_seconds(&self, pairings: &[Pairing]) -> Estimate {
        self.counts.estimate("mean_seconds", |tally| {
            ratio(seconds(tally, pairings), rounds(tally, pairings))
        })
    }

    fn timeout_percent(&self, pairings: &[Pairing]) -> Estimate {
        self.counts.estimate("timeout_percent", |tally| {
            let timeouts = tally.sum(pairings.iter().copied().map(Count::Timeouts));
            100.0 * ratio(timeouts, rounds(tally, pairings))
        })
    }

    /// The percentage of a count over `moves` that belongs to those that are picked.
    fn share<'m>(
        &self,
        name: &'static str,
        count: fn(MoveIndex) -> Count,
        moves: impl Iterator<Item = &'m Move> + Clone,
        is_picked: impl Fn(&Move) -> bool,
    ) -> Estimate {
        self.counts.estimate(name, |tally| {
            let picked = moves.clone().filter(|attack| is_picked(attack));
            let whole = tally.sum(moves.clone().map(|attack| count(attack.index)));
            100.0 * ratio(tally.sum(picked.map(|attack| count(attack.index))), whole)
        })
    }

    fn uses_per_round(
        &self,
        name: &'static str,
        hero: &Fighter,
        is_picked: impl Fn(&Move) -> bool,
    ) -> Estimate {
        self.counts.estimate(name, |tally| {
            let sides =
                self.pairings.iter().flat_map(|&pairing| pairing.map(|fighter| (pairing, fighter)));
            let own = sides.filter(|&(_, fighter)| fighter == hero.index);
            let made = hero.moves.iter().filter(|attack| is_picked(attack));
            let rounds = tally.sum(own.map(|(pairing, _)| Count::Rounds(pairing)));
            ratio(tally.sum(made.map(|attack| Count::Made(attack.index))), rounds)
        })
    }

    fn pairing(&self, pairing: Pairing) -> PairingReport {
        let fighters = pairing.map(|fighter| &self.rules[fighter]);
        PairingReport {
            fighters: fighters.map(|fighter| fighter.id),
            win_percent: self.counts.estimate("win_percent", |tally| win_percent(tally, pairing)),
            mean_seconds: self.mean_seconds(&[pairing]),
            timeout_percent: self.timeout_percent(&[pairing]),
            style_difference: self
                .counts
                .estimate("style_difference", |tally| style_difference(tally, fighters)),
        }
    }

    fn fighter(&self, hero: &Fighter) -> FighterReport {
        let report = |attack: &Move| {
            let is_it = |other: &Move| other.index == attack.index;
            MoveReport {
                name: attack.name.clone(),
                id: attack.id,
                command: attack.command(),
                damage_percent: self.share(
                    "damage_percent",
                    Count::Damage,
                    hero.moves.iter(),
                    is_it,
                ),
                landed_percent: self.counts.estimate("landed_percent", |tally| {
                    let attacks = hero.moves.iter().filter(|other| other.range_px > 0);
                    let hits = tally.sum(attacks.map(|other| Count::Landed(other.index)));
                    100.0 * ratio(tally[Count::Landed(attack.index)], hits)
                }),
                uses_per_round: self.uses_per_round("uses_per_round", hero, is_it),
            }
        };
        let mut moves: Vec<_> = hero.moves.iter().map(report).collect();
        moves.sort_by(|first, second| {
            second.damage_percent.value.total_cmp(&first.damage_percent.value)
        });
        let is_signature = |attack: &Move| attack.command() == Some(Command::SIGNATURE);
        FighterReport {
            fighter: hero.id,
            win_percent: self
                .counts
                .estimate("win_percent", |tally| self.mean_win_percent(tally, hero)),
            air_damage_percent: self.share(
                "air_damage_percent",
                Count::Damage,
                hero.moves.iter(),
                Move::is_aerial,
            ),
            throw_opening_percent: self.share(
                "throw_opening_percent",
                Count::Openings,
                hero.moves.iter(),
                Move::is_throw,
            ),
            signatures_per_round: self.uses_per_round("signatures_per_round", hero, is_signature),
            moves,
        }
    }

    fn mean_win_percent(&self, tally: &Tally, hero: &Fighter) -> f64 {
        let percents = self.pairings.iter().filter_map(|&pairing| {
            match pairing.map(|fighter| fighter == hero.index) {
                [true, false] => Some(win_percent(tally, pairing)),
                [false, true] => Some(100.0 - win_percent(tally, pairing)),
                _ => None,
            }
        });
        let percents: Vec<_> = percents.collect();
        if percents.is_empty() {
            50.0
        } else {
            percents.iter().sum::<f64>() / percents.len() as f64
        }
    }
}

/// 0 if the two deal their damage by just the same commands, and 100 if they have none in common.
fn style_difference(tally: &Tally, fighters: [&Fighter; 2]) -> f64 {
    let mut shares = BTreeMap::<_, [f64; 2]>::new();
    for (side, fighter) in fighters.into_iter().enumerate() {
        let whole = tally.sum(fighter.moves.iter().map(|attack| Count::Damage(attack.index)));
        for attack in &fighter.moves {
            let command = attack.command().map(|command| command.to_string());
            shares.entry(command).or_default()[side] +=
                ratio(tally[Count::Damage(attack.index)], whole);
        }
    }
    50.0 * shares.values().map(|[first, second]| (first - second).abs()).sum::<f64>()
}
