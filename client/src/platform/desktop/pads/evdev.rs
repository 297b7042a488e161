//! Gamepads on Linux, straight from the kernel. gilrs would need libudev's headers to build.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread,
    time::Duration,
};

use evdev::{
    AbsoluteAxisCode as Axis, Device, FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger,
    KeyCode as Key,
};

use crate::platform::PadState;

const LOOK_EVERY: Duration = Duration::from_secs(2);
/// In the web's standard order. On an Xbox pad the kernel's north is the button at the left.
const BUTTONS: [Key; 16] = [
    Key::BTN_SOUTH,
    Key::BTN_EAST,
    Key::BTN_NORTH,
    Key::BTN_WEST,
    Key::BTN_TL,
    Key::BTN_TR,
    Key::BTN_TL2,
    Key::BTN_TR2,
    Key::BTN_SELECT,
    Key::BTN_START,
    Key::BTN_THUMBL,
    Key::BTN_THUMBR,
    Key::BTN_DPAD_UP,
    Key::BTN_DPAD_DOWN,
    Key::BTN_DPAD_LEFT,
    Key::BTN_DPAD_RIGHT,
];
/// Buttons that many pads report as one end of an axis.
const AXIS_BUTTONS: [(u8, Axis, f32); 6] = [
    (6, Axis::ABS_Z, 1.0),
    (7, Axis::ABS_RZ, 1.0),
    (12, Axis::ABS_HAT0Y, -1.0),
    (13, Axis::ABS_HAT0Y, 1.0),
    (14, Axis::ABS_HAT0X, -1.0),
    (15, Axis::ABS_HAT0X, 1.0),
];
const STICKS: [Axis; 4] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY];

struct Pad {
    id: u32,
    device: Device,
    /// It stops when this is dropped.
    effect: Option<FFEffect>,
}

fn pads() -> MutexGuard<'static, BTreeMap<PathBuf, Pad>> {
    static PADS: Mutex<BTreeMap<PathBuf, Pad>> = Mutex::new(BTreeMap::new());
    PADS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opening devices takes longer than a frame.
fn look_forever() {
    let mut ids = 0..;
    loop {
        for (path, device) in evdev::enumerate() {
            if device.supported_keys().is_some_and(|keys| {
                keys.contains(Key::BTN_SOUTH) || keys.contains(Key::BTN_TRIGGER)
            }) {
                pads().entry(path).or_insert_with(|| Pad {
                    id: ids.next().unwrap_or(0),
                    device,
                    effect: None,
                });
            }
        }
        thread::sleep(LOOK_EVERY);
    }
}

pub fn poll() -> Vec<PadState> {
    static LOOKING: Once = Once::new();
    LOOKING.call_once(|| drop(thread::spawn(look_forever)));
    let mut states = Vec::new();
    pads().retain(|_, pad| read(pad).map(|state| states.push(state)).is_some());
    states
}

fn read(Pad { id, device, .. }: &Pad) -> Option<PadState> {
    let (keys, axes): (_, Vec<_>) =
        (device.get_key_state().ok()?, device.get_absinfo().ok()?.collect());
    let axis = |wanted: Axis| {
        axes.iter().find(|(code, info)| *code == wanted && info.maximum() > info.minimum()).map_or(
            0.0,
            |(_, info)| {
                2.0 * (info.value() - info.minimum()) as f32
                    / (info.maximum() - info.minimum()) as f32
                    - 1.0
            },
        )
    };
    // An arcade stick numbers its buttons from the trigger.
    let is_down = |number: u8| {
        keys.contains(BUTTONS[usize::from(number)])
            || keys.contains(Key::new(Key::BTN_TRIGGER.code() + u16::from(number)))
    };
    let pushed = AXIS_BUTTONS
        .into_iter()
        .filter(|&(_, code, end)| axis(code) * end > 0.3)
        .map(|(number, ..)| number);
    let buttons = (0..16)
        .filter(|&number| is_down(number))
        .chain(pushed)
        .fold(0, |bits, number| bits | 1 << number);
    Some(PadState { id: *id, buttons, axes: STICKS.map(axis).into() })
}

pub fn rumble(id: u32, strength: f32, milliseconds: u16) {
    let [strong_magnitude, weak_magnitude] =
        [strength * strength, strength].map(|share| (share * f32::from(u16::MAX)) as u16);
    for pad in pads().values_mut().filter(|pad| pad.id == id) {
        let effect = FFEffectData {
            direction: 0,
            trigger: FFTrigger::default(),
            replay: FFReplay { length: milliseconds, delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude, weak_magnitude },
        };
        pad.effect = pad.device.upload_ff_effect(effect).ok();
        pad.effect.take_if(|effect| effect.play(1).is_err());
    }
}
