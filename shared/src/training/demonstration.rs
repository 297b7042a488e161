//! Finds the buttons that complete a trial, by trying them. No timing is written down, so none can
//! go stale.

use std::{cell::Cell, sync::Arc};

use super::{Judge, PLAYER, Verdict};
use crate::{
    fight::Fight,
    input::Input,
    ruleset::{Ruleset, Step, Trial},
};

/// Time to look at the screen before it begins.
const OPENING_TICKS: usize = 70;
const LONGEST_WAIT_TICKS: usize = 110;
const LONGEST_RISE_TICKS: usize = 60;
/// Longer than any move takes to land.
const PATIENCE_TICKS: usize = 130;
/// How many ways of landing one step are followed up, before the step before it is tried another way.
const WAYS_TRIED: usize = 24;

/// A player-made trial may be impossible, and the search for it must still end within about a second.
const MOST_TICKS_SEARCHED: usize = 1_500_000;

#[derive(Clone)]
struct Attempt<'a> {
    rules: &'a Ruleset,
    trial: &'a Trial,
    fight: Fight,
    judge: Judge,
    inputs: Vec<Input>,
    /// By all attempts together.
    ticks_searched: &'a Cell<usize>,
}

impl Trial {
    /// The player's input for each tick from the trial's setup.
    pub fn demonstration(&self, rules: &Arc<Ruleset>) -> Option<Vec<Input>> {
        let fight = Fight::new(&self.setup(rules));
        let ticks_searched = &Cell::new(0);
        let (judge, inputs) = Default::default();
        let mut attempt = Attempt { rules, trial: self, fight, judge, inputs, ticks_searched };
        attempt.hold(Input::NONE, OPENING_TICKS);
        Some(attempt.completed()?.inputs)
    }
}

impl Attempt<'_> {
    fn hold(&mut self, input: Input, ticks: usize) {
        self.ticks_searched.update(|searched| searched + ticks);
        for _ in 0..ticks {
            self.fight.step(self.rules, [input, self.trial.dummy_input(self.rules, &self.fight)]);
            self.judge.follow(self.trial, &self.fight);
            self.inputs.push(input);
        }
    }

    fn toward(&self) -> Input {
        Input::toward(self.fight.bodies()[PLAYER].facing())
    }

    /// This attempt as it is, and after each further few ticks of moving toward the dummy.
    fn approaches(&self, longest_ticks: usize) -> impl Iterator<Item = Self> {
        let later = |attempt: &Self| {
            let mut later = attempt.clone();
            later.hold(later.toward(), 3);
            (later.judge.verdict == Verdict::Undecided).then_some(later)
        };
        std::iter::successors(Some(self.clone()), later).take(longest_ticks / 3)
    }

    fn completed(mut self) -> Option<Self> {
        let Some(&step) = self.trial.steps.get(self.judge.steps_done) else { return Some(self) };
        if self.ticks_searched.get() > MOST_TICKS_SEARCHED {
            return None;
        }
        if let Step::Overclocked(_) = step {
            self.hold(Input::DASH, 1);
        }
        let landings = self.approaches(LONGEST_WAIT_TICKS).flat_map(|mut ready| {
            let must_jump = self.rules[step.move_index()].is_aerial()
                && !ready.fight.bodies()[PLAYER].is_airborne();
            ready.hold(ready.toward() | Input::JUMP, must_jump.into());
            let tries = ready.approaches(if must_jump { LONGEST_RISE_TICKS } else { 3 });
            tries.filter_map(|attempt| attempt.landing(step)).collect::<Vec<_>>()
        });
        landings.take(WAYS_TRIED).find_map(Self::completed)
    }

    fn landing(mut self, step: Step) -> Option<Self> {
        let (steps_done, command) =
            (self.judge.steps_done, self.rules[step.move_index()].command()?);
        let steer = if command.is_aerial() { self.toward() } else { Input::NONE };
        let press = command.without_jump().buttons(self.toward().direction());
        self.hold(press.steered(steer), 1);
        let began = self.fight.tick() - 1;
        for _ in 0..PATIENCE_TICKS {
            let active_move = self.fight.bodies()[PLAYER].active_move;
            let is_winding = matches!(step, Step::Charged(_))
                && !(active_move.began_tick >= began && active_move.is_fully_charged());
            self.hold(if is_winding { press } else { steer }, 1);
            if self.judge.steps_done > steps_done || self.judge.verdict != Verdict::Undecided {
                break;
            }
        }
        (self.judge.steps_done > steps_done).then_some(self)
    }
}
