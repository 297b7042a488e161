//! Turns keys, pads, touches and the mouse into the buttons that a person holds.
//!
//! It reads the window's events one by one, in order: Bevy's own `pressed()` never shows a tap that
//! began and ended inside one frame.

mod buttons;
mod devices;
mod labels;
mod pads;
pub mod pointers;
mod touch;

use bevy::prelude::*;
use bevy_window::WindowEvent;

pub use buttons::LocalInputs;
pub use devices::{BACKSPACE, Devices, is_shortcut_modifier};
pub use labels::Labels;
pub use touch::{DASH_REACH, Stick, TouchTargets};

use crate::{
    Frame,
    paint::Picture,
    platform::{self, PageEvent},
    settings::{Action, Control, Profile, Settings},
};
use pads::PadEvent;
use pointers::PointerEvent;

/// A direction held on a pad repeats in menus, as a key does: after this long, and then this often.
const REPEAT_SECONDS: [f32; 2] = [0.4, 0.09];

/// A touch button cannot be felt, so a press gives the shortest vibration that a phone can make.
const TAP_VIBRATION_MS: u16 = 8;

pub fn plugin(app: &mut App) {
    app.init_resource::<TouchTargets>()
        .insert_resource(Devices::at_start())
        .add_message::<Gesture>()
        .add_systems(Update, (read_events, read_pads).chain().in_set(Frame::Input));
}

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

/// A key and a click that fall in one frame must be heard in the order that they came, or the key would
/// act on the screen that the click opens. The page's queue marks where each of the window's keys belongs.
fn read_events(
    mut window_events: MessageReader<WindowEvent>,
    mut gestures: MessageWriter<Gesture>,
    mut devices: ResMut<Devices>,
    mut local_inputs: ResMut<LocalInputs>,
    settings: Res<Settings>,
    targets: Res<TouchTargets>,
    picture: Res<Picture>,
) {
    devices.is_shared = local_inputs.has_two_people;
    local_inputs.begin_frame(settings.hold_away_to_block);
    let (bindings, css_px_per_point) = (&settings.bindings, picture.css_px_per_point);
    for event in in_order(platform::take_page_events(), window_events.read()) {
        let gesture = match event {
            AnyEvent::Window(event) => devices.follow(event, bindings, css_px_per_point),
            AnyEvent::Page(event) => devices.follow_page(event, css_px_per_point),
        };
        gestures.write_batch(gesture);
        let (touched_before, held) = (devices.touched, devices.held(&targets, bindings));
        if settings.touch_vibration
            && devices.is_on_touch
            && !(devices.touched - touched_before).is_empty()
        {
            platform::vibrate(TAP_VIBRATION_MS);
        }
        if let Some(Gesture::Activate(at)) = gesture {
            local_inputs.set([held[0] | targets.activated_at(at), held[1]]);
        }
        local_inputs.set(held);
    }
}

enum AnyEvent<'a> {
    Window(&'a WindowEvent),
    Page(PageEvent),
}

fn in_order<'a>(
    page_events: Vec<PageEvent>,
    mut window_events: impl Iterator<Item = &'a WindowEvent>,
) -> Vec<AnyEvent<'a>> {
    let mut ordered = Vec::new();
    for event in page_events {
        if !matches!(event, PageEvent::Key) {
            ordered.push(AnyEvent::Page(event));
            continue;
        }
        for event in window_events.by_ref() {
            ordered.push(AnyEvent::Window(event));
            if matches!(event, WindowEvent::KeyboardInput(key) if key.state.is_pressed()) {
                break;
            }
        }
    }
    ordered.extend(window_events.map(AnyEvent::Window));
    ordered
}

fn read_pads(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    targets: Res<TouchTargets>,
    mut devices: ResMut<Devices>,
    mut local_inputs: ResMut<LocalInputs>,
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
                (devices.is_on_touch, devices.has_used_buttons) = (false, true);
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
