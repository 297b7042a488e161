//! What matches are like, beyond who wins them.

use std::fmt;

use clash_shared::{
    ruleset::{Id, Ruleset},
    units::TICKS_PER_SECOND,
};
use serde::Serialize;

use crate::duel::Played;

/// How many of each fighter's moves the table shows.
const RAREST_SHOWN: usize = 4;

#[derive(Serialize)]
pub struct Pace {
    timeout_percent: f64,
    /// Of the winner.
    median_openings: u32,
    /// For whichever of the two attacks less.
    seconds_per_attack: f64,
    /// Rarest first, for each fighter that took part. Finishers are left out.
    moves: Vec<MoveShare>,
}

#[derive(Serialize)]
struct MoveShare {
    fighter: Id,
    #[serde(rename = "move")]
    name: String,
    /// Of all that its fighter landed.
    percent: f64,
}

impl Pace {
    pub fn of(rules: &Ruleset, matches: &[Played]) -> Self {
        let total = |figure: &dyn Fn(&Played) -> u32| {
            matches.iter().map(figure).map(f64::from).sum::<f64>()
        };
        let mut openings: Vec<_> =
            matches.iter().filter_map(|played| Some(played.openings[played.winner?])).collect();
        openings.sort_unstable();
        let fewer_attacks =
            total(&|played| played.attacks[0]).min(total(&|played| played.attacks[1]));
        let landed = || matches.iter().flat_map(|played| &played.landed);
        let mut moves = Vec::new();
        for hero in rules.heroes() {
            let all = landed().filter(|index| index.fighter == hero.index).count();
            let first = moves.len();
            for attack in hero.moves.iter().filter(|attack| all > 0 && attack.finisher.is_none()) {
                let times = landed().filter(|&&index| index == attack.index).count();
                let percent = 100.0 * times as f64 / all as f64;
                moves.push(MoveShare { fighter: hero.id, name: attack.name.clone(), percent });
            }
            moves[first..].sort_by(|first, second| first.percent.total_cmp(&second.percent));
        }
        let timeouts = total(&|played| played.timed_out.into());
        let seconds = total(&|played| played.ticks) / f64::from(TICKS_PER_SECOND);
        Self {
            timeout_percent: 100.0 * timeouts / matches.len() as f64,
            median_openings: openings.get(openings.len() / 2).copied().unwrap_or(0),
            seconds_per_attack: seconds / fewer_attacks.max(1.0),
            moves,
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { timeout_percent, median_openings, seconds_per_attack, moves } = self;
        write!(
            formatter,
            "  {timeout_percent:.1}% time-outs, {median_openings} openings to win, an attack every {seconds_per_attack:.2} s"
        )?;
        for moves in moves.chunk_by(|first, second| first.fighter == second.fighter) {
            let describe = |share: &MoveShare| format!("{} {:.1}%", share.name, share.percent);
            let rarest: Vec<_> = moves.iter().take(RAREST_SHOWN).map(describe).collect();
            write!(formatter, "\n  the {}'s rarest: {}", moves[0].fighter, rarest.join(", "))?;
        }
        Ok(())
    }
}
