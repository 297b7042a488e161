//! Each button's colour and sign.

use clash_shared::input::Input;

use crate::ui::prelude::*;

pub fn color_of(button: Input) -> Rgba {
    match button {
        Input::PUNCH => theme::GOLD,
        Input::KICK => theme::AMBER,
        Input::SPECIAL => theme::PINK,
        Input::HEAVY => theme::VIOLET,
        Input::BLOCK => theme::CYAN,
        Input::THROW => theme::GREEN,
        _ => theme::MUTED,
    }
}

pub fn draw_icon(picture: &mut Picture, button: Input, at: Vec2, ink: Rgba) {
    let mut stroke = |points: &[(f32, f32)]| {
        for ends in points.windows(2) {
            picture.draw(
                Shape::line(at + Vec2::from(ends[0]), at + Vec2::from(ends[1]), 2.4).fill(ink),
            );
        }
    };
    match button {
        Input::LEFT => stroke(&[(3.0, -7.0), (-4.0, 0.0), (3.0, 7.0)]),
        Input::RIGHT => stroke(&[(-3.0, -7.0), (4.0, 0.0), (-3.0, 7.0)]),
        Input::JUMP => stroke(&[(-7.0, 3.0), (0.0, -4.0), (7.0, 3.0)]),
        Input::BLOCK => {
            stroke(&[(-6.0, -7.0), (6.0, -7.0), (6.0, 2.0), (0.0, 8.0), (-6.0, 2.0), (-6.0, -7.0)])
        }
        Input::PUNCH => stroke(&[
            (0.0, -8.0),
            (2.0, -2.0),
            (8.0, 0.0),
            (2.0, 2.0),
            (0.0, 8.0),
            (-2.0, 2.0),
            (-8.0, 0.0),
            (-2.0, -2.0),
            (0.0, -8.0),
        ]),
        Input::CROUCH => stroke(&[(-7.0, -3.0), (0.0, 4.0), (7.0, -3.0)]),
        Input::DASH => {
            [-6.0, 1.0].into_iter().for_each(|x| stroke(&[(x, -6.0), (x + 5.0, 0.0), (x, 6.0)]))
        }
        Input::HEAVY => stroke(&[
            (0.0, 8.0),
            (0.0, -1.0),
            (-7.0, -1.0),
            (-7.0, -7.0),
            (7.0, -7.0),
            (7.0, -1.0),
            (0.0, -1.0),
        ]),
        Input::THROW => {
            stroke(&[(-8.0, 6.0), (-6.0, -2.0), (-1.0, -6.0), (4.0, -5.0), (7.0, 2.0)]);
            stroke(&[(1.5, 0.0), (7.0, 3.0), (9.5, -3.0)]);
        }
        Input::SPECIAL => stroke(&[(3.0, -8.0), (-4.0, 1.0), (4.0, -1.0), (-3.0, 8.0)]),
        _ => picture.draw(Shape::circle(at, 8.0).stroke(2.4).fill(ink)),
    }
}
