//! Gamepads, which are polled. The first to be plugged in is player 1's, and keeps its place.

use crate::{platform::PadState, settings::Control};

/// A stick counts as pushed once it passes the first threshold, until it falls back below the
/// second.
const AXIS_THRESHOLDS: [f32; 2] = [0.55, 0.4];
/// Some pads give their d-pad as one axis, a hat, which rests beyond where any stick can reach.
const HAT_AT_REST: f32 = 1.1;
const MAX_PADS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Found,
    Lost,
    Pressed(Control),
}

#[derive(Default)]
pub struct Pads {
    /// Each one's id, and what is held on it.
    pads: [Option<(u32, Vec<Control>)>; MAX_PADS],
    /// For each, the axis that is a hat, if one is.
    hats: [Option<usize>; MAX_PADS],
}

impl Pads {
    /// Gives what has happened since the last poll, with each pad's place.
    pub fn follow(&mut self, states: &[PadState]) -> Vec<(usize, PadEvent)> {
        let mut events = Vec::new();
        for (place, pad) in self.pads.iter_mut().enumerate() {
            let is_gone =
                pad.take_if(|(id, _)| states.iter().all(|state| state.id != *id)).is_some();
            events.extend(is_gone.then_some((place, PadEvent::Lost)));
        }
        for state in states {
            let known = self
                .pads
                .iter()
                .position(|pad| pad.as_ref().is_some_and(|(id, _)| *id == state.id));
            let Some(place) = known.or_else(|| self.pads.iter().position(Option::is_none)) else {
                continue;
            };
            let before = self.pads[place].take().map(|(_, held)| held);
            let known_hat = self.hats[place].filter(|_| before.is_some());
            self.hats[place] =
                known_hat.or_else(|| state.axes.iter().position(|&value| value > HAT_AT_REST));
            let held = held_on(state, self.hats[place], before.as_deref().unwrap_or_default());
            match before {
                // A browser reveals a pad only at its first press, so that press is not taken as a
                // command.
                None => events.push((place, PadEvent::Found)),
                Some(before) => {
                    let pressed = held.iter().filter(|control| !before.contains(control));
                    events.extend(pressed.map(|&control| (place, PadEvent::Pressed(control))));
                }
            }
            self.pads[place] = Some((state.id, held));
        }
        events
    }

    /// Each pad's place, its id, and what is held on it.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32, &[Control])> {
        self.pads
            .iter()
            .enumerate()
            .filter_map(|(place, pad)| pad.as_ref().map(|(id, held)| (place, *id, &held[..])))
    }
}

/// A hat gives its eight directions from -1 to 1, clockwise from up. They become the standard d-pad's buttons.
fn hat_buttons(value: f32) -> &'static [u8] {
    const DIRECTIONS: [&[u8]; 8] =
        [&[12], &[12, 15], &[15], &[15, 13], &[13], &[13, 14], &[14], &[14, 12]];
    DIRECTIONS.get(((value + 1.0) * 3.5).round() as usize).copied().unwrap_or_default()
}

fn held_on(state: &PadState, hat: Option<usize>, before: &[Control]) -> Vec<Control> {
    let buttons = (0..32).filter(|number| state.buttons >> number & 1 == 1).map(Control::Button);
    let axes = state
        .axes
        .iter()
        .zip(0..=u8::MAX)
        .filter(|&(_, number)| Some(number.into()) != hat)
        .filter_map(|(&value, number)| {
            let control = Control::Axis(number, value > 0.0);
            (value.abs() >= AXIS_THRESHOLDS[usize::from(before.contains(&control))])
                .then_some(control)
        });
    let d_pad =
        hat.and_then(|hat| state.axes.get(hat)).map_or(&[][..], |&value| hat_buttons(value));
    buttons.chain(axes).chain(d_pad.iter().copied().map(Control::Button)).collect()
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

    #[test]
    fn a_hat_is_a_d_pad_and_holds_nothing_at_rest() {
        let mut pads = Pads::default();
        for (value, buttons) in [
            (3.29, &[][..]),
            (-1.0, &[12]),
            (-0.43, &[15]),
            (0.14, &[13]),
            (0.71, &[14]),
            (0.43, &[13, 14]),
            (3.29, &[]),
        ] {
            pads.follow(&[pad(7, value)]);
            let expected: Vec<_> = buttons.iter().copied().map(Control::Button).collect();
            assert_eq!(pads.iter().next().unwrap().2, expected, "{value}");
        }
    }
}
