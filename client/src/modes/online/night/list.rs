//! The lists on fight night's tabs: tiles in as many columns as fit, a page at a time.

use super::{GAP, TabView};
use crate::parts::prelude::*;

/// Each letter is the id of one control of a list.
const IDS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-";

pub fn control_id(index: usize) -> &'static str {
    &IDS[index % IDS.len()..][..1]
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

impl TabView<'_, '_, '_, '_> {
    /// Fills a tab that has nothing else to show.
    pub(super) fn say_instead(&mut self, words: &str) {
        self.ui.picture.caption(words, self.area.inflate(-20.0), prose(18.0, theme::MUTED));
    }

    /// The index and place of each item on the page that is shown. `if_empty` is said if there are none.
    pub(super) fn list(
        &mut self,
        count: usize,
        least_width: f32,
        if_empty: &str,
    ) -> Vec<(usize, Rect)> {
        if count == 0 {
            self.say_instead(if_empty);
        }
        let cells = cells(self.area, vec2(least_width, ROW_HEIGHT));
        let page = self.turn_pages(count.div_ceil(cells.len()), 0);
        (page * cells.len()..count).zip(cells).collect()
    }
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
