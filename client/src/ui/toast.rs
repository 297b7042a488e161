//! A line that says how something went, and goes away by itself.

use super::prelude::*;
use crate::layout::Covered;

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

pub fn draw_toast(mut ui: Ui, layout: Res<Layout>, mut covered: ResMut<Covered>) {
    let Some((words, age)) = ui.toast.0.take().filter(|&(_, age)| age < SECONDS) else { return };
    let (style, screen) = (prose(16.0, theme::TEXT), ui.picture.size);
    let one_line = ui.picture.text_width(&words, style) + 40.0;
    let width = one_line.min(screen.x - 16.0);
    // A menu's title matters less than its faces, codes and buttons, and in a fight the sky less than the HUD.
    let top = if covered.has_hud { layout.hud_bottom.max(covered.down_to) } else { 0.0 };
    let height = if one_line > width { 58.0 } else { 34.0 };
    let area = rect((screen.x - width) / 2.0, top + 4.0, width, height);
    covered.down_to = area.max.y;
    ui.picture.faded((age.min(SECONDS - age) / 0.15).max(0.1), |picture| {
        panel(picture, area, 12.0, 0.96);
        picture.caption(&words, area.inflate(-6.0), style);
    });
    ui.announce(&words);
    ui.toast.0 = Some((words, age + ui.elapsed()));
}
