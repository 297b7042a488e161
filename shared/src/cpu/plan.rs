//! A short script of buttons.

use bytemuck::{Pod, Zeroable};

use crate::input::Input;

/// A press is held for this long, so that nothing after it joins its command.
const PRESS_TICKS: i32 = 8;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Hold {
    buttons: Input,
    ticks: u16,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Plan {
    holds: [Hold; 5],
    /// What it holds once the script has run out.
    afterwards: Input,
    /// The script's length. The CPU takes up no other plan before then.
    pub commit_ticks: u16,
}

impl Plan {
    pub fn new(script: impl IntoIterator<Item = (Input, i32)>, afterwards: Input) -> Self {
        let mut plan = Self { afterwards, ..Self::zeroed() };
        for (hold, (buttons, ticks)) in plan.holds.iter_mut().zip(script) {
            *hold = Hold { buttons, ticks: ticks.max(0) as u16 };
            plan.commit_ticks += hold.ticks;
        }
        plan
    }

    pub fn holding(buttons: Input) -> Self {
        Self::new([(buttons, 1)], buttons)
    }

    /// Holds each of `before` in turn, then `press`, and then guards. Going straight from the press to the
    /// guard saves a change of buttons, of which hands have few.
    pub fn pressing(before: &[(Input, i32)], press: Input) -> Self {
        Self::new(before.iter().copied().chain([(press, PRESS_TICKS)]), Input::BLOCK)
    }

    pub fn input_at(&self, mut tick: u32) -> Input {
        for hold in self.holds {
            match tick.checked_sub(hold.ticks.into()) {
                Some(later) => tick = later,
                None => return hold.buttons,
            }
        }
        self.afterwards
    }

    /// What is left of it for a CPU that stops paying attention: walking goes on, and no guard comes up.
    pub fn held_while_inattentive(&self) -> Input {
        let first = self.holds[0].buttons;
        if first.intersects(Input::ATTACKS) {
            Input::NONE
        } else {
            first & (Input::DIRECTIONS | Input::BLOCK | Input::CROUCH)
        }
    }
}
