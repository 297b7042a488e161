//! The shapes that everything is made of.

use std::f32::consts::PI;

use bevy::{math::Affine2, prelude::*};

use super::{Rgba, instance::Instance};

/// The width of an edge in pixels, when a shape asks for no softness.
const EDGE_PIXELS: f32 = 1.5;

/// The same numbers as in `assets/shaders/shapes.wgsl`, which says what each makes of its numbers.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Box,
    Limb,
    Polygon,
    Arc,
    Ellipse,
    Glyph,
}

#[derive(Clone, Copy)]
#[must_use]
pub struct Shape {
    pub(super) kind: Kind,
    center: Vec2,
    /// Where its own x axis points.
    axis: Vec2,
    pub(super) half_size: Vec2,
    pub(super) numbers: [f32; 8],
    pub(super) growth: f32,
    softness: f32,
    pub(super) stroke_width: f32,
    gradient_axis: Vec2,
    pub(super) colors: [Rgba; 2],
}

impl Shape {
    fn new(kind: Kind, center: Vec2, half_size: Vec2, numbers: &[f32]) -> Self {
        Self {
            kind,
            center,
            axis: Vec2::X,
            half_size,
            numbers: std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)),
            growth: 0.0,
            softness: 0.0,
            stroke_width: 0.0,
            gradient_axis: Vec2::X,
            colors: [Rgba::WHITE; 2],
        }
    }

    pub fn rect(rect: Rect) -> Self {
        Self::rounded(rect, 0.0)
    }

    pub fn rounded(rect: Rect, radius: f32) -> Self {
        let half = rect.half_size();
        Self::new(Kind::Box, rect.center(), half, &[half.x, half.y, radius.min(half.min_element())])
    }

    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::rounded(Rect::from_center_half_size(center, Vec2::splat(radius.max(0.0))), radius)
    }

    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::new(Kind::Ellipse, center, radii, &radii.max(Vec2::splat(0.01)).to_array())
    }

    /// A light that fades from its middle to nothing at `radius`.
    pub fn glow(center: Vec2, radius: f32) -> Self {
        Self::circle(center, radius / 2.0).soft(radius)
    }

    /// A line with round ends of different radii.
    pub fn limb(start: Vec2, end: Vec2, start_radius: f32, end_radius: f32) -> Self {
        let (half_length, radius) =
            ((start.distance(end) / 2.0).max(0.01), start_radius.max(end_radius));
        let numbers = [half_length, start_radius, end_radius];
        Self::new(Kind::Limb, start.midpoint(end), vec2(half_length + radius, radius), &numbers)
            .turned(end - start)
    }

    pub fn line(start: Vec2, end: Vec2, width: f32) -> Self {
        Self::limb(start, end, width / 2.0, width / 2.0)
    }

    pub fn quad(corners: [Vec2; 4]) -> Self {
        let first = Rect::from_corners(corners[0], corners[0]);
        let bounds = corners.iter().fold(first, |bounds, &corner| bounds.union_point(corner));
        let numbers = corners.map(|corner| (corner - bounds.center()).to_array());
        Self::new(Kind::Polygon, bounds.center(), bounds.half_size(), numbers.as_flattened())
    }

    pub fn triangle([first, second, third]: [Vec2; 3]) -> Self {
        Self::quad([first, second, third, third])
    }

    /// A crescent that spans `angle` radians about `toward`, and is `width` thick in its middle.
    pub fn arc(center: Vec2, radius: f32, toward: Vec2, angle: f32, width: f32) -> Self {
        let numbers = [radius, (angle / 2.0).max(0.01), width / 2.0];
        Self::new(Kind::Arc, center, Vec2::splat(radius + width / 2.0), &numbers).turned(toward)
    }

    /// `span` is the distance between the values 0 and 1 in the atlas.
    pub(super) fn glyph(bounds: Rect, in_atlas: Rect, span: f32) -> Self {
        let (middle, reach, half) = (in_atlas.center(), in_atlas.half_size(), bounds.half_size());
        let numbers = [middle.x, middle.y, reach.x, reach.y, half.x, half.y, span];
        Self::new(Kind::Glyph, bounds.center(), half, &numbers)
    }

    /// Turns it about its middle, until its x axis points along `direction`.
    pub fn turned(self, direction: Vec2) -> Self {
        Self { axis: direction.normalize_or(Vec2::X), ..self }
    }

    pub fn fill(self, color: Rgba) -> Self {
        Self { colors: [color; 2], ..self }
    }

    /// A gradient along its x axis, which for a limb runs from start to end.
    pub fn fill_x(self, low: Rgba, high: Rgba) -> Self {
        Self { colors: [low, high], gradient_axis: Vec2::X, ..self }
    }

    pub fn fill_y(self, low: Rgba, high: Rgba) -> Self {
        Self { colors: [low, high], gradient_axis: Vec2::Y, ..self }
    }

    /// Moves its outline outward, which rounds its corners.
    pub fn grown(self, distance: f32) -> Self {
        Self { growth: self.growth + distance, ..self }
    }

    /// Blurs its edge over this width.
    pub fn soft(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Keeps only a band this wide, just inside its outline.
    pub fn stroke(self, stroke_width: f32) -> Self {
        Self { stroke_width, ..self }
    }

    /// Changes both of its colours.
    pub fn tinted(self, tint: impl Fn(Rgba) -> Rgba) -> Self {
        Self { colors: self.colors.map(tint), ..self }
    }

    /// About how much it covers. A box is taken to have round ends.
    pub fn area(&self) -> f32 {
        let size = 2.0 * (self.half_size + self.growth);
        match self.kind {
            Kind::Polygon => {
                let corner = |index: usize| self.corners()[index % 4];
                let perimeter: f32 =
                    (0..4).map(|index| corner(index).distance(corner(index + 1))).sum();
                // The halves are taken apart, since those of a crossed quad would cancel out.
                let half =
                    |tip| (corner(tip) - corner(0)).perp_dot(corner(2) - corner(0)).abs() / 2.0;
                half(1) + half(3) + self.growth * (perimeter + PI * self.growth)
            }
            Kind::Arc => {
                let [radius, half_angle, half_width, ..] = self.numbers;
                4.0 * radius * half_angle.min(PI) * (half_width + self.growth)
            }
            _ => size.x * size.y - (4.0 - PI) * (size.y / 2.0).powi(2),
        }
    }

    /// A polygon's, in its own space.
    pub(super) fn corners(&self) -> [Vec2; 4] {
        std::array::from_fn(|index| Vec2::from_slice(&self.numbers[2 * index..]))
    }

    pub(super) fn edge_width(&self, pixels_per_unit: f32) -> f32 {
        self.softness.max(EDGE_PIXELS / pixels_per_unit.max(1e-3))
    }

    /// Its quad is empty until it is cut to size.
    pub(super) fn instance(
        &self,
        to_screen: Affine2,
        colors: [[u8; 4]; 2],
        screen: Vec2,
        edge_width: f32,
    ) -> Instance {
        let (x_axis, y_axis) =
            (to_screen.matrix2 * self.axis, to_screen.matrix2 * self.axis.perp());
        let to_clip = vec2(2.0, -2.0) / screen;
        Instance {
            axes: [(x_axis * to_clip).into(), (y_axis * to_clip).into()],
            origin: (to_screen.transform_point2(self.center) * to_clip + vec2(-1.0, 1.0)).into(),
            quad: default(),
            numbers: self.numbers,
            edge: [self.growth, edge_width, self.stroke_width, f32::from(self.kind as u8)],
            gradient: (self.gradient_axis / (2.0 * self.half_size).max(Vec2::splat(0.01))).into(),
            colors,
        }
    }
}
