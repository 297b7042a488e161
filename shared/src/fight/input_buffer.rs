//! The input buffer: turns held buttons into presses that wait a little for their turn.

use bytemuck::{Pod, Zeroable};

use super::{Cast, Fight, Phase};
use crate::{
    input::Input,
    rng::Rng,
    ruleset::{AirRecovery, HitStopPress, Ruleset},
};

/// When several go down together, the first of these wins.
const ATTACK_BUTTONS: [Input; 5] =
    [Input::THROW, Input::SPECIAL, Input::HEAVY, Input::KICK, Input::PUNCH];
const ANY_ATTACK: Input = Input::ATTACKS.union(Input::THROW);
const MAX_CHORD_TICKS: usize = 6;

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
    /// Another button has joined an attack's, after that one was acted on.
    amendment: BufferedPress,
    /// The waiting dash was pressed together with block. Both may be up again by the end of a hit-stop.
    dash_has_block: u8,
    /// What went down in each of the latest ticks, newest first.
    recent_presses: [Input; MAX_CHORD_TICKS],
}

impl InputBuffer {
    #[inline(always)]
    fn read(&mut self, rules: &Ruleset, input: Input, in_hit_stop: bool) {
        let pressed = input.difference(self.held);
        let before = std::mem::replace(&mut self.held, input);
        self.tap_ticks = self.tap_ticks.saturating_sub(1);
        let earlier = self.recent_presses;
        self.recent_presses =
            std::array::from_fn(|age| if age == 0 { pressed } else { earlier[age - 1] });
        if !in_hit_stop {
            self.amendment.age();
            for press in
                [&mut self.attack, &mut self.jump, &mut self.dash_button, &mut self.double_tap]
            {
                press.age();
            }
        }
        if !pressed.is_empty() {
            // What went down this recently counts as pressed together with this tick's.
            let lately =
                earlier[..rules.tuning.commands.chord_ticks as usize].iter().copied().collect();
            self.take_presses(rules, before, lately, in_hit_stop);
        }
    }

    /// Notes the buttons that have just gone down. `before` is what was held in the last tick.
    #[inline(never)]
    fn take_presses(&mut self, rules: &Ruleset, before: Input, lately: Input, in_hit_stop: bool) {
        let (input, pressed) = (self.held, self.held.difference(before));
        let turned = input.direction() != before.direction();
        // Reaching for the guard is a change of mind: nothing older should open it again.
        if pressed.contains(Input::BLOCK) && !lately.intersects(ANY_ATTACK | Input::DASH) {
            self.forget();
        }
        let press = BufferedPress::new(rules, in_hit_stop);
        if let Some(button) = ATTACK_BUTTONS.into_iter().find(|&button| pressed.contains(button)) {
            let mut tapped = lately.difference(Input::DIRECTIONS);
            // "Hold away to block" taps block by itself, and that is not meant as part of a command.
            tapped.set(Input::BLOCK, tapped.contains(Input::BLOCK) && input.direction() == 0);
            let together = (input | tapped).steered(lately);
            (self.attack_buttons, self.attack) = (button | together.difference(ANY_ATTACK), press);
        } else if lately.intersects(self.attack_buttons & ANY_ATTACK) {
            let earlier = self.attack_buttons;
            self.attack_buttons =
                (pressed | earlier.difference(Input::DIRECTIONS)).steered(earlier);
            self.amendment = BufferedPress((self.attack == BufferedPress::NONE).into());
        }
        if pressed.contains(Input::JUMP) {
            self.jump = press;
        }
        if pressed.contains(Input::DASH) {
            self.dash_button = press;
        }
        if (pressed | lately).contains(Input::DASH) {
            self.dash_has_block = (input | lately).contains(Input::BLOCK).into();
        }
        if turned && input.direction() != 0 {
            let again = self.tap_ticks > 0 && i32::from(self.tapped_direction) == input.direction();
            self.double_tap = if again { press } else { BufferedPress::NONE };
            (self.tapped_direction, self.tap_ticks) =
                (input.direction() as i8, rules.tuning.input.double_tap_ticks as u8 + 1);
        }
    }

    fn attack_press(&self) -> Press {
        Press { button: self.attack_buttons & ANY_ATTACK, held: self.attack_buttons }
    }

    /// The press that began the current move, if a button that came just after it has made it another command.
    pub fn take_amendment(&mut self) -> Option<Press> {
        self.amendment.take().then(|| self.attack_press())
    }

    /// Whether it has asked for something besides a throw: a jump, two attacks in turn, or an attack that
    /// no late button has made a throw of.
    pub fn has_hedged(&self) -> bool {
        let attacks = self.recent_presses.map(|pressed| pressed.intersects(ANY_ATTACK));
        self.held.contains(Input::JUMP)
            || self.jump != BufferedPress::NONE
            || attacks[MAX_CHORD_TICKS - 1]
            || attacks[0] && attacks[1..].contains(&true)
    }

    pub fn has_waiting_press(&self) -> bool {
        self.attack.0 | self.jump.0 | self.dash_button.0 != 0
    }

    /// For an enemy, which decides afresh on every tick, and whose turns are never a double tap.
    pub fn replace_with(&mut self, input: Input) {
        let attack = BufferedPress(input.contains(Input::PUNCH).into());
        *self = Self { held: input, attack_buttons: Input::PUNCH, attack, ..Self::zeroed() };
    }

    /// A jump or a dash is still waiting only if it could not do its usual work, as in the air.
    pub fn waiting_presses(&self) -> impl Iterator<Item = Press> {
        let tapped_block = if self.dash_has_block != 0 { Input::BLOCK } else { Input::NONE };
        let presses = [
            (self.attack, self.attack_press()),
            (self.jump, Press { button: Input::JUMP, held: self.held }),
            (self.dash_button, Press { button: Input::DASH, held: self.held | tapped_block }),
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
        *self = Self { held: self.held, recent_presses: self.recent_presses, ..Self::zeroed() };
    }
}

impl Fight {
    pub(super) fn read_inputs<C: Cast>(&mut self, rules: &Ruleset, inputs: [Input; 2]) {
        let (live, in_hit_stop) = (self.round.phase() == Phase::Live, self.hit_stop_ticks > 0);
        let players = C::players(self);
        for (body, input) in self.bodies[..players].iter_mut().zip(inputs) {
            if live {
                body.input.read(rules, input & rules.buttons, in_hit_stop);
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
