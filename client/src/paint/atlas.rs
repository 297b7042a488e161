//! One texture of glyphs as distance fields, which stay sharp at any size.

use bevy::prelude::*;
use sdf_glyph_renderer::BitmapGlyph;

use crate::platform::Stencil;

/// The largest texture that every WebGL2 device takes. It fits every glyph of the four faces.
pub const ATLAS_PIXELS: u32 = 2048;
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
    stencil: Stencil,
}

impl Patch {
    /// Most of a glyph's cost is here, so it is paid only where there is a GPU.
    pub fn distances(&self) -> Vec<u8> {
        let Stencil { pixels_per_em: em, bounds, coverage } = &self.stencil;
        let (reach, size) = (reach_pixels(*em), bounds.size().as_usizevec2());
        let bitmap = BitmapGlyph::from_unbuffered(coverage, size.x, size.y, reach as usize)
            .expect("a stencil has a byte for each of its pixels");
        let rescale = f64::from(reach / (REACH_EMS * em));
        let to_byte = |distance: f64| (127.5 + 127.5 * distance * rescale).round() as u8;
        bitmap.render_sdf(reach as usize).into_iter().map(to_byte).collect()
    }
}

fn reach_pixels(pixels_per_em: f32) -> f32 {
    (REACH_EMS * pixels_per_em).ceil()
}

#[derive(Default)]
pub struct Atlas {
    /// It fills in rows: this is the next free corner, and the row's height so far.
    cursor: UVec2,
    row_height: u32,
    pub patches: Vec<Patch>,
}

impl Atlas {
    /// `None` if there is no room.
    pub fn add(&mut self, stencil: Stencil) -> Option<Glyph> {
        let em = stencil.pixels_per_em;
        let bounds = stencil.bounds.as_rect().inflate(reach_pixels(em));
        let size = bounds.size().as_uvec2();
        let corner = self.allocate(size)?;
        self.patches.push(Patch { corner, size, stencil });

        // Staying half a pixel inside keeps a neighbour from bleeding in.
        let shrunk = |rect: Rect, unit: f32| Rect {
            min: (rect.min + 0.5) / unit,
            max: (rect.max - 0.5) / unit,
        };
        let cell = Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2());
        Some(Glyph { bounds: shrunk(bounds, em), in_atlas: shrunk(cell, ATLAS_PIXELS as f32) })
    }

    pub fn has_overflowed(&self) -> bool {
        self.cursor.y + self.row_height > ATLAS_PIXELS
    }

    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        if self.cursor.x + size.x > ATLAS_PIXELS {
            (self.cursor, self.row_height) = (uvec2(0, self.cursor.y + self.row_height), 0);
        }
        let corner = self.cursor;
        self.cursor.x += size.x;
        self.row_height = self.row_height.max(size.y);
        (!self.has_overflowed()).then_some(corner)
    }
}
