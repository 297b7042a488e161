//! All that the CPU knows: the fight as it was a while ago, and its own buttons since.
//!
//! Nothing newer than the reaction delay can be read from here, so none can leak into a decision.

use bytemuck::{Pod, Zeroable};

use super::opponent_model::OpponentGuess;
use crate::{fight::Fight, input::Input, ruleset::Ruleset};

/// It looks once in this many ticks.
pub const LOOK_TICKS: u32 = 4;
const MEMORY_TICKS: u32 = 80;
const INPUTS_KEPT: usize = 128;
const SNAPSHOTS: usize = (MEMORY_TICKS / LOOK_TICKS) as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Perception {
    snapshots: [Fight; SNAPSHOTS],
    own_inputs: [Input; INPUTS_KEPT],
}

impl Perception {
    /// Stores the fight if it is time to look, and says whether it was.
    pub fn observe(&mut self, fight: &Fight, body_index: usize) -> bool {
        let due = fight.tick().is_multiple_of(LOOK_TICKS);
        if due {
            let snapshot = &mut self.snapshots[slot(fight.tick())];
            *snapshot = *fight;
            snapshot.hide_buttons_except(body_index);
        }
        due
    }

    /// It may be told ahead of time, as it knows what it is about to press.
    pub fn remember_own(&mut self, tick: u32, input: Input) {
        self.own_inputs[tick as usize % INPUTS_KEPT] = input;
    }

    /// The snapshot from `delay_ticks` before `now`, if it was watching then.
    pub fn seen(&self, now: u32, delay_ticks: u32) -> Option<&Fight> {
        let then = now.checked_sub(delay_ticks)?;
        let snapshot = &self.snapshots[slot(then)];
        (snapshot.tick() == then && !snapshot.bodies().is_empty()).then_some(snapshot)
    }

    /// A guess at the fight on tick `until`: an old snapshot, played forward with its own buttons and a
    /// guess at the opponent's.
    pub fn predict(
        &self,
        rules: &Ruleset,
        seen: &Fight,
        until: u32,
        opponent_guess: &mut OpponentGuess,
    ) -> Fight {
        let mut present = *seen;
        for tick in seen.tick()..until {
            opponent_guess.step(rules, &mut present, self.own_inputs[tick as usize % INPUTS_KEPT]);
        }
        present
    }
}

fn slot(tick: u32) -> usize {
    (tick / LOOK_TICKS) as usize % SNAPSHOTS
}
