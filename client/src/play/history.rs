//! The fight's latest states, for whatever looks back: blending between ticks, the FINISH replay, and
//! stepping backward.

use clash_shared::{fight::Fight, units::TICKS_PER_SECOND};

#[derive(Default)]
pub struct History {
    /// A ring, by tick. A rollback writes over the states that it takes back.
    states: Vec<Option<Fight>>,
    /// The fight was put at this tick, and did not play up to it.
    pub jumped_to: Option<u32>,
}

impl History {
    pub const TICKS: u32 = 6 * TICKS_PER_SECOND as u32;

    pub fn record(&mut self, fight: &Fight) {
        self.states.resize_with(Self::TICKS as usize, || None);
        self.states[(fight.tick() % Self::TICKS) as usize] = Some(*fight);
    }

    pub fn forget(&mut self) {
        self.states.fill_with(|| None);
    }

    /// Forgets everything, as `fight` does not follow from it.
    pub fn restart(&mut self, fight: &Fight) {
        self.forget();
        self.record(fight);
        self.jumped_to = Some(fight.tick());
    }

    /// The state from which `tick` was simulated.
    pub fn get(&self, tick: u32) -> Option<&Fight> {
        let state = self.states.get((tick % Self::TICKS) as usize)?.as_ref();
        state.filter(|state| state.tick() == tick)
    }
}
