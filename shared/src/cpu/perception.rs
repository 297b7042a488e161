//! All that the CPU knows: the fight as it was a while ago, and its own buttons since.
//!
//! Decisions are made from [`Perception::reckon`] alone, so nothing newer can leak into them.

use bytemuck::{Pod, Zeroable};

use crate::{
    fight::{Body, Fight, State},
    input::Input,
};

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

    /// Its best guess at the present: the old glance, played forward with its own buttons and an
    /// opponent who carries on as they seemed to be.
    pub fn reckon(&self, place: usize, now: u32, delay_ticks: u32) -> Option<Fight> {
        let mut guess = *self.seen(now, delay_ticks)?;
        let mut inputs = [apparent_input(&guess.bodies()[1 - place]); 2];
        for tick in guess.tick()..now {
            inputs[place] = self.own_inputs[(tick % MEMORY_TICKS) as usize];
            guess.step(inputs);
        }
        Some(guess)
    }
}

fn slot(tick: u32) -> usize {
    (tick / GLANCE_TICKS) as usize % GLANCES
}

/// The buttons that an onlooker would say a body is holding.
fn apparent_input(body: &Body) -> Input {
    match body.state() {
        State::Free => Input::toward(body.velocity.x),
        State::Blocking => Input::BLOCK,
        _ => Input::NONE,
    }
}
