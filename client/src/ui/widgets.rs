//! Dialogs and buttons.

use super::{
    focus::{ControlId, Kind},
    outline::Role,
    prelude::*,
    skin::{draw_control, tile},
};

/// A finger needs a target at least this tall.
pub const ROW_HEIGHT: f32 = 44.0;
const LEAST_PADDING: f32 = 9.0;

impl Ui<'_> {
    /// Starts a screen with a panel in the middle, and returns the room inside: `size`, if it fits.
    pub fn dialog(&mut self, size: Vec2) -> Rect {
        let padding = if self.picture.size.min_element() > 500.0 { 28.0 } else { 12.0 };
        let outer_size = (size + 2.0 * padding).min(self.picture.size - 12.0);
        let area = Rect::from_center_size(self.picture.size / 2.0, outer_size);
        panel(&mut self.picture, area, 20.0, 1.0);
        self.picture.texts.begin_dialog();
        // On a phone's side, the padding gives way before the rows do.
        let above = ((outer_size.y - size.y) / 2.0).clamp(LEAST_PADDING, padding);
        Rect::from_center_size(area.center(), outer_size - 2.0 * vec2(padding, above))
    }

    /// A [`Self::dialog`] with a title above its contents.
    pub fn titled_dialog(&mut self, title: &str, size: Vec2) -> Rows {
        let (title_height, gap) = self.title_height_and_gap();
        let mut rows = Rows::new(self.dialog(size + Vec2::Y * (title_height + gap)), gap);
        self.name_screen(title);
        let row = rows.top(title_height);
        let style = display(title_height).fading_down_to(theme::CYAN).within(row.width());
        self.picture.text(title, row.center() - Vec2::Y * 2.0, style);
        rows
    }

    /// A [`Self::titled_dialog`] just tall enough for this many rows of controls.
    pub fn list_dialog(&mut self, title: &str, width: f32, rows: usize) -> Rows {
        let (_, gap) = self.title_height_and_gap();
        self.titled_dialog(title, vec2(width, rows as f32 * (ROW_HEIGHT + gap) - gap))
    }

    /// The places for a menu's buttons: one column, or two if that would not fit.
    pub fn menu_dialog(&mut self, title: &str, buttons: usize) -> Vec<Rect> {
        let fits = buttons as f32 * (ROW_HEIGHT + self.gap()) + 100.0 <= self.picture.size.y;
        let across = if fits { 1 } else { 2 };
        let mut rows =
            self.list_dialog(title, 200.0 * across as f32 + 120.0, buttons.div_ceil(across));
        let gap = self.gap();
        std::iter::repeat_with(|| columns(rows.row(), across, gap))
            .flatten()
            .take(buttons)
            .collect()
    }

    /// Between a dialog's rows.
    pub fn gap(&self) -> f32 {
        self.title_height_and_gap().1
    }

    pub(super) fn title_height_and_gap(&self) -> (f32, f32) {
        if self.picture.size.y < 500.0 { (28.0, 6.0) } else { (42.0, 10.0) }
    }

    /// A button that Escape also presses.
    pub fn back_button(&mut self, label: &str, area: Rect) -> bool {
        self.button("back", label, area, Tone::Plain) || self.focus.take(Command::Back)
    }

    pub fn button(&mut self, id: ControlId, label: &str, area: Rect, tone: Tone) -> bool {
        let activated = self.blank_button(id, label, area, tone);
        let style = match tone {
            Tone::Primary => caps((area.height() * 0.48).min(26.0), theme::NIGHT),
            Tone::Selected => caps(19.0, theme::TEXT),
            Tone::Plain => caps(19.0, theme::MUTED),
            Tone::Quiet => caps(15.0, theme::MUTED),
        };
        self.picture.label(label, area.center(), area, style);
        activated
    }

    /// COPY LINK. A toast says how that went: `news` is for if it worked, and for if it did not. Returns whether it was pressed.
    pub fn copy_button(
        &mut self,
        id: ControlId,
        area: Rect,
        tone: Tone,
        link: String,
        news: [&str; 2],
    ) -> bool {
        let outcome = self.action_button(id, tr!("lobby-copy"), area, tone, PageAction::Copy(link));
        outcome.map(|is_copied| self.toast(news[usize::from(!is_copied)])).is_some()
    }

    /// A button whose face the caller draws. `label` is what a screen reader calls it.
    pub fn blank_button(&mut self, id: ControlId, label: &str, area: Rect, tone: Tone) -> bool {
        self.describe(Some(id), label, Role::Button { selected: tone == Tone::Selected }, area);
        let response = self.focus.add(id, area, Kind::Button);
        draw_control(&mut self.picture, area, tone, response);
        response.activated
    }

    /// A button that only a pointer can press, for use while the keys belong to a fight.
    pub fn pointer_button(&mut self, label: &str, area: Rect) -> bool {
        let activated = self.floating_button(None, label, area);
        self.picture.label(label, area.center(), area, caps(13.0, theme::MUTED));
        activated
    }

    /// A button with a small label, above which the caller draws. With an `id`, keys can reach it.
    pub fn icon_button(&mut self, id: Option<ControlId>, label: &str, area: Rect) -> bool {
        let activated = self.floating_button(id, label, area);
        self.picture.label(label, area.center() + Vec2::Y * 12.0, area, caps(11.0, theme::MUTED));
        activated
    }

    fn floating_button(&mut self, id: Option<ControlId>, label: &str, area: Rect) -> bool {
        self.describe(id, label, Role::Button { selected: false }, area);
        let response = match id {
            Some(id) => self.focus.add(id, area, Kind::Button),
            None => self.focus.point_at(area),
        };
        let backing = tile(&self.picture, area);
        self.picture.draw(backing.fill(theme::PANEL.alpha(0.5)));
        draw_control(&mut self.picture, area, Tone::Quiet, response);
        response.activated
    }
}
