//! Rooftop's part of `meta`. A network learns only duels, so the roof is played by Hard and by scripts.

use std::sync::Arc;

use clash_learn::Script;
use clash_players::Entrant;
use clash_shared::{
    cpu::Level,
    fight::{Run, Setup},
    ruleset::Ruleset,
};
use rayon::prelude::*;
use serde::Serialize;

use super::tally::{Count, Estimate, Groups, Jackknife, Tally, ratio};
use crate::{rules, waves};

/// Scripts are written against it: only ever add to it.
#[derive(Serialize)]
pub struct RoofReport {
    pub runs: u32,
    /// Of all the hits in Hard's runs.
    #[serde(flatten)]
    pub lethal_percent: Estimate,
    /// The mean wave that Hard falls in.
    #[serde(flatten)]
    pub varied_waves: Estimate,
    /// The repeated string that gets farthest, if the rules have any.
    pub best_string: Option<String>,
    #[serde(flatten)]
    pub string_waves: Option<Estimate>,
}

pub fn measure(rules: &Arc<Ruleset>, runs: u32, seed: u32) -> Option<RoofReport> {
    let mean_wave = |tally: &Tally| ratio(tally[Count::Waves], tally[Count::Runs]);
    let hard = (runs > 0).then(|| play(rules, &Entrant::Cpu(Level::Hard.into()), runs, seed))?;
    let strings =
        Script::all(rules).into_iter().filter(|script| matches!(script, Script::String(_)));
    let waves_of = |script| {
        play(rules, &Entrant::Script(script), runs, seed).estimate("string_waves", mean_wave)
    };
    let strings = strings.map(|script| (format!("script:{script}"), waves_of(script)));
    let (best_string, string_waves) =
        strings.max_by(|(_, first), (_, second)| first.value.total_cmp(&second.value)).unzip();
    Some(RoofReport {
        runs,
        lethal_percent: hard.estimate("lethal_percent", |tally| {
            100.0 * ratio(tally[Count::LethalHits], tally[Count::Hits])
        }),
        varied_waves: hard.estimate("varied_waves", mean_wave),
        best_string,
        string_waves,
    })
}

fn play(rules: &Arc<Ruleset>, player: &Entrant, runs: u32, seed: u32) -> Jackknife {
    let tally = |number: u32| {
        let seed = seed.wrapping_mul(runs).wrapping_add(number);
        let run = Run { has_partner: false, first_wave: 1, last_wave: None };
        let setup = Setup::rooftop(rules, [rules::hero_number(rules, seed as usize); 2], seed, run);
        let (report, mut tally) = (waves::play(&setup, player).0, Tally::default());
        tally.count(Count::Runs, 1);
        tally.count(Count::Waves, report.wave);
        for wave in &report.waves {
            tally.count(Count::Hits, wave.hits);
            tally.count(Count::LethalHits, wave.lethal_hits);
        }
        tally
    };
    let (tallies, mut groups): (Vec<_>, _) =
        ((0..runs).into_par_iter().map(tally).collect(), Groups::default());
    (0..).zip(tallies).for_each(|(number, tally)| groups.add(number, tally));
    groups.jackknife()
}
