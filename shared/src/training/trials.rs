//! Combo trials, and the judge that follows an attempt.

use super::{Behaviour, DUMMY, Guarding, PLAYER};
use crate::{
    fight::{EventKind, Fight, MAX_HP, MAX_MANA, Setup},
    input::Input,
    roster::{FINISHER_HP, Fighter, MoveId, MoveId::*},
    units::px,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Land(MoveId),
    /// At a full charge.
    Charged(MoveId),
    /// As the follow-up to an Overclock of the hit before.
    Overclocked(MoveId),
}

use Step::*;

impl Step {
    pub fn move_id(self) -> MoveId {
        let (Land(id) | Charged(id) | Overclocked(id)) = self;
        id
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub fighter: Fighter,
    /// Progress is stored under it, so it never changes.
    pub name: &'static str,
    pub steps: &'static [Step],
    /// The dummy blocks and recovers as soon as it can. Otherwise each hit need only come within a
    /// second of the last.
    pub is_true_combo: bool,
}

impl Trial {
    /// Easiest first.
    pub fn all(fighter: Fighter) -> Vec<Self> {
        let chain = |name, steps| Self { fighter, name, steps, is_true_combo: false };
        let combo = |name, steps| Self { fighter, name, steps, is_true_combo: true };
        let common = [
            chain("Air Rave", &[Land(Punch), Land(Punch), Land(Kick)][..]),
            chain("Power Chain", &[Land(Kick), Land(Special)]),
            chain("Last Word", &[Land(Punch), Land(Finisher)]),
            combo("Stunner", &[Charged(Heavy), Land(Special)]),
            combo("Overclock", &[Land(Punch), Overclocked(Kick)]),
        ];
        let own = fighter.data().trials.iter().map(|&(name, steps)| combo(name, steps));
        common.into_iter().chain(own).collect()
    }

    pub fn setup(&self) -> Setup {
        let finishes = self.steps.contains(&Land(Finisher));
        Setup {
            round_seconds: None,
            start_x: [px(-110), px(-50)],
            start_hp: [MAX_HP, if finishes { FINISHER_HP + 5 } else { MAX_HP }],
            start_mana: [MAX_MANA, 0],
            ..Setup::versus([self.fighter, self.fighter.rival()], 0)
        }
    }

    pub fn dummy_input(&self, fight: &Fight) -> Input {
        let guarding = if self.is_true_combo { Guarding::AfterFirstHit } else { Guarding::Never };
        Behaviour { guarding, ..Behaviour::default() }.input(fight)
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
        let hit = fight
            .latest_events()
            .find(|event| event.kind() == EventKind::Hit && event.by() == PLAYER);
        let count =
            if trial.is_true_combo { dummy.combo_taken.hits.into() } else { player.chain.hits };
        let is_right = |id| match trial.steps[self.steps_done] {
            Land(wanted) => id == wanted,
            Charged(wanted) => id == wanted && player.active_move.is_fully_charged(),
            Overclocked(wanted) => id == wanted && player.active_move.is_boosted(),
        };
        if usize::from(count) != self.steps_done + usize::from(hit.is_some()) {
            self.verdict = Verdict::Dropped;
        } else if hit.is_some_and(|hit| !is_right(hit.move_id())) {
            self.verdict = Verdict::WrongMove;
        } else if hit.is_some() {
            self.steps_done += 1;
            if self.steps_done == trial.steps.len() {
                self.verdict = Verdict::Completed;
            }
        }
    }
}
