//! The screen as assistive technology meets it: a title, its words, and each control's role, label and
//! value. Drawing a control also describes it here, and `web/controls.js` makes real elements of it all.

use serde::Serialize;

use super::{focus::ControlId, prelude::*};

/// The names are ARIA's.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub(super) enum Role {
    Button { selected: bool },
    Switch { on: bool },
    Slider { value: u32, max: u32, text: String },
    Textbox,
}

#[derive(Clone, PartialEq, Serialize)]
struct Element {
    /// `None` for one that the keyboard does not stop at.
    id: Option<ControlId>,
    label: String,
    #[serde(flatten)]
    role: Role,
    /// Left, top, right and bottom, in CSS pixels.
    area: [f32; 4],
    action: Option<PageAction>,
}

#[derive(Resource, Default, PartialEq, Serialize)]
pub struct Outline {
    title: String,
    texts: Vec<String>,
    controls: Vec<Element>,
    focused: Option<ControlId>,
    /// Each is spoken once, when it first appears.
    announcements: Vec<String>,
}

impl Ui<'_> {
    pub fn name_screen(&mut self, title: &str) {
        self.outline.title = title.into();
    }

    /// Has a screen reader say this. Call it in every frame for which it is true.
    pub fn announce(&mut self, words: impl Into<String>) {
        self.outline.announcements.push(words.into());
    }

    /// Describes a button that the caller draws, and that is held and not clicked.
    pub fn describe_held_button(&mut self, label: &str, area: Rect) {
        self.describe(None, label, Role::Button { selected: false }, area);
    }

    pub(super) fn describe(&mut self, id: Option<ControlId>, label: &str, role: Role, area: Rect) {
        let area = [area.min.x, area.min.y, area.max.x, area.max.y]
            .map(|points| points * self.picture.css_px_per_point);
        self.outline.controls.push(Element { id, label: label.into(), role, area, action: None });
    }

    /// Puts a dot on the corner of a control that has been drawn, to show that something waits behind it.
    pub fn mark(&mut self, id: ControlId) {
        if let Some(control) = self.outline.controls.iter().find(|control| control.id == Some(id)) {
            let [_, top, right, _] = control.area;
            let corner = vec2(right, top) / self.picture.css_px_per_point;
            self.picture.draw(Shape::circle(corner + vec2(-9.0, 9.0), 4.0).fill(theme::GOLD));
        }
    }

    /// A button that does `action`. When it is pressed, this says whether that worked.
    pub fn action_button(
        &mut self,
        id: ControlId,
        label: &str,
        area: Rect,
        tone: Tone,
        action: PageAction,
    ) -> Option<bool> {
        let outcome = self.button(id, label, area, tone).then(|| platform::perform(&action));
        self.outline.controls.last_mut()?.action = Some(action);
        outcome
    }
}

pub fn publish(mut ui: Ui, mut published: Local<Outline>) {
    let mut outline = std::mem::take(&mut *ui.outline);
    let is_on_a_control = |at: Vec2| {
        outline.controls.iter().any(|&Element { area: [left, top, right, bottom], .. }| {
            Rect::new(left, top, right, bottom).contains(at)
        })
    };
    let texts = ui.picture.texts.iter().skip(ui.picture.texts.behind_dialog.unwrap_or(usize::MAX));
    let texts =
        texts.filter(|&(text, place, _)| text != outline.title && !is_on_a_control(place.center()));
    outline.texts = texts.map(|(text, ..)| text.into()).collect();
    outline.focused = ui.focus.focused();
    if outline != *published {
        platform::show_outline(&serde_json::to_string(&outline).expect("an outline is plain data"));
        *published = outline;
    }
}
