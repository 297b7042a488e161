//! What a key or a pad's button means to a menu.

use bevy::prelude::*;
use clash_shared::input::Input;

use crate::{
    input::{BACKSPACE, Press},
    settings::{Action, Control},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Move the focus this way on the screen.
    Move(Vec2),
    /// Move the focus this many places in drawing order.
    Step(isize),
    Activate,
    Click {
        began_at: Vec2,
        at: Vec2,
    },
    Back,
    Pause,
    Reset,
    Type(char),
    /// Turn a text's last letter on or back, for a pad, which has no letters.
    Spin(isize),
    Paste,
    Tool(Tool),
}

/// What Training and the replay viewer have keys for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Tools,
    Boxes,
    Freeze,
    StepBack,
    StepForward,
    Speed,
    ResetLeft,
    ResetMiddle,
    ResetRight,
    SaveState,
    LoadState,
    Record,
}

impl Command {
    /// The same controls move a fighter, so they steer only `in_menu`.
    pub(super) fn of(press: Press, in_menu: bool) -> Option<Self> {
        let steered = if in_menu { steering(press) } else { None };
        let command = steered.or(match (press.control, press.action) {
            (Control::Key(KeyCode::Escape), _) => Some(Self::Back),
            (_, Some(Action::Pause)) => Some(Self::Pause),
            (_, Some(Action::Reset)) => Some(Self::Reset),
            (control, None) => tool(control).map(Self::Tool),
            _ => None,
        })?;
        let repeats = matches!(
            command,
            Self::Move(_)
                | Self::Step(_)
                | Self::Spin(_)
                | Self::Tool(Tool::StepBack | Tool::StepForward)
        );
        (repeats || !press.repeat).then_some(command)
    }
}

fn steering(press: Press) -> Option<Command> {
    use Control::{Axis, Button, Key};
    use KeyCode::*;
    Some(match (press.control, press.action) {
        (Key(ArrowLeft | KeyA) | Button(14) | Axis(0, false), _) => Command::Move(Vec2::NEG_X),
        (Key(ArrowRight | KeyD) | Button(15) | Axis(0, true), _) => Command::Move(Vec2::X),
        (Key(ArrowUp | KeyW) | Button(12) | Axis(1, false), _) => Command::Move(Vec2::NEG_Y),
        (Key(ArrowDown | KeyS) | Button(13) | Axis(1, true), _) => Command::Move(Vec2::Y),
        (Key(Tab), _) => Command::Step(if press.shift { -1 } else { 1 }),
        (Key(Enter | NumpadEnter | Space) | Button(0), _) => Command::Activate,
        (Button(1), _) => Command::Back,
        (Button(2), _) => Command::Type('A'),
        (Button(3), _) => Command::Type(BACKSPACE),
        (Button(4), _) => Command::Spin(-1),
        (Button(5), _) => Command::Spin(1),
        // A pad with a layout of its own steers by its bindings.
        (_, Some(Action::Hold(Input::LEFT))) => Command::Move(Vec2::NEG_X),
        (_, Some(Action::Hold(Input::RIGHT))) => Command::Move(Vec2::X),
        (_, Some(Action::Hold(Input::JUMP))) => Command::Move(Vec2::NEG_Y),
        (_, Some(Action::Hold(Input::CROUCH))) => Command::Move(Vec2::Y),
        _ => return None,
    })
}

fn tool(control: Control) -> Option<Tool> {
    use Control::{Button, Key};
    use KeyCode::*;
    Some(match control {
        Key(KeyT) | Button(11) => Tool::Tools,
        Key(KeyB) => Tool::Boxes,
        Key(KeyF) => Tool::Freeze,
        Key(Comma) | Control::Axis(2, false) => Tool::StepBack,
        Key(Period) | Control::Axis(2, true) => Tool::StepForward,
        Key(Minus) => Tool::Speed,
        Key(Digit1) => Tool::ResetLeft,
        Key(Digit2) => Tool::ResetMiddle,
        Key(Digit3) => Tool::ResetRight,
        Key(Digit5) => Tool::SaveState,
        Key(Digit6) => Tool::LoadState,
        Key(Digit7) | Button(10) => Tool::Record,
        _ => return None,
    })
}
