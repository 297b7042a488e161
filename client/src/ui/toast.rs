//! A line that says how something went, and goes away by itself.

use super::prelude::*;

const SECONDS: f32 = 4.0;

/// With its age in seconds.
#[derive(Resource, Default)]
pub struct Toast(Option<(String, f32)>);

impl Ui<'_> {
    pub fn toast(&mut self, words: impl Into<String>) {
        self.toast.0 = Some((words.into(), 0.0));
    }
}

pub fn toast(world: &mut World, words: impl Into<String>) {
    world.resource_mut::<Toast>().0 = Some((words.into(), 0.0));
}

pub fn dismiss_toast(world: &mut World) {
    world.resource_mut::<Toast>().0 = None;
}

pub fn draw_toast(mut ui: Ui) {
    let Some((words, age)) = ui.toast.0.take().filter(|&(_, age)| age < SECONDS) else { return };
    let (style, screen) = (prose(16.0, theme::TEXT), ui.picture.size);
    let width = (ui.picture.text_width(&words, style) + 40.0).min(screen.x - 16.0);
    // A screen's top has its title, which matters less than the faces, codes and buttons below.
    let area = rect((screen.x - width) / 2.0, 6.0, width, 58.0);
    ui.picture.faded((age.min(SECONDS - age) / 0.15).max(0.1), |picture| {
        panel(picture, area, 12.0, 0.96);
        picture.caption(&words, area.inflate(-6.0), style);
    });
    ui.announce(&words);
    ui.toast.0 = Some((words, age + ui.elapsed()));
}
