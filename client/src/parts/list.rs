//! Lists of tiles, in as many columns as fit.

use std::sync::LazyLock;

use crate::parts::prelude::*;

const GAP: f32 = 6.0;
/// A round robin of sixteen has the most controls.
const MOST_CONTROLS: usize = 256;

/// The id of one control of a list.
pub fn control_id(index: usize) -> &'static str {
    static IDS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..MOST_CONTROLS).map(|id| id.to_string()).collect());
    &IDS[index % MOST_CONTROLS]
}

/// Places for tiles that are at least `least_size`: down the first column, and then down the next.
pub fn cells(area: Rect, least_size: Vec2) -> Vec<Rect> {
    let counts = ((area.size() + GAP) / (least_size + GAP)).max(Vec2::ONE).as_uvec2();
    let column = |column| {
        let mut rows = Rows::new(column, GAP);
        (0..counts.y).map(move |_| rows.top(least_size.y))
    };
    columns(area, counts.x as usize, 2.0 * GAP).flat_map(column).collect()
}

/// What is written on one tile.
pub struct Tile<'a> {
    pub title: &'a str,
    pub color: Rgba,
    pub details: &'a str,
    /// At the right, with its colour.
    pub mark: (&'a str, Rgba),
}

impl Tile<'_> {
    /// For a screen reader.
    pub fn label(&self) -> String {
        let parts = [self.title, self.mark.0, self.details];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn draw(&self, picture: &mut Picture, area: Rect) {
        let style = caps(15.0, self.mark.1).aligned(Align::Right).within(area.width() * 0.4);
        let mark = picture.text(self.mark.0, vec2(area.max.x - 12.0, area.center().y), style);
        let right = mark.min.x.min(area.max.x);
        draw_title(picture, area, right, self.title, self.color, self.details);
    }
}
