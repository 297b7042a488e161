//! Which parts of a shape's quad it leaves clear, so that they need not be shaded, and which part it
//! fills, so that what is behind need not be. All of this is in the shape's own space.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    instance::Instance,
    shape::{Kind, Shape},
};

/// A large shape that is not a rectangle is shaded in this many upright slices.
const SLICES: u8 = 8;
/// Each piece costs the GPU something too, so a shape is cut up only to save this much of the screen.
const LEAST_SAVED_SHARE: f32 = 0.002;

impl Shape {
    /// The smallest rectangle that holds all that it draws, when its edge is `edge_width` wide.
    pub(super) fn extent(&self, edge_width: f32) -> Rect {
        let (whole, margin) =
            (Rect { min: -self.half_size, max: self.half_size }, self.margin(edge_width));
        match self.kind {
            // A glyph's box has room for the widest outline, less half a texel.
            Kind::Glyph => whole.inflate((margin - 0.45 * self.numbers[6]).min(0.0)),
            Kind::Ellipse => {
                let half = self.half_size * (1.0 + margin / self.half_size.min_element().max(0.01));
                Rect { min: -half, max: half }
            }
            Kind::Arc => {
                let [radius, half_angle, half_width, ..] = self.numbers;
                let back = radius * half_angle.min(PI).cos() - half_width;
                let side = radius * half_angle.min(PI / 2.0).sin() + half_width;
                Rect { min: vec2(back, -side), max: whole.max.with_y(side) }.inflate(margin)
            }
            _ => whole.inflate(margin),
        }
    }

    /// Rectangles to shade in place of the whole quad of its `instance`, if that saves enough.
    pub(super) fn pieces_worth_shading(
        &self,
        instance: &Instance,
        edge_width: f32,
    ) -> Option<Vec<Rect>> {
        let round_the_hole = || {
            let hole = self.core(edge_width).filter(|_| self.stroke_width > 0.0)?;
            Some(instance.around(hole).collect())
        };
        let pieces = self.slices(edge_width).or_else(round_the_hole)?;
        let shaded: f32 = pieces.iter().map(|&piece| instance.share_of_screen(piece)).sum();
        (instance.share_of_screen(instance.quad()) - shaded > LEAST_SAVED_SHARE).then_some(pieces)
    }

    /// A rectangle that it fills completely.
    pub(super) fn filled_core(&self, edge_width: f32) -> Option<Rect> {
        self.core(edge_width).filter(|_| self.stroke_width == 0.0)
    }

    /// A rectangle that is wholly inside its edge.
    fn core(&self, edge_width: f32) -> Option<Rect> {
        let depth = self.stroke_width + edge_width / 2.0 - self.growth;
        let core = match self.kind {
            // A rounded corner cuts in by 1 - 1/√2 of its radius.
            Kind::Box => Rect { min: -self.half_size, max: self.half_size }
                .inflate(-0.3 * (self.numbers[2] - depth).max(0.0) - depth),
            Kind::Polygon => between_corners(self.corners())?.inflate(-depth.max(0.0)),
            _ => return None,
        };
        Some(core).filter(|core| !core.is_empty())
    }

    /// Rectangles that do not overlap and hold all that it draws, if it is round, tapered or a polygon.
    fn slices(&self, edge_width: f32) -> Option<Vec<Rect>> {
        let (extent, margin) = (self.extent(edge_width), self.margin(edge_width));
        let mut slices = Vec::new();
        for number in 0..SLICES {
            let [left, right] = [number, number + 1]
                .map(|edge| extent.min.x.lerp(extent.max.x, f32::from(edge) / f32::from(SLICES)));
            let heights = match self.kind {
                Kind::Polygon => {
                    let (low, high) = span_between(self.corners(), left - margin, right + margin);
                    vec![(low - margin, high + margin)]
                }
                Kind::Limb => {
                    let [half_length, start, end, ..] = self.numbers;
                    let at =
                        |x: f32| start.lerp(end, (0.5 + 0.5 * x / half_length).clamp(0.0, 1.0));
                    let reach = at(left).max(at(right)) + margin;
                    vec![(-reach, reach)]
                }
                _ => ring_between(self.ring_radii(edge_width)?, left, right),
            };
            let areas = heights
                .into_iter()
                .map(|(low, high)| Rect { min: vec2(left, low), max: vec2(right, high) });
            slices.extend(areas.map(|area| area.intersect(extent)).filter(|area| !area.is_empty()));
        }
        Some(slices)
    }

    /// How far it draws beyond its outline.
    fn margin(&self, edge_width: f32) -> f32 {
        self.growth.max(0.0) + edge_width / 2.0
    }

    /// For a circle or an arc: it draws only between these distances from its middle.
    fn ring_radii(&self, edge_width: f32) -> Option<[f32; 2]> {
        let margin = self.margin(edge_width);
        match (self.kind, self.numbers) {
            (Kind::Arc, [radius, _, half_width, ..]) => {
                Some([radius - half_width - margin, radius + half_width + margin])
            }
            (Kind::Box, [half_width, half_height, radius, ..])
                if half_width.max(half_height) - radius < 0.001 * radius =>
            {
                let inside = radius + self.growth - self.stroke_width - edge_width / 2.0;
                Some([if self.stroke_width > 0.0 { inside } else { 0.0 }, radius * 1.002 + margin])
            }
            _ => None,
        }
    }
}

/// How much of an edge's width can change a pixel. The rim of a faint glow rounds to nothing.
pub(super) fn visible_edge_width(edge_width: f32, colors: [[u8; 4]; 2]) -> f32 {
    let strongest = colors.as_flattened().iter().copied().max().unwrap_or(0).max(1);
    // At a share t of the way in, the shader's smoothstep is under 3t². This is where that is half a level.
    let unseen_share = (0.5 / (3.0 * f32::from(strongest))).sqrt();
    edge_width * (1.0 - 2.0 * unseen_share)
}

/// The rectangle between the two left corners and the two right, and the two low and the two high. No side
/// crosses it if the corners go round it in turn.
fn between_corners(corners: [Vec2; 4]) -> Option<Rect> {
    let [across, up] = [0, 1].map(|axis| {
        let mut sorted = corners.map(|corner| corner[axis]);
        sorted.sort_by(f32::total_cmp);
        sorted
    });
    let area = Rect { min: vec2(across[1], up[1]), max: vec2(across[2], up[2]) };
    let quadrants = corners.map(|corner| corner.cmpgt(area.center()));
    let goes_round = (0..2).all(|index| quadrants[index] == !quadrants[index + 2]);
    (goes_round && quadrants[0] != quadrants[1] && quadrants[0] != quadrants[3]).then_some(area)
}

/// The lowest and highest that a polygon's sides go between two values of x.
fn span_between(corners: [Vec2; 4], left: f32, right: f32) -> (f32, f32) {
    let mut span = (f32::INFINITY, f32::NEG_INFINITY);
    for (start, end) in (0..4).map(|index| (corners[index], corners[(index + 1) % 4])) {
        let own = (left..=right).contains(&start.x).then_some(start.y);
        let crossings = [left, right].map(|x| {
            let along = (x - start.x) / (end.x - start.x);
            (0.0..=1.0).contains(&along).then(|| start.y.lerp(end.y, along))
        });
        for y in crossings.into_iter().chain([own]).flatten() {
            span = (span.0.min(y), span.1.max(y));
        }
    }
    span
}

/// The heights that a ring covers between two values of x: one span, or one each side of its hole.
fn ring_between([inner, outer]: [f32; 2], left: f32, right: f32) -> Vec<(f32, f32)> {
    let height = |radius: f32, x: f32| (radius.max(0.0).powi(2) - x * x).max(0.0).sqrt();
    let (nearest, farthest) = (left.max(-right).max(0.0), right.max(-left));
    match (height(inner, farthest), height(outer, nearest)) {
        (0.0, top) => vec![(-top, top)],
        (hole, top) => vec![(-top, -hole), (hole, top)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_at(slices: &[Rect], at: Vec2) -> usize {
        slices.iter().filter(|slice| slice.inflate(0.001).contains(at)).count()
    }

    #[test]
    fn slices_hold_all_that_a_shape_draws() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let [radius, width, growth] = [100.0, 9.0, 9.0].map(|most| 1.0 + most * dice.f32());
            let (half_angle, along) = (PI * dice.f32(), dice.f32());
            let toward = Vec2::from_angle(half_angle * (2.0 * along - 1.0));
            let corners = [(); 4].map(|()| vec2(dice.f32(), dice.f32()) * 200.0);
            let polygon = Shape::quad(corners);
            let outlines = [
                (Shape::arc(Vec2::ZERO, radius, Vec2::X, 2.0 * half_angle, width), toward * radius),
                (Shape::circle(Vec2::ZERO, radius).stroke(growth * 2.0), toward * radius),
                (polygon, polygon.corners()[3].lerp(polygon.corners()[0], along)),
                (
                    Shape::limb(Vec2::NEG_X * 50.0, Vec2::X * 50.0, width, radius),
                    vec2(100.0 * along - 50.0, width.lerp(radius, along)),
                ),
            ];
            for (index, (shape, on_outline)) in outlines.into_iter().enumerate() {
                let slices = shape.grown(growth).slices(2.0).unwrap();
                let outward = if index == 3 { Vec2::Y } else { Vec2::from_angle(7.0 * dice.f32()) };
                assert!(count_at(&slices, on_outline + outward * (growth + 0.99)) > 0, "{index}");
            }
        }
    }

    #[test]
    fn a_thin_diagonal_and_a_ring_shade_a_fraction_of_their_boxes() {
        let diagonal = Shape::triangle([Vec2::ZERO, Vec2::X * 9.0, Vec2::splat(400.0)]);
        for shape in [diagonal, Shape::circle(Vec2::ZERO, 200.0).stroke(3.0)] {
            let slices = shape.slices(1.5).unwrap();
            let shaded: f32 = slices.iter().map(|slice| slice.size().element_product()).sum();
            assert!(shaded < 0.3 * 400.0 * 400.0, "{shaded}");
        }
    }

    #[test]
    fn what_is_trimmed_from_an_edge_is_under_half_a_level() {
        for strongest in 1..=u8::MAX {
            let t = 0.5 - visible_edge_width(1.0, [[0, strongest, 0, 0], [0; 4]]) / 2.0;
            assert!(t > 0.0 && t * t * (3.0 - 2.0 * t) * f32::from(strongest) < 0.5, "{strongest}");
        }
    }

    #[test]
    fn a_polygon_has_a_core_only_if_its_corners_go_round_one() {
        let [a, b, c, d] = [(0.0, 0.0), (90.0, 10.0), (100.0, 100.0), (10.0, 90.0)].map(Vec2::from);
        let core = |corners| Shape::quad(corners).core(2.0);
        assert_eq!(core([a, b, c, d]), Some(Rect::new(-39.0, -39.0, 39.0, 39.0)));
        assert_eq!([core([a, c, b, d]), core([a, b, d, c]), core([a, b, c, c])], [None; 3]);
    }
}
