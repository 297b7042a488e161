//! The buttons and keys that stop, step and slow the fight.

use crate::{parts::prelude::*, play::Offline};

pub const SPEEDS: [(f32, &str); 5] =
    [(1.0, "1×"), (0.5, "0.5×"), (0.25, "0.25×"), (0.1, "0.1×"), (2.0, "2×")];

/// Takes four places, if there are to be buttons. With `focusable`, keys and pads can reach them.
pub fn show(ui: &mut Ui, offline: &mut Offline, places: Option<[Rect; 4]>, focusable: bool) {
    let (clock, tick) = (&mut offline.clock, offline.fight.tick());
    let speed = SPEEDS.iter().position(|&(speed, _)| speed == clock.speed).unwrap_or(0);
    let controls = [
        (Tool::StepBack, "step back", tr!("time-back")),
        (Tool::Freeze, "freeze", if clock.frozen { tr!("time-play") } else { tr!("pause") }),
        (Tool::StepForward, "step", tr!("time-step")),
        (Tool::Speed, "speed", tr!("time-speed")),
    ];
    for (place, (tool, id, label)) in controls.into_iter().enumerate() {
        let pressed = places.is_some_and(|places| {
            let (area, pressed) =
                (places[place], ui.icon_button(focusable.then_some(id), label, places[place]));
            let at = area.center() - Vec2::Y * 7.0;
            match tool {
                Tool::Speed => drop(ui.picture.text(SPEEDS[speed].1, at, caps(15.0, theme::TEXT))),
                _ => draw_icon(&mut ui.picture, tool, at, clock.frozen),
            }
            pressed
        });
        match tool {
            _ if !(pressed || ui.focus.take(Command::Tool(tool))) => {}
            Tool::StepBack => clock.step_back(tick),
            Tool::StepForward => clock.step_forward(),
            Tool::Freeze => clock.frozen = !clock.frozen,
            _ => clock.speed = SPEEDS[(speed + 1) % SPEEDS.len()].0,
        }
    }
}

fn draw_icon(picture: &mut Picture, tool: Tool, at: Vec2, frozen: bool) {
    let bar = |x: f32| Shape::line(at + vec2(x, -5.0), at + vec2(x, 5.0), 3.0);
    let arrow = |from: f32, to: f32| {
        Shape::triangle(
            [vec2(from, -6.0), vec2(from, 6.0), vec2(to, 0.0)].map(|corner| at + corner),
        )
    };
    let parts = match tool {
        Tool::StepBack => [arrow(1.0, -7.0), bar(5.0)],
        Tool::StepForward => [arrow(-1.0, 7.0), bar(-5.0)],
        _ if frozen => [arrow(-4.0, 7.0); 2],
        _ => [bar(-3.0), bar(3.0)],
    };
    parts.into_iter().for_each(|part| picture.draw(part.fill(theme::TEXT)));
}
