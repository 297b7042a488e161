//! Setting up a combo trial, and the judge that follows an attempt.

use std::sync::Arc;

use super::{Behaviour, DUMMY, Guarding, PLAYER};
use crate::{
    fight::{EventKind, Fight, MAX_HP, MAX_MANA, Setup},
    input::Input,
    ruleset::{Ruleset, Step::*, Trial},
    units::px,
};

impl Trial {
    pub fn setup(&self, rules: &Arc<Ruleset>) -> Setup {
        Setup {
            round_seconds: None,
            start_x: [px(-110), px(-50)],
            start_hp: [MAX_HP, self.dummy_hp],
            start_mana: [MAX_MANA, 0],
            ..Setup::versus(rules, [self.fighter, rules[self.fighter].rival], 0)
        }
    }

    pub fn dummy_input(&self, rules: &Ruleset, fight: &Fight) -> Input {
        let guarding = if self.is_true_combo { Guarding::AfterFirstHit } else { Guarding::Never };
        Behaviour { guarding, escapes_throws: true, ..Behaviour::default() }.input(rules, fight)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Undecided,
    Completed,
    /// The dummy had a chance to act, or too long went by.
    Dropped,
    WrongMove,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Judge {
    pub steps_done: usize,
    pub verdict: Verdict,
}

impl Judge {
    /// Call it after every tick.
    pub fn follow(&mut self, trial: &Trial, fight: &Fight) {
        if self.verdict != Verdict::Undecided {
            return;
        }
        let (player, dummy) = (&fight.bodies()[PLAYER], &fight.bodies()[DUMMY]);
        let mut hits = fight.latest_events().filter(|event| event.kind() == EventKind::Hit);
        let hit = hits.find(|hit| hit.by() == PLAYER);
        let count =
            if trial.is_true_combo { dummy.combo_taken.hits.into() } else { player.chain.hits };
        let is_right = |index| match trial.steps[self.steps_done] {
            Land(wanted) => index == wanted,
            Charged(wanted) => index == wanted && player.active_move.is_fully_charged(),
            Overclocked(wanted) => index == wanted && player.active_move.is_boosted(),
        };
        if usize::from(count) != self.steps_done + usize::from(hit.is_some()) {
            self.verdict = Verdict::Dropped;
        } else if hit.is_some_and(|hit| !is_right(hit.move_index)) {
            self.verdict = Verdict::WrongMove;
        } else if hit.is_some() {
            self.steps_done += 1;
            if self.steps_done == trial.steps.len() {
                self.verdict = Verdict::Completed;
            }
        }
    }
}
