//! The frame round the FINISH replay, and the ways to skip it.

use bevy::prelude::*;

use crate::{
    director::Finish,
    ease,
    hud::Headline,
    layout::Layout,
    paint::{Align, Rgba, Shape, rect},
    play::People,
    theme::{self, display, prose},
    ui::{Command, ROW_HEIGHT, Ui},
};

/// Buttons that are still being mashed from the fight do not skip it.
const UNSKIPPABLE_SECONDS: f32 = 0.7;
const BAR: Rgba = Rgba::hex(0x03050f);

/// Returns what was asked besides a skip.
pub fn show(
    commands: &mut Commands,
    ui: &mut Ui,
    layout: &Layout,
    (finish, people): (&Finish, &People),
    headline: &Headline,
) -> Option<Command> {
    let (size, margin) = (layout.size, layout.pick([28.0, 10.0, 10.0]));
    let height = layout.pick([88.0, 54.0, 120.0]);
    let hidden = height * (1.0 - ease::out(finish.seconds / 0.25));
    let [top, bottom] =
        [-hidden, size.y - height + hidden].map(|y| rect(-4.0, y, size.x + 8.0, height));
    for bar in [top, bottom] {
        ui.picture.draw(Shape::rect(bar).grown(2.0).fill(theme::GOLD.printed_as(Rgba::INK)));
        ui.picture.draw_lined(Shape::rect(bar).fill(BAR), 5.0);
        ui.picture.draw(Shape::rect(bar).fill(BAR));
    }
    let large = layout.pick([62.0, 38.0, 52.0]);
    let title = display(large).fading_down_to(theme::PINK).aligned(Align::Left);
    ui.picture.text("FINISH", vec2(margin, top.center().y), title);
    let blow = finish.blow.attack().name.to_uppercase();
    let style = display(large * 0.5).aligned(Align::Right).within(size.x * 0.45);
    ui.picture.text(&blow, vec2(size.x - margin, top.center().y), style);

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
    ui.picture.text(&headline.title, at - Vec2::Y * large * 0.18, style);
    let style =
        prose(layout.pick([16.0, 13.0, 13.0]), theme::MUTED).aligned(Align::Left).within(room);
    ui.picture.text(&headline.line, at + Vec2::Y * large * 0.36, style);

    let resets = !headline.line.is_empty() && ui.pointer_button("RESET", button(2.0));
    let pressed = finish.seconds > UNSKIPPABLE_SECONDS
        && people.iter().any(|buttons| buttons.was_just_pressed());
    let whole = ui.picture.bounds();
    if ui.pointer_button("SKIP", button(1.0))
        || pressed
        || ui.focus.take_click(whole).is_some()
        || ui.focus.take(Command::Back)
        || ui.focus.take(Command::Activate)
    {
        commands.remove_resource::<Finish>();
    }
    resets.then_some(Command::Reset)
}
