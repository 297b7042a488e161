//! Which control has the keyboard, and what is being asked of the controls this frame.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;
use clash_sound::Effect;

use super::{Command, press_guard::PressGuard};
use crate::{
    input::{Gesture, TouchTargets, pointers::PointerAction},
    settings,
};

/// Commands past this many that no frame has handled are dropped.
const MAX_WAITING: usize = 32;

/// Tells a screen's controls apart, and stays the same when a label changes.
pub type ControlId = &'static str;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Button,
    /// Left and right change its value, and do not leave it.
    Adjustable,
    /// Letters type, and do not steer.
    Text,
}

#[derive(Clone, Copy)]
struct Control {
    id: ControlId,
    area: Rect,
    kind: Kind,
}

/// How a control should look and act this frame.
#[derive(Clone, Copy, Default)]
pub struct Response {
    pub focused: bool,
    pub hovered: bool,
    pub pressed: bool,
    pub activated: bool,
}

#[derive(Default)]
struct Request {
    command: Option<Command>,
    /// What it types instead, if a text field has the focus by then.
    text: Option<char>,
    control: Option<settings::Control>,
}

#[derive(Resource, Default)]
pub struct Focus {
    focused: Option<ControlId>,
    /// This frame's controls so far; at its start, the last frame's.
    controls: Vec<Control>,
    waiting: VecDeque<Request>,
    command: Option<Command>,
    /// What was pressed to give this frame's command.
    commanding: Option<settings::Control>,
    spent: Option<settings::Control>,
    guard: PressGuard,
    /// The screen has changed, and has yet to draw its controls.
    is_new_screen: bool,
    hover_at: Option<Vec2>,
    press_at: Option<Vec2>,
    /// Presses are kept for [`Self::overhear`], and are not turned into commands.
    pub is_overhearing: bool,
    overheard: Option<settings::Control>,
    /// The sound of what was just done.
    pub feedback: Option<Effect>,
}

impl Focus {
    pub(super) fn hear(&mut self, gesture: Gesture, targets: &TouchTargets, now: Duration) {
        // A waiting command may be about to open a menu, so that counts as being in one.
        let in_menu = !(self.controls.is_empty() && self.waiting.is_empty() && !self.is_new_screen);
        let Some(gesture) = self.guard.filter(gesture, in_menu, targets, now) else { return };
        let (text, control) = if let Gesture::Press(press) = gesture {
            (press.text, Some(press.control))
        } else {
            (None, None)
        };
        let command = match gesture {
            Gesture::Press(press) if self.is_overhearing => {
                self.overheard = self.overheard.or((!press.repeat).then_some(press.control));
                return;
            }
            Gesture::Press(press) => Command::of(press, in_menu),
            Gesture::Paste => Some(Command::Paste),
            Gesture::Back => Some(Command::Back),
            Gesture::Activate(at) => Some(Command::Click { began_at: at, at }),
            Gesture::FocusOn(at) => {
                let control = self.controls.iter().find(|control| control.area.contains(at));
                self.focused = control.map(|control| control.id).or(self.focused);
                None
            }
            Gesture::Pointer(pointer) => {
                let lifted =
                    matches!(pointer.action, PointerAction::Release | PointerAction::Cancel);
                self.hover_at = (!lifted).then_some(pointer.at);
                self.press_at = pointer.began_at.filter(|_| !lifted);
                let clicked = pointer.began_at.filter(|_| pointer.action == PointerAction::Release);
                clicked.map(|began_at| Command::Click { began_at, at: pointer.at })
            }
            Gesture::FocusLost | Gesture::PadFound | Gesture::PadLost => None,
        };
        if self.waiting.len() < MAX_WAITING
            && (command.is_some() || text.is_some() && self.has_text_field())
        {
            self.waiting.push_back(Request { command, text, control });
        }
    }

    pub(super) fn has_text_field(&self) -> bool {
        self.controls.iter().any(|control| control.kind == Kind::Text)
    }

    /// Takes one command a frame, so that each meets the screen that the one before it made.
    pub(super) fn begin_frame(&mut self) {
        let place = self.controls.iter().position(|control| Some(control.id) == self.focused);
        // A new screen draws its controls before it is given a command, or the command would find none.
        let is_new_screen = std::mem::take(&mut self.is_new_screen);
        let Request { command, text, control } =
            self.waiting.pop_front_if(|_| !is_new_screen).unwrap_or_default();
        self.commanding = control;
        let is_typing = place.is_some_and(|place| self.controls[place].kind == Kind::Text);
        self.command = text.filter(|_| is_typing).map(Command::Type).or(command);
        let next = match (self.command, place) {
            // Left and right change an adjustable control's value, so up and down go in drawing
            // order. That lets them reach a second column.
            (Some(Command::Move(direction)), Some(place))
                if direction.y != 0.0 && self.controls[place].kind == Kind::Adjustable =>
            {
                Some(place.saturating_add_signed(direction.y as isize).min(self.controls.len() - 1))
            }
            (Some(Command::Move(direction)), Some(place)) => {
                self.neighbour(place, direction).or(Some(place))
            }
            (Some(Command::Step(by)), Some(place)) => {
                Some((place as isize + by).rem_euclid(self.controls.len() as isize) as usize)
            }
            (Some(Command::Move(_) | Command::Step(_)), None) => {
                (!self.controls.is_empty()).then_some(0)
            }
            _ => place,
        };
        if next != place {
            (self.command, self.feedback) = (None, Some(Effect::MenuMove));
        }
        self.focused = next.map(|place| self.controls[place].id);
        self.controls.clear();
    }

    /// The nearest control that way, favouring those in line with this one.
    fn neighbour(&self, place: usize, direction: Vec2) -> Option<usize> {
        let from = self.controls[place];
        if from.kind == Kind::Adjustable && direction.x != 0.0 {
            return None;
        }
        let cost = |to: &Control| {
            let offset = to.area.center() - from.area.center();
            let gaps = offset.abs() - to.area.half_size() - from.area.half_size();
            let (along, across) = (direction.abs(), direction.perp().abs());
            let ahead = offset.dot(direction) > 0.0 && gaps.dot(along) >= -1.0;
            let in_line = direction.x == 0.0 || gaps.y < 0.0;
            (ahead && in_line).then(|| {
                gaps.dot(along) + gaps.dot(across).max(0.0) + 0.01 * offset.abs().dot(across)
            })
        };
        let costs =
            self.controls.iter().enumerate().filter_map(|(place, to)| Some((place, cost(to)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Gives `id` the keyboard if nothing on this screen has it.
    pub fn default_to(&mut self, id: ControlId) {
        self.focused.get_or_insert(id);
    }

    pub fn move_to(&mut self, id: ControlId) {
        self.focused = Some(id);
    }

    pub fn overhear(&mut self) -> Option<settings::Control> {
        self.overheard.take()
    }

    /// Keys that were typed ahead still count on the new screen. Clicks were aimed at the old one.
    pub fn change_screen(&mut self) {
        (self.focused, self.is_overhearing, self.overheard, self.press_at) = default();
        self.waiting.retain(|request| !matches!(request.command, Some(Command::Click { .. })));
        self.guard.change_screen();
        self.is_new_screen = true;
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn focused(&self) -> Option<ControlId> {
        self.focused
    }

    /// The key or button whose press has just chosen something, or gone back.
    pub(super) fn take_spent(&mut self) -> Option<settings::Control> {
        self.spent.take()
    }

    /// Whether `command` is this frame's. Only the first to ask is told so.
    pub fn take(&mut self, command: Command) -> bool {
        self.take_if(|current| current == command).is_some()
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(Command) -> bool) -> Option<Command> {
        let taken = self.command.take_if(|current| is_wanted(*current))?;
        if matches!(taken, Command::Activate | Command::Back) {
            self.spent = self.commanding;
        }
        self.feedback = Some(match taken {
            Command::Activate | Command::Click { .. } | Command::Reset => Effect::MenuChoose,
            Command::Back | Command::Pause => Effect::MenuBack,
            _ => Effect::MenuMove,
        });
        Some(taken)
    }

    pub(super) fn is_on(&self, id: ControlId) -> bool {
        self.focused == Some(id)
    }

    pub(super) fn take_typed(&mut self) -> Option<char> {
        let Some(Command::Type(character)) = self.command else { return None };
        self.command.take().map(|_| character)
    }

    /// Where `area` was clicked or tapped this frame, if it was.
    pub fn take_click(&mut self, area: Rect) -> Option<Vec2> {
        let Some(Command::Click { began_at, at }) = self.command else { return None };
        self.take_if(|_| area.contains(began_at) && area.contains(at)).map(|_| at)
    }

    /// Where a press that began in `area` has got to, up to and including its release.
    pub fn drag_across(&mut self, area: Rect) -> Option<Vec2> {
        match self.command {
            Some(Command::Click { began_at, at }) if area.contains(began_at) => {
                self.command.take().map(|_| at)
            }
            _ => self.hover_at.filter(|_| self.press_at.is_some_and(|at| area.contains(at))),
        }
    }

    /// How far a press that began in `area` has been dragged. One that has gone some way is no click.
    pub fn pan(&mut self, area: Rect) -> Option<Vec2> {
        const LEAST_PAN: f32 = 10.0;
        match self.command {
            Some(Command::Click { began_at, at })
                if area.contains(began_at) && at.distance(began_at) >= LEAST_PAN =>
            {
                self.command.take().map(|_| at - began_at)
            }
            _ => Some(self.hover_at? - self.press_at.filter(|&at| area.contains(at))?),
        }
    }

    /// The pointer's effect on a control that the keyboard cannot focus.
    pub fn point_at(&mut self, area: Rect) -> Response {
        let over = |at: Option<Vec2>| at.is_some_and(|at| area.contains(at));
        Response {
            focused: false,
            hovered: over(self.hover_at),
            pressed: over(self.press_at) && over(self.hover_at),
            activated: self.take_click(area).is_some(),
        }
    }

    /// Lets the keyboard focus this control. The caller handles the pointer.
    pub(super) fn enlist(&mut self, id: ControlId, area: Rect, kind: Kind) {
        self.controls.push(Control { id, area, kind });
    }

    pub(super) fn add(&mut self, id: ControlId, area: Rect, kind: Kind) -> Response {
        self.enlist(id, area, kind);
        let pointer = self.point_at(area);
        let focused = self.focused == Some(id);
        Response {
            focused,
            activated: pointer.activated || focused && self.take(Command::Activate),
            ..pointer
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{input, paint::rect};

    /// Presses keys, all within one frame, on two buttons over a wide one; returns those activated.
    fn activated_by(keys: &[KeyCode]) -> Vec<ControlId> {
        let controls = [
            ("left", rect(0.0, 0.0, 40.0, 20.0)),
            ("right", rect(50.0, 0.0, 40.0, 20.0)),
            ("wide", rect(0.0, 30.0, 80.0, 20.0)),
        ];
        let (mut focus, mut activated) = (Focus::default(), Vec::new());
        for frame in 0..=keys.len() {
            for &key in keys.iter().filter(|_| frame == 1) {
                let control = settings::Control::Key(key);
                focus.hear(
                    Gesture::Press(input::Press {
                        control,
                        action: None,
                        shift: false,
                        repeat: false,
                        text: None,
                    }),
                    &default(),
                    default(),
                );
            }
            focus.begin_frame();
            focus.default_to("wide");
            activated.extend(
                controls
                    .iter()
                    .filter(|&&(id, area)| focus.add(id, area, Kind::Button).activated)
                    .map(|&(id, _)| id),
            );
        }
        activated
    }

    #[test]
    fn arrows_move_by_position_and_stop_at_the_edge() {
        use KeyCode::*;
        let keys = [Enter, ArrowUp, Enter, ArrowRight, ArrowRight, Space, ArrowDown, Enter];
        assert_eq!(activated_by(&keys), ["wide", "left", "right", "wide"]);
    }

    #[test]
    fn tab_goes_round_in_drawing_order() {
        use KeyCode::*;
        assert_eq!(activated_by(&[Tab, Enter, Tab, Enter]), ["left", "right"]);
    }
}
