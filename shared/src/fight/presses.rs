//! The input buffer: turns held buttons into presses that wait a little for their turn.

use bytemuck::{Pod, Zeroable};

use super::{Fight, Phase};
use crate::input::Input;

/// How early a press may be and still come out.
const BUFFER_TICKS: u8 = 8;
/// A press made in hit-stop waits as long as it has to.
const UNTIL_LEGAL: u8 = u8::MAX;
/// When several go down together, the first of these wins.
const ATTACK_BUTTONS: [Input; 3] = [Input::SPECIAL, Input::KICK, Input::PUNCH];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Presses {
    pub held: Input,
    /// The attack button that is waiting. A newer press replaces it.
    attack: Input,
    /// Chances that each waiting press has left to come out.
    attack_chances: u8,
    jump_chances: u8,
    padding: [u8; 2],
}

impl Presses {
    fn read(&mut self, input: Input, in_hit_stop: bool) {
        let pressed = input.difference(self.held);
        self.held = input;

        let fresh = if in_hit_stop { UNTIL_LEGAL } else { BUFFER_TICKS + 1 };
        if !in_hit_stop {
            for chances in [&mut self.attack_chances, &mut self.jump_chances] {
                if *chances != UNTIL_LEGAL {
                    *chances = chances.saturating_sub(1);
                }
            }
        }
        // Reaching for the guard is a change of mind: nothing older should open it again.
        if pressed.contains(Input::BLOCK) {
            self.forget();
        }
        if let Some(button) = ATTACK_BUTTONS.into_iter().find(|&button| pressed.contains(button)) {
            (self.attack, self.attack_chances) = (button, fresh);
        }
        if pressed.contains(Input::JUMP) {
            self.jump_chances = fresh;
        }
    }

    pub fn take_attack(&mut self) -> Option<Input> {
        (std::mem::take(&mut self.attack_chances) > 0).then_some(self.attack)
    }

    /// Holding jump keeps jumping, as tapping it would.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jump_chances) > 0 || self.held.contains(Input::JUMP)
    }

    pub fn forget(&mut self) {
        *self = Self { held: self.held, ..Self::zeroed() };
    }
}

impl Fight {
    pub(super) fn read_inputs(&mut self, inputs: [Input; 2]) {
        let (live, in_hit_stop) = (self.round.phase() == Phase::Live, self.hit_stop_ticks > 0);
        for (body, input) in self.bodies.iter_mut().zip(inputs) {
            if live {
                body.presses.read(input.intersection(Input::all()), in_hit_stop);
            } else {
                body.presses = Presses::zeroed();
            }
        }
    }

    /// Erases what an onlooker cannot see: the buttons that the other bodies hold or have waiting.
    pub(crate) fn hide_buttons_except(&mut self, place: usize) {
        for other in self.places().filter(|&other| other != place) {
            self.bodies[other].presses = Presses::zeroed();
        }
    }
}
