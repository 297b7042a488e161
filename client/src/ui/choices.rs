//! Controls that hold a value, which left and right or their arrows step through.

use super::{
    focus::{ControlId, Kind, Response},
    outline::Role,
    prelude::*,
    skin::draw_control,
};

const DIAL_STEPS: u8 = 10;

impl Ui<'_> {
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        name: ControlId,
        area: Rect,
        value: &mut T,
        choices: &[(T, impl AsRef<str>)],
    ) {
        self.choice_with_id(name, name, area, value, choices);
    }

    pub fn choice_with_id<T: Copy + PartialEq>(
        &mut self,
        id: ControlId,
        name: &str,
        area: Rect,
        value: &mut T,
        choices: &[(T, impl AsRef<str>)],
    ) {
        let index = self.step_through(id, name, area, value, choices);
        let (max, text) = (choices.len() as u32 - 1, choices[index].1.as_ref().into());
        self.describe(Some(id), name, Role::Slider { value: index as u32, max, text }, area);
    }

    /// A [`Self::choice`] of two, with the labels for `false` and for `true`.
    pub fn either(&mut self, name: ControlId, area: Rect, value: &mut bool, [no, yes]: [&str; 2]) {
        self.choice(name, area, value, &[(false, no), (true, yes)]);
    }

    pub fn switch(&mut self, name: ControlId, area: Rect, on: &mut bool) {
        self.step_through(name, name, area, on, &[(false, tr!("off")), (true, tr!("on"))]);
        self.describe(Some(name), name, Role::Switch { on: *on }, area);
    }

    /// Returns the index of the choice that is shown.
    fn step_through<T: Copy + PartialEq>(
        &mut self,
        id: ControlId,
        name: &str,
        area: Rect,
        value: &mut T,
        choices: &[(T, impl AsRef<str>)],
    ) -> usize {
        let (field, step) = self.stepper(id, name, area);
        let before = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
        let index = (before as isize + step).rem_euclid(choices.len() as isize) as usize;
        let (chosen, label) = &choices[index];
        if step != 0 {
            *value = *chosen;
        }
        let style = caps(17.0, theme::TEXT).within(field.width());
        self.picture.text(label.as_ref(), field.center(), style);
        index
    }

    /// A [`Self::choice`] of the usual numbers, and of the present one if it was set some other way.
    pub fn number_choice<T: Copy + Ord>(
        &mut self,
        name: ControlId,
        area: Rect,
        value: &mut T,
        usual: &[T],
        label: impl Fn(T) -> String,
    ) {
        let unusual = Some(*value).filter(|value| !usual.contains(value));
        let choices: Vec<_> =
            usual.iter().copied().chain(unusual).map(|number| (number, label(number))).collect();
        self.choice(name, area, value, &choices);
    }

    /// A percentage, in tenths. A click on its bar sets it at once.
    pub fn dial(&mut self, name: ControlId, area: Rect, percent: &mut u8) {
        let bar = between_arrows(area);
        let name_area = Rect { max: vec2(bar.min.x - ROW_HEIGHT + 8.0, area.max.y), ..area };
        if self.focus.take_click(name_area).is_some() {
            self.focus.move_to(name);
        }
        let bar = Rect { max: bar.max - Vec2::X * 42.0, ..bar };
        let clicked = self
            .focus
            .take_click(bar)
            .map(|at| ((at.x - bar.min.x) / bar.width() * 10.0).ceil() as isize);
        let (field, step) = self.stepper(name, name, area);
        if clicked.is_some() || step != 0 {
            let tenths = clicked.unwrap_or(isize::from(*percent / 10) + step);
            *percent = tenths.clamp(0, DIAL_STEPS.into()) as u8 * 10;
        }
        let role = Role::Slider { value: (*percent).into(), max: 100, text: format!("{percent}%") };
        self.describe(Some(name), name, role, area);
        let track = Rect::from_center_size(bar.center(), vec2(bar.width(), 14.0));
        for (notch, tenth) in columns(track, DIAL_STEPS.into(), 2.5).zip(1..) {
            let unlit = theme::BORDER.alpha(0.3).printed_as(Rgba::tone(0.25));
            self.picture.draw(Shape::rounded(notch, 2.0).fill(if *percent >= tenth * 10 {
                theme::CYAN
            } else {
                unlit
            }));
        }
        let style = digits(13.0, theme::TEXT).aligned(Align::Right);
        self.picture.text(&format!("{percent}%"), vec2(field.max.x, field.center().y), style);
    }

    /// A backing that the caller draws on and has dragged. Returns which way the keys stepped it.
    pub fn slider(
        &mut self,
        id: ControlId,
        area: Rect,
        [value, max]: [u32; 2],
        text: &str,
    ) -> isize {
        self.describe(Some(id), id, Role::Slider { value, max, text: text.into() }, area);
        self.focus.enlist(id, area, Kind::Adjustable);
        let focused = self.focus.is_on(id);
        draw_control(&mut self.picture, area, Tone::Plain, Response { focused, ..default() });
        let mut pushed =
            |direction| isize::from(focused && self.focus.take(Command::Move(direction)));
        pushed(Vec2::X) - pushed(Vec2::NEG_X)
    }

    /// Draws a name and two arrows. Returns the room between those, and which way it was stepped.
    fn stepper(&mut self, id: ControlId, name: &str, area: Rect) -> (Rect, isize) {
        let field = between_arrows(area);
        let back = rect(field.min.x - ROW_HEIGHT + 8.0, area.min.y, ROW_HEIGHT, area.height());
        let clicked_back = self.focus.take_click(back).is_some();
        let response = self.focus.add(id, area, Kind::Adjustable);
        let mut pushed = |direction| response.focused && self.focus.take(Command::Move(direction));
        let step = if clicked_back || pushed(Vec2::NEG_X) {
            -1
        } else {
            isize::from(response.activated || pushed(Vec2::X))
        };
        if step != 0 {
            self.focus.move_to(id);
        }

        let picture = &mut *self.picture;
        draw_control(picture, area, Tone::Plain, response);
        let room =
            Rect::new(area.min.x + 12.0, area.min.y + 4.0, back.min.x + 8.0, area.max.y - 4.0);
        picture.caption(name, room, prose(15.0, theme::MUTED).aligned(Align::Left));
        for side in [-1.0, 1.0] {
            let tip = field.center() + Vec2::X * side * (field.width() / 2.0 + 18.0);
            for rise in [-6.0, 6.0] {
                picture
                    .draw(Shape::line(tip, tip + vec2(-6.0 * side, rise), 2.2).fill(theme::CYAN));
            }
        }
        (field, step)
    }
}

fn between_arrows(area: Rect) -> Rect {
    let (width, arrow) = ((area.width() * 0.62).min(250.0), ROW_HEIGHT - 8.0);
    rect(area.max.x - width + arrow, area.min.y, width - 2.0 * arrow, area.height())
}
