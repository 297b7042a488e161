//! What the fingers on the on-screen controls mean.

use bevy::prelude::*;
use clash_shared::input::Input;

use super::pointers::Pointers;

/// How far the stick is pushed to walk, to jump or crouch, and to dash, in points at the usual size.
const WALK_REACH: f32 = 13.0;
const RISE_REACH: f32 = 24.0;
pub const DASH_REACH: f32 = 62.0;
/// A thumb that rests at the edge of a dash must come back this far before it dashes again.
const DASH_RELEASE: f32 = 12.0;
/// A push counts as up or down only when it is at least this steep, since a thumb moves in an arc.
const LEAST_SLOPE: f32 = 0.6;
/// A push steeper than this is straight up or down.
const STRAIGHT_SLOPE: f32 = 2.4;

/// The on-screen controls, as they were last drawn.
#[derive(Resource, Default)]
pub struct TouchTargets {
    pub buttons: Vec<(Rect, Input)>,
    pub stick: Option<Stick>,
}

pub struct Stick {
    /// The stick comes to wherever a finger lands in here.
    pub zone: Rect,
    pub scale: f32,
    /// Assistive technology cannot drag, so it has a place to press for each direction.
    pub directions: Vec<(Rect, Input)>,
}

impl TouchTargets {
    /// Everywhere that a press belongs to the fight.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.buttons
            .iter()
            .map(|&(area, _)| area)
            .chain(self.stick.as_ref().map(|stick| stick.zone))
    }

    /// What assistive technology presses by using the control at this point.
    pub(super) fn activated_at(&self, at: Vec2) -> Input {
        let direction = || nearest(&self.stick.as_ref()?.directions, at);
        nearest(&self.buttons, at).or_else(direction).unwrap_or_default()
    }

    /// Where the finger on the stick came down, and where it is now.
    pub fn stick_press(&self, pointers: &Pointers) -> Option<(Vec2, Vec2)> {
        pointers.presses().filter(|&(began_at, _)| self.is_stick(began_at)).last()
    }

    fn is_stick(&self, began_at: Vec2) -> bool {
        self.stick.as_ref().is_some_and(|stick| stick.zone.contains(began_at))
            && nearest(&self.buttons, began_at).is_none()
    }

    /// `before` is what this returned last time.
    pub(super) fn held(&self, pointers: &Pointers, before: Input) -> Input {
        let on_buttons = pointers.presses().filter(|&(began_at, _)| !self.is_stick(began_at));
        let buttons = on_buttons.map(|(began_at, at)| {
            // One thumb works all the buttons, so sliding from block to another button holds both.
            let block = nearest(&self.buttons, began_at)
                .filter(|&first| first == Input::BLOCK && self.stick.is_some());
            block.into_iter().chain(nearest(&self.buttons, at)).collect::<Input>()
        });
        let pushed = self.stick.as_ref().zip(self.stick_press(pointers));
        let directions = pushed.map(|(stick, (began_at, at))| {
            pushed_directions((at - began_at) / stick.scale, before)
        });
        buttons.chain(directions).collect()
    }
}

/// Round buttons have square targets, which overlap at their corners.
fn nearest(targets: &[(Rect, Input)], at: Vec2) -> Option<Input> {
    let under = targets.iter().filter(|(area, _)| area.contains(at));
    let distance = |area: &Rect| area.center().distance_squared(at);
    under
        .min_by(|(first, _), (second, _)| distance(first).total_cmp(&distance(second)))
        .map(|&(_, button)| button)
}

fn pushed_directions(push: Vec2, before: Input) -> Input {
    let (across, along) = (push.x.abs(), push.y.abs());
    let is_vertical = along >= RISE_REACH && along >= across * LEAST_SLOPE;
    let is_sideways = across >= WALK_REACH && along <= across * STRAIGHT_SLOPE;
    let dash_reach = DASH_REACH - if before.contains(Input::DASH) { DASH_RELEASE } else { 0.0 };
    [
        (is_sideways, if push.x < 0.0 { Input::LEFT } else { Input::RIGHT }),
        (is_vertical, if push.y < 0.0 { Input::JUMP } else { Input::CROUCH }),
        (!is_vertical && across >= dash_reach, Input::DASH),
    ]
    .into_iter()
    .filter_map(|(is_pushed, button)| is_pushed.then_some(button))
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{input::pointers::PointerAction, paint::rect};

    fn held_by(strokes: &[[(f32, f32); 2]]) -> Input {
        let targets = TouchTargets {
            buttons: vec![
                (rect(300.0, 0.0, 60.0, 60.0), Input::BLOCK),
                (rect(350.0, 0.0, 60.0, 60.0), Input::SPECIAL),
            ],
            stick: Some(Stick {
                zone: rect(0.0, 0.0, 200.0, 200.0),
                scale: 1.0,
                directions: Vec::new(),
            }),
        };
        let mut pointers = Pointers::default();
        for (finger, &[from, to]) in (0..).zip(strokes) {
            pointers.apply(Some(finger), PointerAction::Press, from.into());
            pointers.apply(Some(finger), PointerAction::Move, to.into());
        }
        targets.held(&pointers, Input::NONE)
    }

    #[test]
    fn the_stick_walks_jumps_crouches_and_dashes_from_wherever_it_is_touched() {
        for (push, expected) in [
            ((6.0, -6.0), Input::NONE),
            ((-30.0, 10.0), Input::LEFT),
            ((50.0, -26.0), Input::RIGHT),
            ((10.0, -40.0), Input::JUMP),
            ((70.0, -70.0), Input::RIGHT | Input::JUMP),
            ((-30.0, 30.0), Input::LEFT | Input::CROUCH),
            ((230.0, -50.0), Input::RIGHT | Input::DASH),
        ] {
            assert_eq!(
                held_by(&[[(100.0, 80.0), (100.0 + push.0, 80.0 + push.1)]]),
                expected,
                "{push:?}"
            );
        }
    }

    #[test]
    fn a_thumb_that_trembles_at_the_edge_dashes_once() {
        let dashes =
            |reach, before| pushed_directions(Vec2::X * reach, before).contains(Input::DASH);
        assert_eq!(
            [dashes(58.0, Input::NONE), dashes(58.0, Input::DASH), dashes(45.0, Input::DASH)],
            [false, true, false]
        );
    }

    #[test]
    fn two_thumbs_make_a_reversal_and_a_burst() {
        let (block, special) = ((330.0, 30.0), (380.0, 30.0));
        assert_eq!(held_by(&[[block, special]]), Input::BLOCK | Input::SPECIAL);
        assert_eq!(held_by(&[[special, block]]), Input::BLOCK);
        assert!(
            held_by(&[[block, block], [(100.0, 80.0), (20.0, 80.0)]])
                .contains(Input::BLOCK | Input::DASH)
        );
    }
}
