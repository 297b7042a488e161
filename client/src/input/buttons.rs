//! Carries a person's presses from frames to ticks. A frame may run no tick or several, and a tap
//! may begin and end inside one frame; each press still reaches exactly one tick as a press.

use std::collections::VecDeque;

use bevy::prelude::*;
use clash_shared::input::Input;

/// Beyond this many states that no tick has taken, the oldest is dropped.
const MAX_WAITING: usize = 8;

/// The buttons of each person at this device.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct LocalInputs {
    #[deref]
    buttons: [Buttons; 2],
    pub hold_away_to_block: bool,
    /// Two people share this device, so each has their own keys and pads.
    pub has_two_people: bool,
}

impl LocalInputs {
    pub fn begin_frame(&mut self, hold_away_to_block: bool) {
        self.hold_away_to_block = hold_away_to_block;
        self.buttons.iter_mut().for_each(|buttons| buttons.just_pressed = false);
    }

    pub fn set(&mut self, held: [Input; 2]) {
        self.buttons.iter_mut().zip(held).for_each(|(buttons, held)| buttons.set(held));
    }

    /// Forgets presses that were meant for a menu.
    pub fn skip_to_present(&mut self) {
        for buttons in &mut self.buttons {
            buttons.taken = buttons.held();
            buttons.waiting.clear();
        }
    }
}

#[derive(Default)]
pub struct Buttons {
    /// What the last tick was given.
    taken: Input,
    waiting: VecDeque<Input>,
    just_pressed: bool,
}

impl Buttons {
    /// What is held now.
    pub fn held(&self) -> Input {
        self.waiting.back().copied().unwrap_or(self.taken)
    }

    /// Whether any button went down in this frame.
    pub fn was_just_pressed(&self) -> bool {
        self.just_pressed
    }

    /// Whether anything has changed that no tick has taken.
    pub fn has_news(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Changes to different buttons share a tick, so that a chord is not spread over several.
    pub fn set(&mut self, held: Input) {
        let changed = held ^ self.held();
        self.just_pressed |= changed.intersects(held);
        let before_last = self.waiting.iter().nth_back(1).copied().unwrap_or(self.taken);
        match self.waiting.back_mut() {
            _ if changed.is_empty() => {}
            Some(last) if !changed.intersects(*last ^ before_last) => *last = held,
            _ => self.waiting.push_back(held),
        }
        if self.waiting.len() > MAX_WAITING {
            self.take();
        }
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> Input {
        self.taken = self.waiting.pop_front().unwrap_or(self.taken);
        self.taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_after(changes: &[Input]) -> [Input; 4] {
        let mut buttons = Buttons::default();
        changes.iter().for_each(|&held| buttons.set(held));
        std::array::from_fn(|_| buttons.take())
    }

    #[test]
    fn taps_inside_one_frame_each_reach_one_tick() {
        let (punch, none) = (Input::PUNCH, Input::NONE);
        assert_eq!(ticks_after(&[punch, none]), [punch, none, none, none]);
        assert_eq!(ticks_after(&[punch, none, punch, none]), [punch, none, punch, none]);
    }

    #[test]
    fn a_chord_reaches_the_first_tick_whole() {
        let chord = Input::JUMP | Input::KICK;
        assert_eq!(ticks_after(&[Input::KICK, chord]), [chord; 4]);
    }
}
