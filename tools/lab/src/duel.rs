//! Seeded one-round matches between two entrants, who swap sides from each to the next.

use std::sync::Arc;

use clash_players::Entrant;
use clash_shared::{
    fight::{Fight, Setup},
    input_log::InputLog,
    player,
    rng::Rng,
    ruleset::{FighterIndex, Ruleset},
    units::TICKS_PER_SECOND,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

/// Pairs are by entrant, whichever side each takes.
pub struct Series<'a> {
    pub rules: &'a Arc<Ruleset>,
    pub entrants: [&'a Entrant; 2],
    /// Each is played from both sides, and then the next.
    pub pairings: &'a [[FighterIndex; 2]],
    pub seed: u32,
}

pub struct Played {
    pub setup: Setup,
    pub inputs: InputLog,
    /// The entrant who won.
    pub winner: Option<usize>,
    pub end: Fight,
}

/// How the first entrant did. Scripts are written against it: only ever add to it.
#[derive(Serialize)]
pub struct Standing {
    pub matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// A draw is half a win.
    pub win_percent: f64,
    /// The true figure is within this of it, 19 times in 20.
    pub win_percent_error: f64,
    pub mean_seconds: f64,
    pub timeouts: u32,
}

/// Every hero against every hero. The mirror matches come first, and each hero then comes once on either
/// side in every round of the roster, so a few matches are as fair as a few can be.
pub fn all_pairings(rules: &Ruleset) -> Vec<[FighterIndex; 2]> {
    let (heroes, count) = (rules.heroes(), rules.heroes().len());
    let pairing = |turn: usize| [turn, turn + turn / count].map(|hero| heroes[hero % count].index);
    (0..count * count).map(pairing).collect()
}

/// It is drawn only on a terminal.
pub fn progress_bar(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    let bar = ProgressBar::new(matches).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid"))
}

impl Series<'_> {
    /// `watch` is shown the fight after each tick.
    pub fn play(&self, number: u32, watch: impl FnMut(&Fight)) -> anyhow::Result<Played> {
        let entrant_at = if number.is_multiple_of(2) { [0, 1] } else { [1, 0] };
        let pairing = self.pairings[number as usize / 2 % self.pairings.len()];
        let seed = Rng::new(u64::from(self.seed) << 32 | u64::from(number)).next_u64() as u32;
        let setup = Setup {
            start_hp: entrant_at.map(|entrant| self.entrants[1 - entrant].opponents_hp()),
            ..Setup::versus(self.rules, entrant_at.map(|entrant| pairing[entrant]), seed)
        };
        let mut seated = [0, 1].map(|side| self.entrants[entrant_at[side]].seated(&setup, side));
        let (end, inputs) = player::play_out(&setup, &mut seated, watch);
        self.entrants.into_iter().try_for_each(Entrant::check)?;
        let winner = end.result().and_then(|result| result.winner()).map(|side| entrant_at[side]);
        Ok(Played { setup, inputs, winner, end })
    }

    /// Calls `each` with every number below `count`: on every core if the entrants allow, and otherwise in order.
    pub fn map<T: Send>(
        &self,
        count: u32,
        each: impl Fn(u32) -> anyhow::Result<T> + Send + Sync,
    ) -> anyhow::Result<Vec<T>> {
        if self.entrants.into_iter().any(Entrant::plays_one_at_a_time) {
            (0..count).map(each).collect()
        } else {
            (0..count).into_par_iter().map(each).collect()
        }
    }

    pub fn standing(&self, matches: u32, progress: &ProgressBar) -> anyhow::Result<Standing> {
        let played = self.map(matches, |number| {
            let played = self.play(number, |_| {})?;
            progress.inc(1);
            Ok((played.winner, played.seconds(), played.is_timed_out()))
        })?;
        let count = |wanted| played.iter().filter(|(winner, ..)| *winner == wanted).count() as u32;
        let (wins, draws, losses) = (count(Some(0)), count(None), count(Some(1)));
        let (points, total) = (f64::from(wins) + f64::from(draws) / 2.0, f64::from(matches));
        // This is Agresti and Coull's interval, which unlike the plain one is not empty for a clean sweep.
        let eased = (points + 2.0) / (total + 4.0);
        Ok(Standing {
            matches,
            wins,
            draws,
            losses,
            win_percent: 100.0 * points / total,
            win_percent_error: 196.0 * (eased * (1.0 - eased) / (total + 4.0)).sqrt(),
            mean_seconds: played.iter().map(|(_, seconds, _)| seconds).sum::<f64>() / total,
            timeouts: played.iter().filter(|(.., is_timed_out)| *is_timed_out).count() as u32,
        })
    }
}

impl Played {
    pub fn seconds(&self) -> f64 {
        f64::from(self.end.tick()) / f64::from(TICKS_PER_SECOND)
    }

    pub fn is_timed_out(&self) -> bool {
        !self.end.has_knockout()
    }
}
