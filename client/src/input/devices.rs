//! What is held on the keyboard, the pads and the screen, and whose it is.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_window::{WindowEvent, WindowFocused, WindowOccluded};
use clash_shared::input::Input;

use super::{
    Gesture, Press, TouchTargets,
    pads::Pads,
    pointers::{PointerAction, PointerEvent, Pointers},
};
use crate::{
    platform::{self, PageEvent},
    settings::{Action, Bindings, Control, Profile},
};

/// What the Backspace key types.
pub const BACKSPACE: char = '\u{8}';
/// With one of these down, a key belongs to the browser or the system.
const SHORTCUT_MODIFIERS: [KeyCode; 5] = [
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
    KeyCode::SuperLeft,
    KeyCode::SuperRight,
    KeyCode::AltLeft,
];

#[derive(Resource, Default)]
pub struct Devices {
    keys: HashSet<KeyCode>,
    /// What each key has been seen to type.
    pub(super) typed: HashMap<KeyCode, char>,
    pub pointers: Pointers,
    /// What the on-screen controls hold.
    pub(super) touched: Input,
    pub(super) pads: Pads,
    /// The latest press on a pad, with the pad's place and the seconds until it repeats.
    pub(super) repeating: Option<(usize, Control, f32)>,
    /// A pad reports to a window that has lost the focus, and is then ignored.
    pub(super) is_unfocused: bool,
    /// Two people are playing.
    pub(super) is_shared: bool,
    /// For each person, whether they last used a pad.
    pub is_on_pad: [bool; 2],
    /// A finger was used more recently than a key or a pad.
    pub is_on_touch: bool,
    /// A key or a pad has been used since the last finger, so the on-screen controls are not needed.
    pub has_used_buttons: bool,
    /// A menu is open over the fight, so nothing that is held is meant for a fighter.
    pub is_in_menu: bool,
    /// These went down to work a menu, and do nothing in a fight until they go down again.
    pub(super) spent: HashSet<Control>,
}

pub fn is_shortcut_modifier(key: KeyCode) -> bool {
    SHORTCUT_MODIFIERS.contains(&key)
}

impl Devices {
    /// Until something has been used, hints are for the device that the player most likely has.
    pub(super) fn at_start() -> Self {
        Self { is_on_touch: platform::has_touch_screen(), ..default() }
    }

    pub fn is_on_keys(&self) -> bool {
        !self.is_on_pad[0] && !self.is_on_touch
    }

    pub fn ignore_until_pressed_again(&mut self, control: Control) {
        self.spent.insert(control);
    }

    pub(super) fn follow(
        &mut self,
        event: &WindowEvent,
        bindings: &Bindings,
        css_px_per_point: f32,
    ) -> Option<Gesture> {
        match event {
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Pressed => {
                self.press(key, bindings)
            }
            WindowEvent::KeyboardInput(key) => {
                self.keys.remove(&key.key_code);
                // macOS reports no release of a key while Command is down.
                if matches!(key.key_code, KeyCode::SuperLeft | KeyCode::SuperRight) {
                    self.keys.clear();
                }
                None
            }
            // The releases will go to whatever has the focus now.
            WindowEvent::WindowFocused(WindowFocused { focused: false, .. })
            | WindowEvent::WindowOccluded(WindowOccluded { occluded: true, .. }) => {
                self.is_unfocused |=
                    matches!(event, WindowEvent::WindowFocused(_)) && !platform::has_focus();
                self.keys.clear();
                self.pointers.release_all();
                Some(Gesture::FocusLost)
            }
            WindowEvent::WindowFocused(_) => {
                self.is_unfocused = false;
                None
            }
            _ => {
                let pointer = self.pointers.follow(event, css_px_per_point)?;
                Some(self.note_pointer(pointer))
            }
        }
    }

    pub(super) fn follow_page(
        &mut self,
        event: PageEvent,
        css_px_per_point: f32,
    ) -> Option<Gesture> {
        let point = |css_px| Vec2::from_array(css_px) / css_px_per_point;
        Some(match event {
            PageEvent::Pointer { finger, action, at } => {
                let pointer = self.pointers.apply(finger, action, point(at));
                self.note_pointer(pointer)
            }
            PageEvent::Activate { at } => Gesture::Activate(point(at)),
            PageEvent::Focus { at } => Gesture::FocusOn(point(at)),
            PageEvent::Back => Gesture::Back,
            PageEvent::Paste => Gesture::Paste,
            PageEvent::Key => return None,
        })
    }

    fn note_pointer(&mut self, pointer: PointerEvent) -> Gesture {
        if pointer.action == PointerAction::Press {
            self.is_on_touch = pointer.is_finger;
            self.has_used_buttons &= !pointer.is_finger;
            self.is_on_pad[0] &= !pointer.is_finger;
        }
        Gesture::Pointer(pointer)
    }

    fn press(&mut self, key: &KeyboardInput, bindings: &Bindings) -> Option<Gesture> {
        let is_shortcut = self.keys.iter().any(|held| SHORTCUT_MODIFIERS.contains(held));
        if is_shortcut {
            return (key.logical_key == Key::Character("v".into())).then_some(Gesture::Paste);
        }
        self.keys.insert(key.key_code);
        let shift =
            self.keys.contains(&KeyCode::ShiftLeft) || self.keys.contains(&KeyCode::ShiftRight);
        let text = match &key.logical_key {
            Key::Character(text) => text.chars().next(),
            Key::Space => Some(' '),
            Key::Backspace => Some(BACKSPACE),
            _ => None,
        };
        self.typed.extend(text.filter(|_| !shift).map(|text| (key.key_code, text)));
        let control = Control::Key(key.key_code);
        if !key.repeat {
            self.spent.remove(&control);
        }
        let bound = self.key_profiles().find_map(|(person, profile)| {
            Some((person, bindings.actions(profile, control).next()?))
        });
        self.is_on_pad[bound.map_or(0, |(person, _)| person)] = false;
        self.is_on_touch = false;
        self.has_used_buttons |= bound.is_some();
        let action = bound.map(|(_, action)| action);
        Some(Gesture::Press(Press { control, action, shift, repeat: key.repeat, text }))
    }

    fn key_profiles(&self) -> impl Iterator<Item = (usize, Profile)> + use<> {
        let profiles = if self.is_shared { &Profile::ALL[1..3] } else { &Profile::ALL[..1] };
        profiles.iter().copied().enumerate()
    }

    /// The id of each pad that this person is playing with.
    pub fn pads_of(&self, person: usize) -> impl Iterator<Item = u32> {
        let pads = self
            .pads
            .iter()
            .filter(move |&(place, ..)| self.holder_of(place) == person && self.is_on_pad[person]);
        pads.map(|(_, id, _)| id)
    }

    /// Somebody alone may use any pad.
    pub(super) fn holder_of(&self, pad_place: usize) -> usize {
        if self.is_shared { pad_place % 2 } else { 0 }
    }

    /// What each person holds. The on-screen buttons are the first person's.
    pub(super) fn held(&mut self, targets: &TouchTargets, bindings: &Bindings) -> [Input; 2] {
        if self.is_in_menu {
            return [Input::NONE; 2];
        }
        self.touched = targets.held(&self.pointers, self.touched);
        let mut held = [self.touched, Input::NONE];
        let mut hold = |person: usize, profile, control| {
            for action in
                bindings.actions(profile, control).filter(|_| !self.spent.contains(&control))
            {
                held[person] |=
                    if let Action::Hold(button) = action { button } else { Input::NONE };
            }
        };
        for (person, profile) in self.key_profiles() {
            self.keys.iter().for_each(|&key| hold(person, profile, Control::Key(key)));
        }
        for (place, _, controls) in self.pads.iter().filter(|_| !self.is_unfocused) {
            controls
                .iter()
                .for_each(|&control| hold(self.holder_of(place), Profile::Pad(place % 2), control));
        }
        held
    }
}
