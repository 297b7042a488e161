//! The mouse and every finger, as one kind of thing.

use std::collections::BTreeMap;

use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_window::WindowEvent;

pub use crate::platform::PointerAction;

/// A finger's number, or `None` for the mouse.
type PointerId = Option<u64>;

/// Positions are in the picture's points.
#[derive(Clone, Copy, Debug)]
pub struct PointerEvent {
    pub action: PointerAction,
    pub at: Vec2,
    /// Where its press began, if it is or was just pressing.
    pub began_at: Option<Vec2>,
    pub is_finger: bool,
}

#[derive(Default)]
pub struct Pointers {
    mouse_at: Vec2,
    /// Where each press began, and where it is now.
    presses: BTreeMap<PointerId, (Vec2, Vec2)>,
}

impl Pointers {
    pub fn follow(&mut self, event: &WindowEvent, css_px_per_point: f32) -> Option<PointerEvent> {
        use PointerAction::*;
        let (id, action, at) = match event {
            WindowEvent::CursorMoved(moved) => {
                self.mouse_at = moved.position;
                (None, Move, self.mouse_at)
            }
            WindowEvent::CursorLeft(_) => (None, Cancel, self.mouse_at),
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                (None, if click.state.is_pressed() { Press } else { Release }, self.mouse_at)
            }
            WindowEvent::TouchInput(touch) => {
                let action = match touch.phase {
                    TouchPhase::Started => Press,
                    TouchPhase::Moved => Move,
                    TouchPhase::Ended => Release,
                    TouchPhase::Canceled => Cancel,
                };
                (Some(touch.id), action, touch.position)
            }
            _ => return None,
        };
        Some(self.apply(id, action, at / css_px_per_point))
    }

    pub fn apply(&mut self, id: PointerId, action: PointerAction, at: Vec2) -> PointerEvent {
        use PointerAction::*;
        let began_at = if action == Press {
            Some(at)
        } else {
            self.presses.remove(&id).map(|(began_at, _)| began_at)
        };
        if let (Press | Move, Some(began_at)) = (action, began_at) {
            self.presses.insert(id, (began_at, at));
        }
        PointerEvent { action, at, began_at, is_finger: id.is_some() }
    }

    /// Where each press began, and where it is now.
    pub fn presses(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.presses.values().copied()
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
    }
}
