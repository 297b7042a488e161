//! Layout by cutting pieces off a rectangle.

use super::prelude::*;

const COLUMN_GAP: f32 = 10.0;

/// The part of a panel that has not been given out yet.
pub struct Rows {
    left: Rect,
    gap: f32,
}

impl Rows {
    pub fn new(area: Rect, gap: f32) -> Self {
        Self { left: area, gap }
    }

    pub fn top(&mut self, height: f32) -> Rect {
        let row = rect(self.left.min.x, self.left.min.y, self.left.width(), height);
        self.left.min.y += height + self.gap;
        row
    }

    pub fn bottom(&mut self, height: f32) -> Rect {
        self.left.max.y -= height + self.gap;
        rect(self.left.min.x, self.left.max.y + self.gap, self.left.width(), height)
    }

    /// The place for a control, from the top.
    pub fn row(&mut self) -> Rect {
        self.top(ROW_HEIGHT)
    }

    /// The rest in two parts: side by side, with `share` on the left, or on an upright phone one above the other.
    pub fn halves(mut self, form: Form, first_height: f32, share: f32) -> [Rect; 2] {
        if form == Form::Upright {
            [self.top(first_height), self.left]
        } else {
            split(self.left, share)
        }
    }

    pub fn gap(&self) -> f32 {
        self.gap
    }

    pub fn rest(&self) -> Rect {
        self.left
    }
}

/// Cuts a row in two, giving the left part this share of it.
pub fn split(row: Rect, share: f32) -> [Rect; 2] {
    let cut = row.min.x + row.width() * share;
    [
        Rect { max: row.max.with_x(cut - COLUMN_GAP / 2.0), ..row },
        Rect { min: row.min.with_x(cut + COLUMN_GAP / 2.0), ..row },
    ]
}
