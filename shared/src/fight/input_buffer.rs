//! The input buffer: turns held buttons into presses that wait a little for their turn.

use bytemuck::{Pod, Zeroable};

use super::{Fight, Phase};
use crate::{input::Input, rng::Rng};

/// How early a press may be and still come out.
const BUFFER_TICKS: u8 = 8;
/// The longest from one press of a direction to the next that makes a dash.
const DOUBLE_TAP_TICKS: u8 = 26;
/// When several go down together, the first of these wins.
const ATTACK_BUTTONS: [Input; 4] = [Input::SPECIAL, Input::HEAVY, Input::KICK, Input::PUNCH];

/// A press that has not been acted on, as the number of ticks left that could act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct BufferedPress(u8);

impl BufferedPress {
    const FRESH: Self = Self(BUFFER_TICKS + 1);
    /// A press made in hit-stop waits as long as it has to.
    const UNTIL_LEGAL: Self = Self(u8::MAX);

    fn age(&mut self) {
        if *self != Self::UNTIL_LEGAL {
            self.0 = self.0.saturating_sub(1);
        }
    }

    fn take(&mut self) -> bool {
        std::mem::take(&mut self.0) > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct InputBuffer {
    pub held: Input,
    /// The waiting attack's button, with crouch if that was held. A newer press replaces it.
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
    fn read(&mut self, input: Input, in_hit_stop: bool) {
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
        let press = if in_hit_stop { BufferedPress::UNTIL_LEGAL } else { BufferedPress::FRESH };
        if let Some(button) = ATTACK_BUTTONS.into_iter().find(|&button| pressed.contains(button)) {
            (self.attack_buttons, self.attack) =
                (button | input.intersection(Input::CROUCH), press);
        }
        if pressed.contains(Input::JUMP) {
            self.jump = press;
        }
        if pressed.contains(Input::DASH) {
            self.dash_button = press;
        }
        if turned && input.direction() != 0 {
            let again = self.tap_ticks > 0 && i32::from(self.tapped_direction) == input.direction();
            self.double_tap = if again { press } else { BufferedPress(0) };
            (self.tapped_direction, self.tap_ticks) =
                (input.direction() as i8, DOUBLE_TAP_TICKS + 1);
        }
    }

    /// For an enemy, whose changes of direction are never a double tap.
    pub fn command(&mut self, input: Input) {
        let attack =
            if input.contains(Input::PUNCH) { BufferedPress::FRESH } else { BufferedPress(0) };
        *self = Self { held: input, attack_buttons: Input::PUNCH, attack, ..Self::zeroed() };
    }

    pub fn take_attack(&mut self) -> Option<Input> {
        self.attack.take().then_some(self.attack_buttons)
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

    pub fn take_recovery(&mut self) -> bool {
        self.jump.take()
            | self.dash_button.take()
            | self.held.intersects(Input::JUMP | Input::BLOCK)
    }

    pub fn forget(&mut self) {
        *self = Self { held: self.held, ..Self::zeroed() };
    }
}

impl Fight {
    pub(super) fn read_inputs(&mut self, inputs: [Input; 2]) {
        let (live, in_hit_stop) = (self.round.phase() == Phase::Live, self.hit_stop_ticks > 0);
        let players = self.players();
        for (body, input) in self.bodies[..players].iter_mut().zip(inputs) {
            if live {
                body.input.read(input.intersection(Input::all()), in_hit_stop);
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
