//! Which key does what. Keys go by their position, so layouts and Caps Lock make no difference.

use bevy::input::keyboard::KeyCode::{self, *};
use clash_shared::input::Input;

pub const SHORTCUT_MODIFIERS: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];

pub fn button_for(key: KeyCode) -> Input {
    match key {
        KeyA | ArrowLeft => Input::LEFT,
        KeyD | ArrowRight => Input::RIGHT,
        KeyW | ArrowUp | Space => Input::JUMP,
        KeyS => Input::BLOCK,
        KeyJ => Input::PUNCH,
        KeyK => Input::KICK,
        KeyL => Input::SPECIAL,
        _ => Input::NONE,
    }
}
