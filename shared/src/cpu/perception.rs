//! All that the CPU knows: the fight as it was a while ago, and its own buttons since.
//!
//! Nothing newer than the reaction delay can be read from here, so none can leak into a decision.

use bytemuck::{Pod, Zeroable};

use super::hunch::Hunch;
use crate::{fight::Fight, input::Input};

/// It looks, and decides, once in this many ticks.
pub const GLANCE_TICKS: u32 = 4;
const MEMORY_TICKS: u32 = 64;
const GLANCES: usize = (MEMORY_TICKS / GLANCE_TICKS) as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Perception {
    glances: [Fight; GLANCES],
    own_inputs: [Input; MEMORY_TICKS as usize],
}

impl Perception {
    /// Stores the fight if it is time to look, and says whether it was.
    pub fn glance(&mut self, fight: &Fight, place: usize) -> bool {
        let due = fight.tick().is_multiple_of(GLANCE_TICKS);
        if due {
            let glance = &mut self.glances[slot(fight.tick())];
            *glance = *fight;
            glance.hide_buttons_except(place);
        }
        due
    }

    pub fn remember_own(&mut self, tick: u32, input: Input) {
        self.own_inputs[(tick % MEMORY_TICKS) as usize] = input;
    }

    /// The glance from `delay_ticks` before `now`, if it was watching then.
    pub fn seen(&self, now: u32, delay_ticks: u32) -> Option<&Fight> {
        let then = now.checked_sub(delay_ticks)?;
        let glance = &self.glances[slot(then)];
        (glance.tick() == then && !glance.bodies().is_empty()).then_some(glance)
    }

    /// A guess at the present: an old glance, played forward with its own buttons and a hunch
    /// about the opponent's.
    pub fn reckon(&self, seen: &Fight, now: u32, hunch: &mut Hunch) -> Fight {
        let mut guess = *seen;
        for tick in seen.tick()..now {
            hunch.step(&mut guess, self.own_inputs[(tick % MEMORY_TICKS) as usize]);
        }
        guess
    }
}

fn slot(tick: u32) -> usize {
    (tick / GLANCE_TICKS) as usize % GLANCES
}
