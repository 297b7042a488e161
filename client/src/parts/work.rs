//! Long work that is done a little in each frame, and the bar that shows how far it has come.

use std::time::Duration;

use bevy::platform::time::Instant;

use crate::parts::prelude::*;

/// A browser's clock can be coarse, so the steps in a frame are limited as well.
const MOST_STEPS_PER_FRAME: usize = 400;

/// Takes steps until one gives the outcome, or `budget` is used. It can overrun that by one step.
pub fn for_a_frame<T>(budget: Duration, mut step: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    (0..MOST_STEPS_PER_FRAME).take_while(|_| began.elapsed() < budget).find_map(|_| step())
}

/// A dialog of nothing but progress. Says whether BACK was pressed.
pub fn show_dialog(ui: &mut Ui, title: &str, words: &str, percent: u32) -> bool {
    let mut rows = ui.titled_dialog(title, vec2(420.0, 70.0 + ROW_HEIGHT));
    let is_stopped = ui.back_button(tr!("back"), rows.bottom(ROW_HEIGHT));
    draw_progress(&mut ui.picture, &mut rows, words, percent);
    is_stopped
}

/// Takes the top of `rows`.
pub fn draw_progress(picture: &mut Picture, rows: &mut Rows, words: &str, percent: u32) {
    picture.caption(words, rows.top(26.0), prose(16.0, theme::MUTED));
    let track = rows.top(10.0);
    let done = Rect {
        max: track.max.with_x(track.min.x + track.width() * percent as f32 / 100.0),
        ..track
    };
    well(picture, track);
    picture.draw(Shape::rounded(done, 5.0).fill_x(theme::BLUE, theme::CYAN));
}
