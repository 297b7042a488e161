//! A press belongs to the screen on which it began. So does the second half of a double tap, and so does
//! the rest of a run of mashing: neither was aimed at what has appeared since.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    input::{
        Gesture, Press, TouchTargets,
        pointers::{PointerAction, PointerEvent},
    },
    settings::{Action, Control},
};

/// Presses closer together than this are a double tap, or mashing. It is the systems' usual double-click time.
const REPEAT_WINDOW: Duration = Duration::from_millis(500);
/// How far a finger strays between the taps of a pair, or off a button that it is mashing, in points.
const FINGER_STRAY: f32 = 24.0;
const MOUSE_STRAY: f32 = 6.0;
const MAX_POINTERS: usize = 16;

#[derive(Default)]
pub struct PressGuard {
    /// Where each pointer that is down on this screen's behalf went down.
    own_pointers: Vec<Vec2>,
    /// The last key or button to go down in this screen's menu. Only that one may repeat.
    own_control: Option<Control>,
    last_tap: Option<(Vec2, Duration)>,
    tap_on_screen_before: Option<(Vec2, Duration)>,
    last_fight_press: Option<Duration>,
    /// The touch buttons as they last were. They go away at a K.O., from under the thumb.
    fight_buttons: Vec<Rect>,
}

impl PressGuard {
    pub fn change_screen(&mut self) {
        self.own_pointers.clear();
        self.own_control = None;
        self.tap_on_screen_before = self.last_tap.take().or(self.tap_on_screen_before);
    }

    /// The gesture as this screen should hear it, if it should at all.
    pub fn filter(
        &mut self,
        gesture: Gesture,
        in_menu: bool,
        targets: &TouchTargets,
        now: Duration,
    ) -> Option<Gesture> {
        match gesture {
            Gesture::Press(press) => self.owns_press(press, in_menu, now).then_some(gesture),
            Gesture::Pointer(pointer) => {
                let is_own = self.owns_pointer(pointer, targets, now);
                Some(Gesture::Pointer(PointerEvent {
                    began_at: pointer.began_at.filter(|_| is_own),
                    ..pointer
                }))
            }
            _ => {
                self.last_fight_press = None;
                Some(gesture)
            }
        }
    }

    fn is_mashing(&self, now: Duration) -> bool {
        self.last_fight_press.is_some_and(|then| now - then < REPEAT_WINDOW)
    }

    fn owns_press(&mut self, press: Press, in_menu: bool, now: Duration) -> bool {
        if press.repeat {
            return self.own_control == Some(press.control);
        }
        let is_for_fight =
            matches!(press.action, Some(Action::Hold(_))) && (!in_menu || self.is_mashing(now));
        self.last_fight_press = is_for_fight.then_some(now);
        self.own_control = (!is_for_fight).then_some(press.control);
        !is_for_fight
    }

    fn owns_pointer(
        &mut self,
        pointer: PointerEvent,
        targets: &TouchTargets,
        now: Duration,
    ) -> bool {
        let Some(began_at) = pointer.began_at else { return false };
        if pointer.action == PointerAction::Press && self.admits_tap(pointer, targets, now) {
            self.own_pointers.insert(0, began_at);
            self.own_pointers.truncate(MAX_POINTERS);
        }
        let Some(index) = self.own_pointers.iter().position(|&own| own == began_at) else {
            return false;
        };
        if matches!(pointer.action, PointerAction::Release | PointerAction::Cancel) {
            self.own_pointers.remove(index);
            self.last_tap = Some((pointer.at, now));
        }
        true
    }

    fn admits_tap(
        &mut self,
        PointerEvent { at, is_finger, .. }: PointerEvent,
        targets: &TouchTargets,
        now: Duration,
    ) -> bool {
        let stray = if is_finger { FINGER_STRAY } else { MOUSE_STRAY };
        let is_for_fight = if targets.buttons.is_empty() {
            self.is_mashing(now)
                && self.fight_buttons.iter().any(|button| button.inflate(stray).contains(at))
        } else {
            self.fight_buttons = targets.areas().collect();
            self.fight_buttons.iter().any(|button| button.contains(at))
        };
        self.last_fight_press = is_for_fight.then_some(now);
        let is_second_tap = self
            .tap_on_screen_before
            .is_some_and(|(first, then)| now - then < REPEAT_WINDOW && first.distance(at) < stray);
        self.tap_on_screen_before.take_if(|_| !is_second_tap);
        !is_for_fight && !is_second_tap
    }
}

#[cfg(test)]
mod tests {
    use clash_shared::input::Input;

    use super::*;
    use crate::paint::rect;

    const AT: Vec2 = vec2(50.0, 50.0);

    fn owns(
        guard: &mut PressGuard,
        action: PointerAction,
        at: Vec2,
        targets: &TouchTargets,
        ms: u64,
    ) -> bool {
        guard.owns_pointer(
            PointerEvent { action, at, began_at: Some(at), is_finger: true },
            targets,
            Duration::from_millis(ms),
        )
    }

    fn tap(guard: &mut PressGuard, at: Vec2, targets: &TouchTargets, ms: u64) -> bool {
        owns(guard, PointerAction::Press, at, targets, ms);
        owns(guard, PointerAction::Release, at, targets, ms)
    }

    #[test]
    fn a_double_tap_counts_twice_on_one_screen_and_once_across_two() {
        let (guard, none) = (&mut PressGuard::default(), &TouchTargets::default());
        assert!(tap(guard, AT, none, 0) && tap(guard, AT, none, 150));
        guard.change_screen();
        assert!(!tap(guard, AT + 5.0, none, 300));
        assert!(tap(guard, AT, none, 700), "a later tap was aimed");
        guard.change_screen();
        assert!(
            tap(guard, AT + 60.0, none, 750) && tap(guard, AT, none, 800),
            "so is one elsewhere, and the next"
        );
    }

    #[test]
    fn a_finger_that_went_down_on_the_screen_before_clicks_nothing() {
        let (guard, none) = (&mut PressGuard::default(), &TouchTargets::default());
        assert!(owns(guard, PointerAction::Press, AT, none, 0));
        guard.change_screen();
        assert!(!owns(guard, PointerAction::Release, AT, none, 5000));
    }

    #[test]
    fn mashing_a_button_that_has_gone_clicks_nothing_until_it_stops() {
        let (guard, none) = (&mut PressGuard::default(), &TouchTargets::default());
        tap(
            guard,
            AT,
            &TouchTargets {
                buttons: vec![(rect(30.0, 30.0, 40.0, 40.0), Input::SPECIAL)],
                stick: None,
            },
            0,
        );
        assert!((1..=20).all(|count| !tap(guard, AT, none, count * 300)));
        assert!(tap(guard, AT, none, 6600));
    }

    #[test]
    fn a_fights_key_works_a_menu_only_after_a_break_or_another_key() {
        let mut guard = PressGuard::default();
        let mut press = |key, repeat, in_menu, ms| {
            let action = (key == KeyCode::Space).then_some(Action::Hold(Input::JUMP));
            let press =
                Press { control: Control::Key(key), action, shift: false, repeat, text: None };
            guard.owns_press(press, in_menu, Duration::from_millis(ms))
        };
        assert!(!press(KeyCode::Space, false, false, 0));
        assert!((1..=20).all(|count| !press(KeyCode::Space, false, true, count * 300)));
        assert!(!press(KeyCode::Space, true, true, 7000), "it is still held from the fight");
        assert!(
            press(KeyCode::Space, false, true, 7100) && press(KeyCode::Space, true, true, 7600)
        );
        assert!(!press(KeyCode::Space, false, false, 8000));
        assert!(
            press(KeyCode::Escape, false, false, 8010) && press(KeyCode::Space, false, true, 8020)
        );
    }
}
