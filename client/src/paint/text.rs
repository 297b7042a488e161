//! Lines and paragraphs, and the record of what was written where.

use std::ops::Range;

use bevy::{math::Affine2, prelude::*};

use super::{Face, Picture, Rgba, Shape, atlas::REACH_EMS};

/// The height of a capital in all four faces, near enough, in ems.
const CAPITAL_HEIGHT: f32 = 0.71;
const LINE_HEIGHT: f32 = 1.35;
/// Text fainter than this is on its way in or out, and is not recorded as shown.
const LEGIBLE_OPACITY: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
#[must_use]
pub struct TextStyle {
    face: Face,
    pub size: f32,
    colors: [Rgba; 2],
    align: Align,
    tracking_ems: f32,
    slant: f32,
    outline: Option<(f32, Rgba)>,
    max_width: f32,
}

impl TextStyle {
    pub const fn new(face: Face, size: f32, color: Rgba) -> Self {
        Self {
            face,
            size,
            colors: [color; 2],
            align: Align::Center,
            tracking_ems: 0.0,
            slant: 0.0,
            outline: None,
            max_width: f32::INFINITY,
        }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn tracked(self, tracking_ems: f32) -> Self {
        Self { tracking_ems, ..self }
    }

    pub const fn slanted(self) -> Self {
        Self { slant: 0.18, ..self }
    }

    /// Ink has no gradients in its type, and prints all of it in `color`.
    pub const fn fading_down_to(self, color: Rgba) -> Self {
        Self { colors: [self.colors[0].printed_as(color), color], ..self }
    }

    pub const fn outlined(self, width_ems: f32, color: Rgba) -> Self {
        Self { outline: Some((width_ems, color)), ..self }
    }

    /// A line shrinks to stay within this width, and a paragraph wraps.
    pub const fn within(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }
}

/// Everything written in a frame, with its place in CSS pixels.
#[derive(Default)]
pub struct ShownTexts {
    letters: String,
    places: Vec<(Range<usize>, Rect)>,
}

impl ShownTexts {
    pub fn iter(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.places.iter().map(|(range, place)| (&self.letters[range.clone()], *place))
    }

    pub fn clear(&mut self) {
        self.letters.clear();
        self.places.clear();
    }
}

impl Picture {
    pub fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        self.glyphs.lay_out(style.face, text, style.tracking_ems, |_, _| {}) * style.size
    }

    /// Writes one line, with the middle of its capitals level with `at`, and returns its box.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> Rect {
        let bounds = self.write_line(text, at, style);
        self.record(text, bounds);
        bounds
    }

    /// Writes a line that is only decoration, such as the shadow of another.
    pub fn ornament(&mut self, text: &str, at: Vec2, style: TextStyle) {
        self.write_line(text, at, style);
    }

    /// Writes wrapped lines level with the middle of `area`, smaller if they would not fit it.
    pub fn caption(&mut self, text: &str, area: Rect, style: TextStyle) {
        let mut style = style.within(area.width());
        let height = |picture: &Self, style: TextStyle| {
            picture.wrap(text, style).len() as f32 * style.size * LINE_HEIGHT
        };
        while height(self, style) > area.height().max(1.0) {
            style.size *= 0.92;
        }
        let first_y = area.center().y - (height(self, style) - style.size * LINE_HEIGHT) / 2.0;
        let x = area.min.x + area.width() * f32::from(style.align as u8) / 2.0;
        self.paragraph(text, vec2(x, first_y), style);
    }

    /// Writes the label of a control. It is recorded with the control's box, which is what to press.
    pub fn label(&mut self, text: &str, at: Vec2, control: Rect, style: TextStyle) {
        self.write_line(text, at, style.within(control.width() - 8.0));
        self.record(text, control);
    }

    /// Writes wrapped lines, the first of them at `at`, and returns their box.
    pub fn paragraph(&mut self, text: &str, at: Vec2, style: TextStyle) -> Rect {
        let mut bounds = Rect::from_corners(at, at);
        for (row, line) in self.wrap(text, style).into_iter().enumerate() {
            let below = Vec2::Y * row as f32 * style.size * LINE_HEIGHT;
            bounds = bounds.union(self.write_line(line, at + below, style));
        }
        self.record(text, bounds);
        bounds
    }

    pub fn paragraph_size(&self, text: &str, style: TextStyle) -> Vec2 {
        let lines = self.wrap(text, style);
        let widest = lines.iter().map(|line| self.text_width(line, style)).fold(0.0, f32::max);
        vec2(
            widest.min(style.max_width),
            style.size * (1.0 + LINE_HEIGHT * (lines.len() - 1) as f32),
        )
    }

    fn wrap<'a>(&self, text: &'a str, style: TextStyle) -> Vec<&'a str> {
        let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
        for word_end in text.match_indices(' ').map(|(index, _)| index).chain([text.len()]) {
            if end > start && self.text_width(&text[start..word_end], style) > style.max_width {
                lines.push(&text[start..end]);
                start = end + 1;
            }
            end = word_end;
        }
        lines.push(&text[start..]);
        lines
    }

    fn write_line(&mut self, text: &str, at: Vec2, style: TextStyle) -> Rect {
        let mut pens = Vec::with_capacity(text.len());
        let ems = self
            .glyphs
            .lay_out(style.face, text, style.tracking_ems, |piece, pen| pens.push((piece, pen)));
        let size = style.size.min(style.max_width / ems);
        let left = at.x - ems * size * f32::from(style.align as u8) / 2.0;

        let slanted = Mat2::from_cols(Vec2::X, vec2(-style.slant, 1.0)) * size;
        self.within(Affine2::from_mat2_translation(slanted, vec2(left, at.y)), |picture| {
            // An outline whose smooth edge passed the distance field's reach would show as a box.
            let widest = REACH_EMS - 0.8 / picture.pixels_per_unit();
            let outline = style.outline.map(|(width, color)| (width.min(widest), [color; 2]));
            for (growth, [top, bottom]) in outline.into_iter().chain([(0.0, style.colors)]) {
                for &(piece, pen) in &pens {
                    let Some(glyph) = picture.glyphs.get(style.face, piece) else { continue };
                    let offset = vec2(pen, CAPITAL_HEIGHT / 2.0);
                    let bounds =
                        Rect { min: glyph.bounds.min + offset, max: glyph.bounds.max + offset };
                    let shape = Shape::glyph(bounds, glyph.in_atlas, 2.0 * REACH_EMS);
                    picture.draw(shape.grown(growth).fill_y(top, bottom));
                }
            }
        });
        Rect::new(left, at.y - size / 2.0, left + ems * size, at.y + size / 2.0)
    }

    fn record(&mut self, text: &str, bounds: Rect) {
        if self.opacity < LEGIBLE_OPACITY || text.is_empty() {
            return;
        }
        let [min, max] = [bounds.min, bounds.max]
            .map(|corner| self.transform.transform_point2(corner) * self.css_px_per_point);
        let start = self.texts.letters.len();
        self.texts.letters.push_str(text);
        self.texts.places.push((start..start + text.len(), Rect::from_corners(min, max)));
    }
}
