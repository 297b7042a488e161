//! Layout by cutting pieces off a rectangle.

use bevy::prelude::*;

use crate::paint::rect;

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
