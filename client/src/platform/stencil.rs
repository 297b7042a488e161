//! Type as pixels, on its way to the atlas.

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScale, point};
use bevy::prelude::*;

/// Room round a line for what any script puts above, below and beside its letters.
const ABOVE_EMS: f32 = 1.2;
const BELOW_EMS: f32 = 0.5;
const BESIDE_EMS: f32 = 0.2;

pub struct Stencil {
    pub pixels_per_em: f32,
    /// In pixels from the pen, with y down.
    pub bounds: IRect,
    /// How much of each pixel is covered, row by row.
    pub coverage: Vec<u8>,
}

impl Stencil {
    /// `None` for a glyph with nothing to draw.
    pub fn of_glyph(font: &FontRef, id: GlyphId, pixels_per_em: f32) -> Option<Self> {
        let outline = Self::outline(font, id, pixels_per_em, 0.0)?;
        let ink = outline.px_bounds();
        let bounds = Rect::new(ink.min.x, ink.min.y, ink.max.x, ink.max.y);
        let mut stencil = Self::blank(bounds, pixels_per_em);
        stencil.cover(&outline);
        Some(stencil)
    }

    pub fn for_line(width_ems: f32, pixels_per_em: f32) -> Self {
        let min = vec2(-BESIDE_EMS, -ABOVE_EMS) * pixels_per_em;
        let max = vec2(width_ems + BESIDE_EMS, BELOW_EMS) * pixels_per_em;
        Self::blank(Rect { min, max }, pixels_per_em)
    }

    fn blank(bounds: Rect, pixels_per_em: f32) -> Self {
        let bounds = bounds.as_irect();
        Self { pixels_per_em, bounds, coverage: vec![0; bounds.size().element_product() as usize] }
    }

    /// A glyph's outline, this many ems along the line. `None` for one with nothing to draw.
    pub fn outline(
        font: &FontRef,
        id: GlyphId,
        pixels_per_em: f32,
        pen_ems: f32,
    ) -> Option<OutlinedGlyph> {
        let scale = PxScale::from(pixels_per_em * font.height_unscaled() / font.units_per_em()?);
        font.outline_glyph(id.with_scale_and_position(scale, point(pen_ems * pixels_per_em, 0.0)))
    }

    pub fn cover(&mut self, outline: &OutlinedGlyph) {
        let (ink, size) = (outline.px_bounds().min, self.bounds.size());
        let corner = vec2(ink.x, ink.y).as_ivec2() - self.bounds.min;
        outline.draw(|x, y, covered| {
            let at = corner + uvec2(x, y).as_ivec2();
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() {
                let pixel = &mut self.coverage[(at.y * size.x + at.x) as usize];
                *pixel = pixel.saturating_add((covered * 255.0 + 0.5) as u8);
            }
        });
    }
}
