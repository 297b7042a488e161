//! Exploration that lasts. Now and then a learner repeats one action for a few seconds, whatever its model says.
//!
//! One stray press cannot show the worth of a move that suits another way of playing, as a parry does for someone
//! who is always in the air. And a move that only one fighter has is too rare to stand out. So the whims that have
//! lately gone best for a fighter are tried most.

use clash_shared::{network::ACTIONS, rng::Rng, ruleset::FighterIndex};

use crate::chance::Chance;

/// A whim lasts for up to this many decisions after its first.
const MOST_DECISIONS: i32 = 32;
/// A whim is the best of this many actions, drawn at random.
const CANDIDATES: usize = 12;
/// A merit is a running mean over about this many decisions.
const REMEMBERED: f32 = 600.0;

#[derive(Clone, Copy)]
pub struct Whim {
    fighter: FighterIndex,
    pub action: usize,
    decisions_left: i32,
}

#[derive(Default)]
pub struct Whims {
    /// One decision in this many begins a whim.
    pub odds: u32,
    /// For each fighter and action, the running mean of the advantage of doing that on a whim.
    merits: Vec<(FighterIndex, [f32; ACTIONS])>,
}

impl Whims {
    /// The whim for an agent's next decision, given that of its last.
    pub fn after(
        &mut self,
        last: Option<Whim>,
        fighter: FighterIndex,
        rng: &mut Rng,
    ) -> Option<Whim> {
        if let Some(whim) = last.filter(|whim| whim.decisions_left > 0) {
            return Some(Whim { decisions_left: whim.decisions_left - 1, ..whim });
        }
        if rng.below(self.odds) > 0 {
            return None;
        }
        let merits = self.merits_of(fighter);
        let candidates = (0..CANDIDATES).map(|_| rng.below(ACTIONS as u32) as usize);
        let action =
            candidates.max_by(|&first, &second| merits[first].total_cmp(&merits[second]))?;
        Some(Whim { fighter, action, decisions_left: rng.between(0, MOST_DECISIONS) })
    }

    pub fn judge(&mut self, whim: Whim, advantage: f32) {
        let merit = &mut self.merits_of(whim.fighter)[whim.action];
        *merit += (advantage - *merit) / REMEMBERED;
    }

    fn merits_of(&mut self, fighter: FighterIndex) -> &mut [f32; ACTIONS] {
        let known = self.merits.iter().position(|(known, _)| *known == fighter);
        let place = known.unwrap_or_else(|| {
            self.merits.push((fighter, [0.0; ACTIONS]));
            self.merits.len() - 1
        });
        &mut self.merits[place].1
    }
}

#[test]
fn a_whim_lasts_and_the_one_that_goes_best_for_a_fighter_is_tried_most() {
    let heroes = clash_shared::ruleset::Ruleset::newest().heroes();
    let (mut whims, mut rng, mut last) =
        (Whims { odds: 300, ..Whims::default() }, Rng::new(1), None);
    let mut decisions = [[0; ACTIONS]; 2];
    for (hero, counts) in heroes.iter().zip(&mut decisions) {
        for _ in 0..300_000 {
            last = whims.after(last, hero.index, &mut rng);
            if let Some(whim) = last {
                let is_good = whim.action == 7 && hero.index == heroes[0].index;
                whims.judge(whim, if is_good { 1.0 } else { -1.0 });
                counts[whim.action] += 1;
            }
        }
    }
    let [suited, other] = decisions.map(|counts| 100 * counts[7] / counts.iter().sum::<u32>());
    assert!(suited > 25 && other < 8, "{suited} {other}");
    assert!((12_000..20_000).contains(&decisions[0].iter().sum::<u32>()));
}
