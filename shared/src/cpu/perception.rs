//! All that the CPU knows: the fight as it was a while ago, and its own buttons since.
//!
//! Nothing newer than the reaction delay can be read from here, so none can leak into a decision.

use bytemuck::{Pod, Zeroable};

use super::opponent_model::OpponentGuess;
use crate::{fight::Fight, input::Input, ruleset::Ruleset};

/// It looks, and decides, once in this many ticks.
pub const DECISION_TICKS: u32 = 4;
const MEMORY_TICKS: u32 = 64;
const SNAPSHOTS: usize = (MEMORY_TICKS / DECISION_TICKS) as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Perception {
    snapshots: [Fight; SNAPSHOTS],
    own_inputs: [Input; MEMORY_TICKS as usize],
}

impl Perception {
    /// Stores the fight if it is time to look, and says whether it was.
    pub fn observe(&mut self, fight: &Fight, body_index: usize) -> bool {
        let due = fight.tick().is_multiple_of(DECISION_TICKS);
        if due {
            let snapshot = &mut self.snapshots[slot(fight.tick())];
            *snapshot = *fight;
            snapshot.hide_buttons_except(body_index);
        }
        due
    }

    pub fn remember_own(&mut self, tick: u32, input: Input) {
        self.own_inputs[(tick % MEMORY_TICKS) as usize] = input;
    }

    /// The snapshot from `delay_ticks` before `now`, if it was watching then.
    pub fn seen(&self, now: u32, delay_ticks: u32) -> Option<&Fight> {
        let then = now.checked_sub(delay_ticks)?;
        let snapshot = &self.snapshots[slot(then)];
        (snapshot.tick() == then && !snapshot.bodies().is_empty()).then_some(snapshot)
    }

    /// A guess at the present: an old snapshot, played forward with its own buttons and a guess
    /// at the opponent's.
    pub fn predict(
        &self,
        rules: &Ruleset,
        seen: &Fight,
        now: u32,
        opponent_guess: &mut OpponentGuess,
    ) -> Fight {
        let mut present = *seen;
        for tick in seen.tick()..now {
            opponent_guess.step(
                rules,
                &mut present,
                self.own_inputs[(tick % MEMORY_TICKS) as usize],
            );
        }
        present
    }
}

fn slot(tick: u32) -> usize {
    (tick / DECISION_TICKS) as usize % SNAPSHOTS
}
