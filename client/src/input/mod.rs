//! Turns keys, pads, touches and the mouse into the buttons that a person holds.
//!
//! It reads the window's events one by one, in order: Bevy's own `pressed()` never shows a tap that
//! began and ended inside one frame.

mod buttons;
mod labels;
mod pads;
pub mod pointers;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    platform::collections::{HashMap, HashSet},
    prelude::*,
    window::{WindowEvent, WindowFocused, WindowOccluded},
};
use clash_shared::input::Input;

pub use buttons::LocalInputs;
pub use labels::Labels;

use crate::{
    Frame,
    paint::Picture,
    platform::{self, PageEvent},
    settings::{Action, Bindings, Control, Profile, Settings},
};
use pads::{PadEvent, Pads};
use pointers::{PointerAction, PointerEvent, Pointers};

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
/// A direction held on a pad repeats in menus, as a key does: after this long, and then this often.
const REPEAT_SECONDS: [f32; 2] = [0.4, 0.09];

pub fn plugin(app: &mut App) {
    app.init_resource::<TouchTargets>()
        .init_resource::<Devices>()
        .add_message::<Gesture>()
        .add_systems(Update, (read_page, read_window, read_pads).chain().in_set(Frame::Input));
}

/// The on-screen buttons, as they were last drawn.
#[derive(Resource, Default)]
pub struct TouchTargets(pub Vec<(Rect, Input)>);

/// What menus listen to.
#[derive(Message, Clone, Copy, Debug)]
pub enum Gesture {
    Press(Press),
    Paste,
    /// The browser's Back.
    Back,
    /// Assistive technology has used the control at this point, or moved the focus to it.
    Activate(Vec2),
    FocusOn(Vec2),
    Pointer(PointerEvent),
    FocusLost,
    PadFound,
    PadLost,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub control: Control,
    /// What it is bound to.
    pub action: Option<Action>,
    pub shift: bool,
    pub repeat: bool,
    pub text: Option<char>,
}

#[derive(Resource, Default)]
pub struct Devices {
    keys: HashSet<KeyCode>,
    /// What each key has been seen to type.
    typed: HashMap<KeyCode, char>,
    pointers: Pointers,
    pads: Pads,
    /// The latest press on a pad, with the pad's place and the seconds until it repeats.
    repeating: Option<(usize, Control, f32)>,
    /// A pad reports to a window that has lost the focus, and is then ignored.
    is_unfocused: bool,
    /// Two people are playing.
    is_shared: bool,
    /// For each person, whether they last used a pad.
    pub is_on_pad: [bool; 2],
    /// A finger was used more recently than a key or a pad.
    is_on_touch: bool,
    /// A menu is open over the fight, so nothing that is held is meant for a fighter.
    pub is_in_menu: bool,
    /// These went down to work a menu, and do nothing in a fight until they go down again.
    spent: HashSet<Control>,
}

pub fn is_shortcut_modifier(key: KeyCode) -> bool {
    SHORTCUT_MODIFIERS.contains(&key)
}

fn read_page(
    mut gestures: MessageWriter<Gesture>,
    mut devices: ResMut<Devices>,
    mut local_inputs: ResMut<LocalInputs>,
    settings: Res<Settings>,
    targets: Res<TouchTargets>,
    picture: Res<Picture>,
) {
    devices.is_shared = local_inputs.has_two_people;
    local_inputs.begin_frame(settings.hold_away_to_block);
    let point = |css_px| Vec2::from_array(css_px) / picture.css_px_per_point;
    for event in platform::take_page_events() {
        if let PageEvent::Pointer { finger, action: PointerAction::Press, .. } = event {
            devices.is_on_touch = finger.is_some();
        }
        let gesture = match event {
            PageEvent::Pointer { finger, action, at } => {
                Gesture::Pointer(devices.pointers.apply(finger, action, point(at)))
            }
            PageEvent::Activate { at } => Gesture::Activate(point(at)),
            PageEvent::Focus { at } => Gesture::FocusOn(point(at)),
            PageEvent::Back => Gesture::Back,
            PageEvent::Paste => Gesture::Paste,
        };
        gestures.write(gesture);
        let held = devices.held(&targets, &settings.bindings);
        if let Gesture::Activate(at) = gesture {
            let tapped = targets.0.iter().filter(|(area, _)| area.contains(at));
            local_inputs
                .set([tapped.map(|&(_, button)| button).chain([held[0]]).collect(), held[1]]);
        }
        local_inputs.set(held);
    }
}

fn read_window(
    (mut events, mut gestures): (MessageReader<WindowEvent>, MessageWriter<Gesture>),
    (mut devices, mut local_inputs): (ResMut<Devices>, ResMut<LocalInputs>),
    (settings, targets, picture): (Res<Settings>, Res<TouchTargets>, Res<Picture>),
) {
    for event in events.read() {
        gestures.write_batch(devices.follow(event, &settings.bindings, picture.css_px_per_point));
        local_inputs.set(devices.held(&targets, &settings.bindings));
    }
}

fn read_pads(
    (time, settings, targets): (Res<Time<Real>>, Res<Settings>, Res<TouchTargets>),
    (mut devices, mut local_inputs): (ResMut<Devices>, ResMut<LocalInputs>),
    mut gestures: MessageWriter<Gesture>,
) {
    let devices = &mut *devices;
    let mut presses = Vec::new();
    for (place, event) in devices.pads.follow(&platform::pads::poll()) {
        let person = devices.holder_of(place);
        devices.is_on_pad[person] = event != PadEvent::Lost;
        match event {
            PadEvent::Found => drop(gestures.write(Gesture::PadFound)),
            PadEvent::Lost => drop(gestures.write(Gesture::PadLost)),
            PadEvent::Pressed(control) => {
                devices.spent.remove(&control);
                devices.is_on_touch = false;
                devices.repeating = Some((place, control, REPEAT_SECONDS[0]));
                presses.push((place, control, false));
            }
        }
    }
    let pads = &devices.pads;
    devices.repeating.take_if(|(place, control, _)| {
        !pads.iter().any(|(at, _, held)| at == *place && held.contains(control))
    });
    if let Some((place, control, wait)) = devices.repeating.as_mut().filter(|_| presses.is_empty())
    {
        // One long frame is not a long press.
        *wait -= time.delta_secs().min(0.05);
        if *wait < 0.0 {
            *wait = REPEAT_SECONDS[1];
            presses.push((*place, *control, true));
        }
    }
    for (place, control, repeat) in presses.into_iter().filter(|_| !devices.is_unfocused) {
        let action = settings.bindings.actions(Profile::Pad(place % 2), control).next();
        gestures.write(Gesture::Press(Press { control, action, shift: false, repeat, text: None }));
    }
    local_inputs.set(devices.held(&targets, &settings.bindings));
}

impl Devices {
    pub fn ignore_until_pressed_again(&mut self, control: Control) {
        self.spent.insert(control);
    }

    fn follow(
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
            _ => self.pointers.follow(event, css_px_per_point).map(Gesture::Pointer),
        }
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
    fn holder_of(&self, pad_place: usize) -> usize {
        if self.is_shared { pad_place % 2 } else { 0 }
    }

    /// What each person holds. The on-screen buttons are the first person's.
    fn held(&self, targets: &TouchTargets, bindings: &Bindings) -> [Input; 2] {
        if self.is_in_menu {
            return [Input::NONE; 2];
        }
        let touched = targets.0.iter().filter(|&&(area, _)| self.pointers.press_on(area));
        let mut held = [touched.map(|&(_, button)| button).collect(), Input::NONE];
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
