//! Turns keys, touches and the mouse into the buttons that a person holds.
//!
//! It reads the window's events one by one, in order: Bevy's own `pressed()` never shows a tap that
//! began and ended inside one frame.

pub mod keys;
pub mod pointers;

use bevy::{
    input::{ButtonState, keyboard::Key},
    platform::collections::HashSet,
    prelude::*,
    window::{WindowEvent, WindowFocused},
};
use clash_shared::input::Input;

use crate::{
    Frame,
    paint::Picture,
    play::{Bout, People},
    ui::BACKSPACE,
};
use pointers::{PointerEvent, Pointers};

pub fn plugin(app: &mut App) {
    app.init_resource::<TouchTargets>()
        .add_message::<Gesture>()
        .add_systems(Update, read_devices.in_set(Frame::Input));
}

/// The on-screen buttons, as they were last drawn.
#[derive(Resource, Default)]
pub struct TouchTargets(pub Vec<(Rect, Input)>);

/// What menus listen to.
#[derive(Message, Clone, Copy, Debug)]
pub enum Gesture {
    Key { key: KeyCode, shift: bool, repeat: bool, text: Option<char> },
    Paste,
    Pointer(PointerEvent),
    FocusLost,
}

#[derive(Default)]
struct Devices {
    keys: HashSet<KeyCode>,
    pointers: Pointers,
}

fn read_devices(
    mut events: MessageReader<WindowEvent>,
    mut gestures: MessageWriter<Gesture>,
    mut devices: Local<Devices>,
    mut people: ResMut<People>,
    bout: Option<Res<Bout>>,
    targets: Res<TouchTargets>,
    picture: Res<Picture>,
) {
    let shared = bout.is_some_and(|bout| bout.has_two_people());
    people.iter_mut().for_each(|buttons| buttons.begin_frame());
    for event in events.read() {
        if let Some(gesture) = devices.follow(event, picture.css_px_per_point) {
            gestures.write(gesture);
        }
        for (buttons, held) in people.iter_mut().zip(devices.held(&targets, shared)) {
            buttons.set(held);
        }
    }
}

impl Devices {
    fn follow(&mut self, event: &WindowEvent, css_px_per_point: f32) -> Option<Gesture> {
        match event {
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Pressed => {
                // With these down, the key belongs to the browser or the system.
                if self.keys.iter().any(|held| keys::SHORTCUT_MODIFIERS.contains(held)) {
                    let pastes = key.logical_key == Key::Character("v".into());
                    return pastes.then_some(Gesture::Paste);
                }
                self.keys.insert(key.key_code);
                let shift = self.keys.contains(&KeyCode::ShiftLeft)
                    || self.keys.contains(&KeyCode::ShiftRight);
                let text = match &key.logical_key {
                    Key::Character(text) => text.chars().next(),
                    Key::Space => Some(' '),
                    Key::Backspace => Some(BACKSPACE),
                    _ => None,
                };
                Some(Gesture::Key { key: key.key_code, shift, repeat: key.repeat, text })
            }
            WindowEvent::KeyboardInput(key) => {
                self.keys.remove(&key.key_code);
                None
            }
            // The releases will go to whatever has the focus now.
            WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) => {
                self.keys.clear();
                self.pointers.release_all();
                Some(Gesture::FocusLost)
            }
            _ => self.pointers.follow(event, css_px_per_point).map(Gesture::Pointer),
        }
    }

    /// What each person holds. The on-screen buttons are the first person's.
    fn held(&self, targets: &TouchTargets, shared_keyboard: bool) -> [Input; 2] {
        let touched = targets.0.iter().filter(|&&(area, _)| self.pointers.press_on(area));
        let mut held = [touched.map(|&(_, button)| button).collect(), Input::NONE];
        for (person, button) in
            self.keys.iter().filter_map(|&key| keys::binding(key, shared_keyboard))
        {
            held[person] |= button;
        }
        held
    }
}
