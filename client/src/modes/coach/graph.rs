//! The chosen side's chance of winning over the whole duel, with its moments marked.

use clash_shared::review::Review;

use crate::parts::prelude::*;

/// The line bends once in this many points across.
const STEP_POINTS: f32 = 4.0;
const MARKER_RADIUS: f32 = 8.0;

pub fn draw(picture: &mut Picture, area: Rect, review: &Review, side: usize, chosen: usize) {
    well(picture, area);
    let plot = area.inflate(-MARKER_RADIUS - 3.0);
    let last_tick = review.health.len() - 1;
    let (last, steps) = (review.chances.len() - 1, (plot.width() / STEP_POINTS).max(1.0) as usize);
    let at = |share: f32| {
        let first_wins = f32::from(review.chances[(share * last as f32) as usize]) / 1000.0;
        plot.min + plot.size() * vec2(share, [1.0 - first_wins, first_wins][side])
    };
    for share in [0.0, 0.5, 1.0] {
        let left = plot.min + Vec2::Y * plot.height() * share;
        let line = Shape::line(left, left.with_x(plot.max.x), 1.0);
        picture.draw(line.fill(theme::BORDER.alpha(0.25).printed_as(Rgba::tone(0.4))));
    }

    let points: Vec<_> = (0..=steps).map(|step| at(step as f32 / steps as f32)).collect();
    for pair in points.windows(2) {
        let leader = if pair[0].midpoint(pair[1]).y <= plot.center().y { side } else { 1 - side };
        let [from, to] = [pair[0], pair[1]].map(|point| point.with_y(plot.center().y));
        let tint = theme::SIDES[leader].alpha(0.22).printed_as(Rgba::tone(0.25));
        picture.draw(
            Shape::rect(Rect::from_corners(from, to.with_y(pair[0].midpoint(pair[1]).y)))
                .fill(tint),
        );
        picture.draw(Shape::line(pair[0], pair[1], 2.4).fill(theme::SIDES[leader]));
    }
    // The title goes in whichever of the left corners the line leaves free.
    let early = &points[..points.len() / 3 + 1];
    let is_high = early.iter().map(|point| point.y - plot.center().y).sum::<f32>() < 0.0;
    let corner =
        vec2(area.min.x + 8.0, if is_high { area.max.y - 11.0 } else { area.min.y + 11.0 });
    let style = caps(12.0, theme::MUTED).aligned(Align::Left).within(area.width() * 0.6);
    picture.text(tr!("review-chance"), corner, style);

    let mut moments: Vec<_> = review.moments_of(side).enumerate().collect();
    moments.sort_by_key(|&(number, _)| number == chosen);
    for (number, moment) in moments {
        let point = at((moment.happened_tick as f32 / last_tick.max(1) as f32).min(1.0));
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
