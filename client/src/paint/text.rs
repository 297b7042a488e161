//! Lines and paragraphs, fitted to the room that they have.

use std::ops::Range;

use bevy::{math::Affine2, prelude::*};

use unicode_linebreak::linebreaks;

use super::{Face, Picture, Rgba, Shape, atlas::REACH_EMS, shown_texts::Written};

/// The height of a capital in all four faces, near enough, in ems.
const CAPITAL_HEIGHT: f32 = 0.71;
const LINE_HEIGHT: f32 = 1.3;
/// No text is written smaller than this, in points.
pub const SMALLEST_SIZE: f32 = 11.0;
/// A line that is too long at the smallest size is narrowed by up to this share, and then cut short.
const NARROWEST: f32 = 0.74;
/// A label takes two lines before it shrinks to less than this share of its size.
const SMALLEST_LABEL_SHARE: f32 = 0.72;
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
            size: size.max(SMALLEST_SIZE),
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

impl Picture {
    pub fn text_width(&self, text: &str, style: TextStyle) -> f32 {
        self.glyphs.lay_out(style.face, text, style.tracking_ems, |_, _| {}) * style.size
    }

    /// Writes one line, with the middle of its capitals level with `at`, and returns its box.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) -> Rect {
        let written = self.write_line(text, at, style);
        self.record(text, written.ink, written);
        written.ink
    }

    /// Writes one line from the left of a stretch of `row`, which is given in shares of its width.
    pub fn text_left(&mut self, text: &str, row: Rect, part: Range<f32>, style: TextStyle) -> Rect {
        let at = vec2(row.min.x + row.width() * part.start, row.center().y);
        let width = row.width() * (part.end - part.start);
        self.text(text, at, style.aligned(Align::Left).within(width))
    }

    /// [`Self::text_left`], up to the right of the stretch.
    pub fn text_right(
        &mut self,
        text: &str,
        row: Rect,
        part: Range<f32>,
        style: TextStyle,
    ) -> Rect {
        let at = vec2(row.min.x + row.width() * part.end, row.center().y);
        let width = row.width() * (part.end - part.start);
        self.text(text, at, style.aligned(Align::Right).within(width))
    }

    /// Writes a line that is only decoration, such as the shadow of another.
    pub fn ornament(&mut self, text: &str, at: Vec2, style: TextStyle) {
        self.write_line(text, at, style);
    }

    /// Writes wrapped lines level with the middle of `area`, smaller if they would not fit it.
    pub fn caption(&mut self, text: &str, area: Rect, style: TextStyle) {
        let written = self.write_within(text, area, style);
        self.record(text, written.ink, written);
    }

    /// Writes the label of a control. It is recorded with the control's box, which is what to press.
    pub fn label(&mut self, text: &str, at: Vec2, control: Rect, style: TextStyle) {
        let room = control.inflate(-4.0);
        let is_cramped = self.text_width(text, style) * SMALLEST_LABEL_SHARE > room.width();
        let written = if is_cramped && at == control.center() && text.contains(' ') {
            self.write_within(text, room, style)
        } else {
            self.write_line(text, at, style.within(room.width()))
        };
        self.record(text, control, written);
    }

    /// Writes wrapped lines, the first of them at `at`, and returns their box.
    pub fn paragraph(&mut self, text: &str, at: Vec2, style: TextStyle) -> Rect {
        let written = self.write_lines(&self.wrap(text, style), at, style);
        self.record(text, written.ink, written);
        written.ink
    }

    pub fn paragraph_size(&self, text: &str, style: TextStyle) -> Vec2 {
        let lines = self.wrap(text, style);
        let widest = lines.iter().map(|line| self.text_width(line, style)).fold(0.0, f32::max);
        vec2(widest.min(style.max_width), height_of(lines.len(), style))
    }

    /// Breaks lines where Unicode allows, which in Japanese is between most letters.
    fn wrap<'a>(&self, text: &'a str, style: TextStyle) -> Vec<&'a str> {
        let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
        if self.text_width(text, style) > style.max_width {
            for (next_end, _) in linebreaks(text) {
                if end > start
                    && self.text_width(text[start..next_end].trim_end(), style) > style.max_width
                {
                    lines.push(text[start..end].trim_end());
                    start = end;
                }
                end = next_end;
            }
        }
        lines.push(&text[start..]);
        lines
    }

    fn write_within(&mut self, text: &str, area: Rect, style: TextStyle) -> Written {
        let mut style = style.within(area.width());
        let fits = |lines: &[&str], style| {
            height_of(lines.len(), style) <= area.height().max(SMALLEST_SIZE)
        };
        let mut lines = self.wrap(text, style);
        while !fits(&lines, style) && style.size > SMALLEST_SIZE {
            style.size = (style.size * 0.92).max(SMALLEST_SIZE);
            lines = self.wrap(text, style);
        }
        for narrowing in [0.87, NARROWEST] {
            if !fits(&lines, style) {
                lines = self.wrap(text, style.within(area.width() / narrowing));
            }
        }
        let first_y = area.center().y - (height_of(lines.len(), style) - style.size) / 2.0;
        let x = area.min.x + area.width() * f32::from(style.align as u8) / 2.0;
        let written = self.write_lines(&lines, vec2(x, first_y), style);
        Written { is_cut_off: written.is_cut_off || !fits(&lines, style), ..written }
    }

    fn write_lines(&mut self, lines: &[&str], at: Vec2, style: TextStyle) -> Written {
        let step = Vec2::Y * style.size * LINE_HEIGHT;
        let lines = lines
            .iter()
            .enumerate()
            .map(|(row, line)| self.write_line(line, at + step * row as f32, style));
        lines.reduce(Written::union).expect("even an empty text is one line")
    }

    /// A line that is too long shrinks, then loses its tracking, then narrows, and at last is cut short.
    fn write_line(&mut self, text: &str, at: Vec2, style: TextStyle) -> Written {
        let mut pens = Vec::with_capacity(text.len());
        let mut ems = self
            .glyphs
            .lay_out(style.face, text, style.tracking_ems, |piece, pen| pens.push((piece, pen)));
        if ems * SMALLEST_SIZE > style.max_width && style.tracking_ems > 0.0 {
            return self.write_line(
                text,
                at,
                TextStyle { size: SMALLEST_SIZE, ..style.tracked(0.0) },
            );
        }
        let size = style.size.min(style.max_width / ems).max(SMALLEST_SIZE);
        let narrowing = (style.max_width / (ems * size)).min(1.0);
        let is_cut_off = narrowing < NARROWEST;
        let em_width = size * narrowing.max(NARROWEST);
        if is_cut_off {
            ems = style.max_width.max(0.0) / em_width;
            let kept = pens.iter().take_while(|&&(_, pen)| pen < ems - 0.9).count().max(1) - 1;
            let end = pens.get(kept).map_or(0.0, |&(_, pen)| pen);
            pens.truncate(kept);
            self.glyphs.lay_out(style.face, "…", 0.0, |piece, _| pens.push((piece, end)));
        }
        let left = at.x - ems * em_width * f32::from(style.align as u8) / 2.0;

        let slanted = Mat2::from_cols(Vec2::X * em_width, vec2(-style.slant, 1.0) * size);
        self.within(Affine2::from_mat2_translation(slanted, vec2(left, at.y)), |picture| {
            // An outline whose smooth edge passed the distance field's reach would show as a box.
            let widest = REACH_EMS - 0.8 / picture.pixels_per_unit();
            let outline = style.outline.map(|(width, color)| (width.min(widest), [color; 2]));
            // An outline is solid, so letters of its own colour would add nothing to it.
            let letters = Some((0.0, style.colors))
                .filter(|_| outline.is_none_or(|(_, colors)| colors != style.colors));
            for (growth, [top, bottom]) in outline.into_iter().chain(letters) {
                for &(piece, pen) in &pens {
                    let Some(glyph) = picture.glyphs.get(piece) else { continue };
                    let offset = vec2(pen, CAPITAL_HEIGHT / 2.0);
                    let bounds =
                        Rect { min: glyph.bounds.min + offset, max: glyph.bounds.max + offset };
                    let shape = Shape::glyph(bounds, glyph.in_atlas, 2.0 * REACH_EMS);
                    picture.draw(shape.grown(growth).fill_y(top, bottom));
                }
            }
        });
        let ink = Rect::new(left, at.y - size / 2.0, left + ems * em_width, at.y + size / 2.0);
        Written { ink, size, is_cut_off }
    }

    fn record(&mut self, text: &str, place: Rect, written: Written) {
        if self.opacity < LEGIBLE_OPACITY || text.is_empty() {
            return;
        }
        let to_css = Affine2::from_scale(Vec2::splat(self.css_px_per_point)) * self.transform;
        let in_css = |area: Rect| {
            Rect::from_corners(to_css.transform_point2(area.min), to_css.transform_point2(area.max))
        };
        let size = written.size * to_css.y_axis.length();
        self.texts.push(text, in_css(place), Written { ink: in_css(written.ink), size, ..written });
    }
}

fn height_of(lines: usize, style: TextStyle) -> f32 {
    style.size * (1.0 + LINE_HEIGHT * (lines - 1) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: TextStyle = TextStyle::new(Face::Text, 20.0, Rgba::WHITE);

    #[test]
    fn lines_break_between_words_and_never_before_french_punctuation() {
        let picture = Picture::default();
        let narrow = STYLE.within(picture.text_width("Arrêter le", STYLE));
        assert_eq!(
            picture.wrap("Arrêter le match\u{a0}? Oui", narrow),
            ["Arrêter le", "match\u{a0}?", "Oui"]
        );
    }

    #[test]
    fn japanese_breaks_between_letters_but_no_line_starts_with_a_stop_or_a_small_letter() {
        let lines = Picture::default().wrap("ジャンプ、キック。", STYLE.within(0.0));
        assert_eq!(lines, ["ジャ", "ン", "プ、", "キッ", "ク。"]);
    }

    #[test]
    fn a_long_line_shrinks_to_the_smallest_size_and_is_then_cut_off_within_its_room() {
        let mut picture = Picture::default();
        let whole = picture.text_width("A rather long line", STYLE);
        let [shrunk, narrowed, cut] = [0.7, 0.45, 0.2].map(|share| {
            let written =
                picture.write_line("A rather long line", Vec2::ZERO, STYLE.within(whole * share));
            assert!(written.ink.width() <= whole * share + 0.01);
            (written.size.round(), written.is_cut_off)
        });
        assert_eq!([shrunk, narrowed, cut], [(14.0, false), (11.0, false), (11.0, true)]);
    }
}
