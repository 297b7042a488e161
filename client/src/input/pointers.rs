//! The mouse and every finger, as one kind of thing.

use bevy::{
    input::touch::TouchPhase, platform::collections::HashMap, prelude::*, window::WindowEvent,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PointerId {
    Mouse,
    Finger(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerAction {
    Press,
    Move,
    Release,
    Cancel,
}

/// Positions are in the picture's points.
#[derive(Clone, Copy, Debug)]
pub struct PointerEvent {
    pub action: PointerAction,
    pub at: Vec2,
    /// Where its press began, if it is or was just pressing.
    pub began_at: Option<Vec2>,
}

#[derive(Default)]
pub struct Pointers {
    mouse_at: Vec2,
    /// Where each press began, and where it is now.
    presses: HashMap<PointerId, (Vec2, Vec2)>,
}

impl Pointers {
    pub fn follow(&mut self, event: &WindowEvent, css_px_per_point: f32) -> Option<PointerEvent> {
        use PointerAction::*;
        let (id, action, at) = match event {
            WindowEvent::CursorMoved(moved) => {
                self.mouse_at = moved.position;
                (PointerId::Mouse, Move, self.mouse_at)
            }
            WindowEvent::CursorLeft(_) => (PointerId::Mouse, Cancel, self.mouse_at),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => (
                PointerId::Mouse,
                if click.state.is_pressed() { Press } else { Release },
                self.mouse_at,
            ),
            WindowEvent::TouchInput(touch) => {
                let action = match touch.phase {
                    TouchPhase::Started => Press,
                    TouchPhase::Moved => Move,
                    TouchPhase::Ended => Release,
                    TouchPhase::Canceled => Cancel,
                };
                (PointerId::Finger(touch.id), action, touch.position)
            }
            _ => return None,
        };
        let at = at / css_px_per_point;
        let began_at = if action == Press {
            Some(at)
        } else {
            self.presses.remove(&id).map(|(began_at, _)| began_at)
        };
        if let (Press | Move, Some(began_at)) = (action, began_at) {
            self.presses.insert(id, (began_at, at));
        }
        Some(PointerEvent { action, at, began_at })
    }

    pub fn press_on(&self, area: Rect) -> bool {
        self.presses.values().any(|&(_, at)| area.contains(at))
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
    }
}
