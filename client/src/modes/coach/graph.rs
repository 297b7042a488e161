//! Both healths over the whole duel, with the chosen side's moments marked on them.

use clash_shared::{fight::MAX_HP, review::Review};

use crate::parts::prelude::*;

/// Health is read once in this many points across.
const STEP_POINTS: f32 = 2.0;
const MARKER_RADIUS: f32 = 8.0;

pub fn draw(picture: &mut Picture, area: Rect, review: &Review, side: usize, chosen: usize) {
    well(picture, area);
    let plot = area.inflate(-MARKER_RADIUS - 3.0);
    let last_tick = review.health.len() - 1;
    let at = |tick: usize, side: usize| {
        let hp = f32::from(review.health[tick][side]) / MAX_HP as f32;
        plot.min + plot.size() * vec2(tick as f32 / last_tick.max(1) as f32, 1.0 - hp)
    };
    for share in [0.0, 0.5, 1.0] {
        let left = plot.min + Vec2::Y * plot.height() * share;
        let line = Shape::line(left, left.with_x(plot.max.x), 1.0);
        picture.draw(line.fill(theme::BORDER.alpha(0.25).printed_as(Rgba::tone(0.4))));
    }

    let steps = (plot.width() / STEP_POINTS).max(1.0) as usize;
    for (line_side, width) in [(1 - side, 1.6), (side, 2.8)] {
        let points: Vec<_> =
            (0..=steps).map(|step| at(step * last_tick / steps, line_side)).collect();
        let mut from = points[0];
        for level in points.chunk_by(|first, second| first.y == second.y) {
            let (start, end) = (level[0], level[level.len() - 1]);
            // Health rises only when a new round begins, and the line starts afresh there.
            let drop = (start.y > from.y).then_some((from, start));
            for (from, to) in drop.into_iter().chain([(start, end)]) {
                picture.draw(Shape::line(from, to, width).fill(theme::SIDES[line_side]));
            }
            from = end;
        }
    }

    let mut moments: Vec<_> = review.moments_of(side).enumerate().collect();
    moments.sort_by_key(|&(number, _)| number == chosen);
    for (number, moment) in moments {
        let point = at((moment.happened_tick as usize).min(last_tick), side);
        let (fill, ink) = if number == chosen {
            (theme::GOLD, theme::NIGHT)
        } else {
            (theme::RAISED, theme::TEXT)
        };
        picture.draw(Shape::circle(point, MARKER_RADIUS + 1.2).fill(theme::TEXT));
        picture.draw(Shape::circle(point, MARKER_RADIUS).fill(fill));
        picture.ornament(&(number + 1).to_string(), point, caps(13.0, ink));
    }
}
