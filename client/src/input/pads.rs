//! Gamepads, which are polled. The first to be plugged in is player 1's, and keeps its place.

use crate::{platform::PadState, settings::Control};

/// A stick counts as pushed from the first of these, until it is back inside the second.
const AXIS_THRESHOLDS: [f32; 2] = [0.55, 0.4];
const MAX_PADS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Found,
    Lost,
    Pressed(Control),
}

#[derive(Default)]
pub struct Pads([Option<(u32, Vec<Control>)>; MAX_PADS]);

impl Pads {
    /// Gives what has happened since the last poll, with each pad's place.
    pub fn follow(&mut self, states: &[PadState]) -> Vec<(usize, PadEvent)> {
        let mut events = Vec::new();
        for (place, pad) in self.0.iter_mut().enumerate() {
            let is_gone =
                pad.take_if(|(id, _)| states.iter().all(|state| state.id != *id)).is_some();
            events.extend(is_gone.then_some((place, PadEvent::Lost)));
        }
        for state in states {
            let known =
                self.0.iter().position(|pad| pad.as_ref().is_some_and(|(id, _)| *id == state.id));
            let Some(place) = known.or_else(|| self.0.iter().position(Option::is_none)) else {
                continue;
            };
            let before = self.0[place].take().map(|(_, held)| held);
            let held = held_on(state, before.as_deref().unwrap_or_default());
            match before {
                // A browser reveals a pad at its first press, which is no command.
                None => events.push((place, PadEvent::Found)),
                Some(before) => {
                    let pressed = held.iter().filter(|control| !before.contains(control));
                    events.extend(pressed.map(|&control| (place, PadEvent::Pressed(control))));
                }
            }
            self.0[place] = Some((state.id, held));
        }
        events
    }

    /// Each pad's place, its id, and what is held on it.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32, &[Control])> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(place, pad)| pad.as_ref().map(|(id, held)| (place, *id, &held[..])))
    }
}

fn held_on(state: &PadState, before: &[Control]) -> Vec<Control> {
    let buttons = (0..32).filter(|number| state.buttons >> number & 1 == 1).map(Control::Button);
    let axes = state.axes.iter().zip(0..=u8::MAX).filter_map(|(&value, number)| {
        let control = Control::Axis(number, value > 0.0);
        (value.abs() >= AXIS_THRESHOLDS[usize::from(before.contains(&control))]).then_some(control)
    });
    buttons.chain(axes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pad(id: u32, x: f32) -> PadState {
        PadState { id, buttons: 0, axes: vec![x] }
    }

    #[test]
    fn a_stick_that_trembles_on_the_threshold_is_one_press() {
        let mut pads = Pads::default();
        let events: Vec<_> = [0.0, 0.56, 0.54, 0.56, 0.3, 0.5]
            .into_iter()
            .flat_map(|x| pads.follow(&[pad(7, x)]))
            .collect();
        assert_eq!(events, [(0, PadEvent::Found), (0, PadEvent::Pressed(Control::Axis(0, true)))]);
    }

    #[test]
    fn player_2_keeps_their_pad_when_player_1s_is_replaced() {
        let mut pads = Pads::default();
        pads.follow(&[pad(7, 0.0), pad(8, 0.0)]);
        assert_eq!(pads.follow(&[pad(8, 0.0)]), [(0, PadEvent::Lost)]);
        assert_eq!(pads.follow(&[pad(8, 0.0), pad(9, 0.0)]), [(0, PadEvent::Found)]);
    }
}
