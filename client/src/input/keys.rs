//! Which key does what. Keys go by their position, so layouts and Caps Lock make no difference.

use bevy::input::keyboard::KeyCode::{self, *};
use clash_shared::input::Input;

pub const SHORTCUT_MODIFIERS: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];

/// The person and the button that a key belongs to. When two share the keyboard, the second takes
/// the arrows and the keys near them, and the first gains attacks farther left to make room.
pub fn binding(key: KeyCode, shared: bool) -> Option<(usize, Input)> {
    let second = usize::from(shared);
    Some(match key {
        KeyA => (0, Input::LEFT),
        KeyD => (0, Input::RIGHT),
        KeyW | Space => (0, Input::JUMP),
        KeyC => (0, Input::CROUCH),
        KeyS => (0, Input::BLOCK),
        KeyJ => (0, Input::PUNCH),
        KeyK => (0, Input::KICK),
        KeyL => (0, Input::SPECIAL),
        KeyI => (0, Input::HEAVY),
        KeyU => (0, Input::DASH),
        ArrowLeft => (second, Input::LEFT),
        ArrowRight => (second, Input::RIGHT),
        ArrowUp => (second, Input::JUMP),
        ArrowDown => (second, Input::CROUCH),
        _ if !shared => return None,
        KeyF => (0, Input::PUNCH),
        KeyG => (0, Input::KICK),
        KeyH => (0, Input::SPECIAL),
        KeyT => (0, Input::HEAVY),
        KeyE => (0, Input::DASH),
        KeyM | Numpad0 => (1, Input::BLOCK),
        Comma | Numpad1 => (1, Input::PUNCH),
        Period | Numpad2 => (1, Input::KICK),
        Slash | Numpad3 => (1, Input::SPECIAL),
        Semicolon | Numpad5 => (1, Input::HEAVY),
        Quote | Numpad4 => (1, Input::DASH),
        _ => return None,
    })
}

/// The name of the first person's usual key for one button.
pub fn name_of(button: Input) -> &'static str {
    match button {
        Input::JUMP => "W",
        Input::CROUCH => "C",
        Input::BLOCK => "S",
        Input::PUNCH => "J",
        Input::KICK => "K",
        Input::SPECIAL => "L",
        Input::HEAVY => "I",
        Input::DASH => "U",
        _ => "A D",
    }
}
