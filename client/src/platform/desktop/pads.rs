//! Gamepads. If the system offers no way to read them, there are none.

use std::sync::{LazyLock, Mutex};

use gilrs::{
    Axis,
    Button::{self, *},
    Gilrs,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks},
};

use crate::platform::PadState;

/// In the web's standard order.
const BUTTONS: [Button; 16] = [
    South,
    East,
    West,
    North,
    LeftTrigger,
    RightTrigger,
    LeftTrigger2,
    RightTrigger2,
    Select,
    Start,
    LeftThumb,
    RightThumb,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
];
/// The web has down as positive.
const STICKS: [(Axis, f32); 4] = [
    (Axis::LeftStickX, 1.0),
    (Axis::LeftStickY, -1.0),
    (Axis::RightStickX, 1.0),
    (Axis::RightStickY, -1.0),
];

struct Pads {
    gilrs: Gilrs,
    /// The latest for each pad. One stops when it is dropped.
    effects: [Option<Effect>; 4],
}

static PADS: LazyLock<Mutex<Option<Pads>>> = LazyLock::new(|| {
    Mutex::new(Gilrs::new().ok().map(|gilrs| Pads { gilrs, effects: Default::default() }))
});

pub fn poll() -> Vec<PadState> {
    let Ok(mut pads) = PADS.lock() else { return Vec::new() };
    let Some(Pads { gilrs, .. }) = &mut *pads else { return Vec::new() };
    while gilrs.next_event().is_some() {}
    let states = gilrs.gamepads().map(|(id, pad)| PadState {
        id: usize::from(id) as u32,
        buttons: BUTTONS
            .into_iter()
            .zip(0..)
            .map(|(button, bit)| u32::from(pad.is_pressed(button)) << bit)
            .sum(),
        axes: STICKS.map(|(axis, sign)| pad.value(axis) * sign).into(),
    });
    states.collect()
}

pub fn rumble(id: u32, strength: f32, milliseconds: u16) {
    let Ok(mut pads) = PADS.lock() else { return };
    let Some(Pads { gilrs, effects }) = &mut *pads else { return };
    let ids: Vec<_> =
        gilrs.gamepads().map(|(id, _)| id).filter(|&pad| usize::from(pad) as u32 == id).collect();
    let kind = BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 };
    let mut builder = EffectBuilder::new();
    builder.add_effect(BaseEffect { kind, ..Default::default() });
    builder.repeat(Repeat::For(Ticks::from_ms(milliseconds.into()))).gamepads(&ids);
    effects[id as usize % effects.len()] =
        builder.finish(gilrs).ok().filter(|effect| effect.play().is_ok());
}
