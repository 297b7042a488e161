//! A window on something too large for it, which is moved by dragging or by arrows.

use super::prelude::*;

/// An arrow moves it by this share of the window.
const STEP: f32 = 0.6;
const GLIDE_SECONDS: f32 = 0.07;

#[derive(Default)]
pub struct Pan {
    /// How far the window's corner is from that of the contents, and where it is gliding to.
    offset: Vec2,
    target: Option<Vec2>,
    /// The offset when the present drag began.
    grabbed_at: Option<Vec2>,
}

impl Pan {
    /// Returns where the corner of the contents is to be drawn. They are centred along an axis on which they fit. At first
    /// `focus`, which is a point of theirs, is in the middle.
    pub fn follow(&mut self, ui: &mut Ui, window: Rect, size: Vec2, focus: Vec2) -> Vec2 {
        let slack = size - window.size();
        let fitted =
            |offset: Vec2| offset.clamp((slack / 2.0).min(Vec2::ZERO), slack.max(slack / 2.0));
        let dragged = ui.focus.pan(window);
        self.grabbed_at = dragged.and(self.grabbed_at.or(Some(self.offset)));
        let jump = self.grabbed_at.zip(dragged).map(|(from, by)| from - by);
        let jump = jump.or(self.target.is_none().then(|| focus - window.half_size())).map(fitted);
        let target = fitted(jump.or(self.target).unwrap_or_default());
        let glide =
            |axis: usize| ease::chase(self.offset[axis], target[axis], ui.elapsed(), GLIDE_SECONDS);
        (self.offset, self.target) =
            (fitted(jump.unwrap_or(vec2(glide(0), glide(1)))), Some(target));
        (window.min - self.offset).round()
    }

    /// Shows two arrows at the right of `row` for each axis on which the contents do not fit. Returns the rest of the row.
    pub fn show_arrows(&mut self, ui: &mut Ui, mut row: Rect, window: Vec2, size: Vec2) -> Rect {
        let arrows = [
            (tr!("pan-down"), Vec2::Y),
            (tr!("pan-up"), Vec2::NEG_Y),
            (tr!("pan-right"), Vec2::X),
            (tr!("pan-left"), Vec2::NEG_X),
        ];
        for (label, way) in
            arrows.into_iter().filter(|(_, way)| (size - window).dot(way.abs()) > 0.5)
        {
            let area = Rect { min: row.min.with_x(row.max.x - ROW_HEIGHT), ..row };
            row.max.x = area.min.x - 2.0;
            if ui.blank_button(label, label, area, Tone::Quiet) {
                self.target = self.target.map(|target| target + way * window * STEP);
            }
            let left = (size - window) * way.max(Vec2::ZERO) - self.offset * way;
            let color = theme::CYAN.alpha(if left.element_sum() > 1.0 { 1.0 } else { 0.25 });
            let tip = area.center() + way * 4.0;
            for side in [-1.0, 1.0] {
                ui.picture
                    .draw(Shape::line(tip, tip + (way.perp() * side - way) * 7.0, 2.4).fill(color));
            }
        }
        row
    }
}
