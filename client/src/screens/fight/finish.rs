//! The frame round a match's last K.O. and its FINISH replay, and the ways to skip that.

use crate::{
    director::{Cutting, Finish},
    hud::Headline,
    input::LocalInputs,
    parts::{clip::Clip, prelude::*},
};

/// Buttons that are still being mashed from the fight do not skip it.
const UNSKIPPABLE_SECONDS: f32 = 0.7;
const BAR: Rgba = Rgba::hex(0x03050f);

#[derive(SystemParam)]
pub struct Letterbox<'w> {
    pub cutting: ResMut<'w, Cutting>,
    layout: Res<'w, Layout>,
    clip: Res<'w, Clip>,
    room: Option<Res<'w, Room>>,
    local_inputs: Res<'w, LocalInputs>,
}

impl Letterbox<'_> {
    /// Returns what was asked besides a skip.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut headline: Headline,
        can_reset: bool,
    ) -> Option<Command> {
        // With the stick, the FINISH offers no RESET, which would be just where a thumb was
        // pressing. It comes back with the result card.
        if self.layout.has_stick {
            headline.line.clear();
        }
        let is_streamed = self.room.as_ref().is_some_and(|room| room.is_stream());
        let (finish, is_filmed) =
            (self.cutting.finish.as_ref(), is_streamed || *self.clip != Clip::Idle);
        let [reset, skip] = draw(&mut ui.picture, &self.layout, finish, &headline, is_filmed)?;
        let resets = can_reset && !self.layout.has_stick && ui.pointer_button(tr!("reset"), reset);
        let pressed = self.local_inputs.iter().any(|buttons| buttons.was_just_pressed());
        let whole = ui.picture.bounds();
        self.cutting.finish.take_if(|finish| {
            ui.pointer_button(tr!("finish-skip"), skip)
                || pressed && finish.seconds > UNSKIPPABLE_SECONDS
                || ui.focus.take_click(whole).is_some()
                || ui.focus.take(Command::Back)
        });
        resets.then_some(Command::Reset)
    }
}

/// Returns the places for two buttons, unless it is being filmed.
fn draw(
    picture: &mut Picture,
    layout: &Layout,
    finish: Option<&Finish>,
    headline: &Headline,
    is_filmed: bool,
) -> Option<[Rect; 2]> {
    let (size, margin) = (layout.size, layout.pick([28.0, 10.0, 10.0]));
    let height = layout.pick([88.0, 54.0, 120.0]);
    let large = layout.pick([62.0, 38.0, 52.0]);
    let bottom = rect(-8.0, size.y - height, size.x + 16.0, height);
    draw_bar(picture, bottom);
    if let Some(finish) = finish {
        let top = rect(-8.0, 0.0, size.x + 16.0, height);
        draw_bar(picture, top);
        let title =
            display(large).fading_down_to(theme::PINK).aligned(Align::Left).within(size.x * 0.45);
        let words = if finish.is_kill_cam { tr!("finish-last-one") } else { tr!("finish-title") };
        picture.text(words, vec2(margin, top.center().y), title);
        let blow = text::of_rules(&finish.move_name).to_uppercase();
        let style = display(large * 0.5).aligned(Align::Right).within(size.x * 0.45);
        picture.text(&blow, vec2(size.x - margin, top.center().y), style);
    }

    let button = |from_right: f32| {
        rect(
            size.x - margin - 76.0 * from_right + 6.0,
            bottom.center().y - ROW_HEIGHT / 2.0,
            70.0,
            ROW_HEIGHT,
        )
    };
    let (room, at) = (button(2.0).min.x - 2.0 * margin, vec2(margin, bottom.center().y));
    let style = display(large * 0.62).fading_down_to(theme::GOLD).aligned(Align::Left).within(room);
    picture.text(&headline.title, at - Vec2::Y * large * 0.18, style);
    let style =
        prose(layout.pick([16.0, 13.0, 13.0]), theme::MUTED).aligned(Align::Left).within(room);
    let line = if is_filmed { "CLASH CIRCUIT" } else { &headline.line };
    let top = at.y + large * 0.18;
    let place = Rect::new(at.x, top, at.x + room, top + layout.pick([22.0, 16.0, 36.0]));
    picture.caption(line, place, style);

    (!is_filmed).then(|| [button(1.0), button(2.0)])
}

fn draw_bar(picture: &mut Picture, area: Rect) {
    let bar = Shape::rect(area);
    picture.draw_lined(bar.grown(2.0).fill(theme::GOLD.printed_as(Rgba::INK)), 3.0);
    picture.draw(bar.fill(BAR));
}
