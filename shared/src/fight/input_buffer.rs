//! The input buffer: turns held buttons into presses that wait a little for their turn.

use bytemuck::{Pod, Zeroable};

use super::{Fight, Phase};
use crate::{
    input::Input,
    rng::Rng,
    ruleset::{AirRecovery, HitStopPress, Ruleset},
};

/// When several go down together, the first of these wins.
const ATTACK_BUTTONS: [Input; 4] = [Input::SPECIAL, Input::HEAVY, Input::KICK, Input::PUNCH];

/// A press that has not been acted on, as the number of ticks left that could act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct BufferedPress(u8);

impl BufferedPress {
    const NONE: Self = Self(0);
    const UNTIL_LEGAL: Self = Self(u8::MAX);

    fn new(rules: &Ruleset, in_hit_stop: bool) -> Self {
        if in_hit_stop && rules.policies.hit_stop_press == HitStopPress::Waits {
            Self::UNTIL_LEGAL
        } else {
            Self(rules.tuning.input.buffer_ticks as u8 + 1)
        }
    }

    fn age(&mut self) {
        if *self != Self::UNTIL_LEGAL {
            self.0 = self.0.saturating_sub(1);
        }
    }

    fn take(&mut self) -> bool {
        std::mem::take(&mut self.0) > 0
    }
}

/// A press that could start a move.
#[derive(Clone, Copy)]
pub struct Press {
    pub button: Input,
    /// The directions and the block button that were held with it.
    pub held: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct InputBuffer {
    pub held: Input,
    /// The waiting attack's button, with all else that was held but the other attacks. A newer press replaces it.
    attack_buttons: Input,
    attack: BufferedPress,
    jump: BufferedPress,
    dash_button: BufferedPress,
    double_tap: BufferedPress,
    tapped_direction: i8,
    /// Ticks left in which tapping that direction again is a double tap.
    tap_ticks: u8,
    padding: [u8; 2],
}

impl InputBuffer {
    fn read(&mut self, rules: &Ruleset, input: Input, in_hit_stop: bool) {
        let pressed = input.difference(self.held);
        let turned = input.direction() != self.held.direction();
        self.held = input;
        self.tap_ticks = self.tap_ticks.saturating_sub(1);
        if !in_hit_stop {
            for press in
                [&mut self.attack, &mut self.jump, &mut self.dash_button, &mut self.double_tap]
            {
                press.age();
            }
        }
        if pressed.is_empty() {
            return;
        }

        // Reaching for the guard is a change of mind: nothing older should open it again.
        if pressed.contains(Input::BLOCK) {
            self.forget();
        }
        let press = BufferedPress::new(rules, in_hit_stop);
        if let Some(button) = ATTACK_BUTTONS.into_iter().find(|&button| pressed.contains(button)) {
            (self.attack_buttons, self.attack) = (button | input.difference(Input::ATTACKS), press);
        }
        if pressed.contains(Input::JUMP) {
            self.jump = press;
        }
        if pressed.contains(Input::DASH) {
            self.dash_button = press;
        }
        if turned && input.direction() != 0 {
            let again = self.tap_ticks > 0 && i32::from(self.tapped_direction) == input.direction();
            self.double_tap = if again { press } else { BufferedPress::NONE };
            (self.tapped_direction, self.tap_ticks) =
                (input.direction() as i8, rules.tuning.input.double_tap_ticks as u8 + 1);
        }
    }

    /// For an enemy, which decides afresh on every tick, and whose turns are never a double tap.
    pub fn replace_with(&mut self, input: Input) {
        let attack = BufferedPress(input.contains(Input::PUNCH).into());
        *self = Self { held: input, attack_buttons: Input::PUNCH, attack, ..Self::zeroed() };
    }

    /// A jump or a dash is still waiting only if it could not do its usual work, as in the air.
    pub fn waiting_presses(&self) -> impl Iterator<Item = Press> {
        let attack = self.attack_buttons.intersection(Input::ATTACKS);
        let presses = [
            (self.attack, Press { button: attack, held: self.attack_buttons }),
            (self.jump, Press { button: Input::JUMP, held: self.held }),
            (self.dash_button, Press { button: Input::DASH, held: self.held }),
        ];
        presses
            .into_iter()
            .filter(|&(buffered, _)| buffered != BufferedPress::NONE)
            .map(|(_, press)| press)
    }

    pub fn consume(&mut self, press: Press) {
        match press.button {
            Input::JUMP => self.jump = BufferedPress::NONE,
            Input::DASH => self.dash_button = BufferedPress::NONE,
            _ => self.attack = BufferedPress::NONE,
        }
    }

    /// Holding jump keeps jumping, as tapping it would.
    pub fn take_jump(&mut self) -> bool {
        self.jump.take() || self.held.contains(Input::JUMP)
    }

    pub fn take_dash_button(&mut self) -> bool {
        self.dash_button.take()
    }

    /// The direction of a dash, which is 0 if the button was pressed with none held.
    pub fn take_dash(&mut self) -> Option<i32> {
        let tapped = self.double_tap.take().then_some(self.tapped_direction.into());
        self.dash_button.take().then_some(self.held.direction()).or(tapped)
    }

    pub fn take_recovery(&mut self, policy: AirRecovery) -> bool {
        let is_held = self.held.intersects(Input::JUMP | Input::BLOCK);
        self.jump.take() | self.dash_button.take() | (is_held && policy == AirRecovery::HeldButton)
    }

    pub fn forget(&mut self) {
        *self = Self { held: self.held, ..Self::zeroed() };
    }
}

impl Fight {
    pub(super) fn read_inputs(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        let (live, in_hit_stop) = (self.round.phase() == Phase::Live, self.hit_stop_ticks > 0);
        let players = self.players();
        for (body, input) in self.bodies[..players].iter_mut().zip(inputs) {
            if live {
                body.input.read(rules, input.intersection(Input::all()), in_hit_stop);
            } else {
                body.input = InputBuffer::zeroed();
            }
        }
    }

    /// Erases what an onlooker cannot see: the buttons that the other bodies hold or have waiting,
    /// and how chance will fall.
    pub(crate) fn hide_buttons_except(&mut self, body_index: usize) {
        self.rng = Rng::new(self.tick.into());
        for other in self.body_indices().filter(|&other| other != body_index) {
            self.bodies[other].input = InputBuffer::zeroed();
        }
    }
}
