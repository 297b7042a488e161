//! The lists on fight night's tabs, a page at a time.

use super::TabView;
use crate::parts::prelude::*;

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
