//! The typefaces, and an atlas of their glyphs as distance fields, each made when first drawn.

use ab_glyph::{Font, FontRef, GlyphId, PxScale};
use bevy::{platform::collections::HashMap, prelude::*};
use sdf_glyph_renderer::BitmapGlyph;

/// The largest texture that every WebGL2 device takes. It fits every glyph of the four faces.
pub const ATLAS_PIXELS: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// For sound-effect lettering only.
    Cartoon,
    Text,
    Condensed,
    /// For numbers that change, so that their digits hold still.
    Mono,
}

impl Face {
    const ALL: [Self; 4] = [Self::Cartoon, Self::Text, Self::Condensed, Self::Mono];

    fn file(self) -> &'static [u8] {
        match self {
            Self::Cartoon => include_bytes!("../../../assets/fonts/Bangers.ttf"),
            Self::Text => include_bytes!("../../../assets/fonts/Barlow-Medium.ttf"),
            Self::Condensed => include_bytes!("../../../assets/fonts/BarlowCondensed-Bold.ttf"),
            Self::Mono => include_bytes!("../../../assets/fonts/JetBrainsMono-Bold.ttf"),
        }
    }

    /// The faces that are drawn large get more pixels, to keep their corners.
    fn pixels_per_em(self) -> f32 {
        match self {
            Self::Cartoon | Self::Condensed => 88.0,
            Self::Text | Self::Mono => 44.0,
        }
    }
}

const IN_A_FIGHT: &[u8] = b"0123456789KRABOMTPWHUD.!CEFGIJLNQSVXYZ";

/// How far a distance field reaches from its glyph, in ems, and so the widest outline or glow.
pub const REACH_EMS: f32 = 0.125;

#[derive(Clone, Copy)]
pub struct Glyph {
    /// In ems from the pen, with y down.
    pub bounds: Rect,
    pub in_atlas: Rect,
}

/// Pixels that the GPU has not been given yet.
pub struct Patch {
    pub corner: UVec2,
    pub size: UVec2,
    pub distances: Vec<u8>,
}

pub struct Glyphs {
    fonts: [FontRef<'static>; 4],
    made: HashMap<(Face, GlyphId), Option<Glyph>>,
    /// The atlas fills in rows: this is the next free corner, and the row's height so far.
    cursor: UVec2,
    row_height: u32,
    pub patches: Vec<Patch>,
    made_in_advance: usize,
}

impl Default for Glyphs {
    fn default() -> Self {
        let fonts =
            Face::ALL.map(|face| FontRef::try_from_slice(face.file()).expect("a built-in font"));
        Self {
            fonts,
            made: default(),
            cursor: UVec2::ZERO,
            row_height: 0,
            patches: Vec::new(),
            made_in_advance: 0,
        }
    }
}

impl Glyphs {
    /// Calls `place` with each glyph and its pen position, and returns the width. All in ems.
    pub fn lay_out(
        &self,
        face: Face,
        text: &str,
        tracking: f32,
        mut place: impl FnMut(GlyphId, f32),
    ) -> f32 {
        let font = &self.fonts[face as usize];
        let em = font.units_per_em().unwrap_or(1000.0);
        let (mut pen, mut previous) = (0.0, None);
        for id in text.chars().map(|character| font.glyph_id(character)) {
            pen +=
                previous.map_or(0.0, |previous| font.kern_unscaled(previous, id) / em + tracking);
            place(id, pen);
            pen += font.h_advance_unscaled(id) / em;
            previous = Some(id);
        }
        pen
    }

    /// `None` for a glyph with nothing to draw.
    pub fn get(&mut self, face: Face, id: GlyphId) -> Option<Glyph> {
        if let Some(&glyph) = self.made.get(&(face, id)) {
            return glyph;
        }
        let glyph = self.make(face, id);
        self.made.insert((face, id), glyph);
        glyph
    }

    /// Called once a frame, so that the first hit's word and the first banner cause no hitch.
    pub fn make_one_in_advance(&mut self) {
        if let Some(&face) = Face::ALL.get(self.made_in_advance / IN_A_FIGHT.len()) {
            let letter = IN_A_FIGHT[self.made_in_advance % IN_A_FIGHT.len()];
            self.get(face, self.fonts[face as usize].glyph_id(letter.into()));
            self.made_in_advance += 1;
        }
    }

    fn make(&mut self, face: Face, id: GlyphId) -> Option<Glyph> {
        let (font, em) = (&self.fonts[face as usize], face.pixels_per_em());
        let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em()?);
        let outline = font.outline_glyph(id.with_scale(scale))?;
        let ink = outline.px_bounds();
        let (width, height) = (ink.width() as usize, ink.height() as usize);
        let mut coverage = vec![0; width * height];
        outline.draw(|x, y, covered| {
            coverage[y as usize * width + x as usize] = (covered * 255.0 + 0.5) as u8
        });

        let reach = (REACH_EMS * em).ceil();
        let bitmap = BitmapGlyph::from_unbuffered(&coverage, width, height, reach as usize).ok()?;
        let rescale = f64::from(reach / (REACH_EMS * em));
        let to_byte = |distance: f64| (127.5 + 127.5 * distance * rescale).round() as u8;
        let distances = bitmap.render_sdf(reach as usize).into_iter().map(to_byte).collect();

        let bounds = Rect::new(ink.min.x, ink.min.y, ink.max.x, ink.max.y).inflate(reach);
        let size = bounds.size().as_uvec2();
        let corner = self.allocate(size)?;
        self.patches.push(Patch { corner, size, distances });
        // Staying half a pixel inside keeps a neighbour from bleeding in.
        let shrunk = |rect: Rect, unit: f32| Rect {
            min: (rect.min + 0.5) / unit,
            max: (rect.max - 0.5) / unit,
        };
        let cell = Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2());
        Some(Glyph { bounds: shrunk(bounds, em), in_atlas: shrunk(cell, ATLAS_PIXELS as f32) })
    }

    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        if self.cursor.x + size.x > ATLAS_PIXELS {
            (self.cursor, self.row_height) = (uvec2(0, self.cursor.y + self.row_height), 0);
        }
        let corner = self.cursor;
        self.cursor.x += size.x;
        self.row_height = self.row_height.max(size.y);
        (corner.y + size.y <= ATLAS_PIXELS).then_some(corner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_atlas_holds_every_glyph_of_every_face() {
        let mut glyphs = Glyphs::default();
        for face in Face::ALL {
            let font = glyphs.fonts[face as usize].clone();
            for (id, character) in
                font.codepoint_ids().filter(|&(id, _)| font.outline(id).is_some())
            {
                assert!(glyphs.get(face, id).is_some(), "{character} of {face:?}");
            }
        }
    }
}
