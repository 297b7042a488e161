//! The typefaces: where each glyph of a line goes, and its place in the atlas.

use ab_glyph::{Font, FontRef, GlyphId};
use bevy::{platform::collections::HashMap, prelude::*};

use super::atlas::{Atlas, Glyph};
use crate::{
    platform::{Stencil, system_type},
    text,
};

/// What the faces lack is drawn at this size. A longer stretch than the limit is cut off.
const BORROWED_PIXELS_PER_EM: f32 = 44.0;
const MAX_BORROWED_EMS: f32 = 32.0;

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

/// Which of our typefaces has a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Face(Face),
    /// The one that came with the language, which serves for every face.
    Language,
}

/// A part of a line that is drawn as one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    /// A glyph of one of our typefaces.
    Own(Source, GlyphId),
    /// A stretch that the face lacks, such as a name in another script. The system's fonts draw it
    /// whole, so that its letters can join and run either way.
    Borrowed(&'a str),
}

pub struct Glyphs {
    fonts: [FontRef<'static>; 4],
    language: text::Language,
    language_font: Option<FontRef<'static>>,
    pub atlas: Atlas,
    own: HashMap<(Source, GlyphId), Option<Glyph>>,
    borrowed: HashMap<String, Option<Glyph>>,
    made_in_advance: usize,
}

impl Default for Glyphs {
    fn default() -> Self {
        let fonts =
            Face::ALL.map(|face| FontRef::try_from_slice(face.file()).expect("a built-in font"));
        Self {
            fonts,
            language: text::language(),
            language_font: language_font(),
            atlas: default(),
            own: default(),
            borrowed: default(),
            made_in_advance: 0,
        }
    }
}

impl Glyphs {
    /// Calls `place` with each piece and its pen position, and returns the width. All in ems.
    pub fn lay_out<'a>(
        &self,
        face: Face,
        text: &'a str,
        tracking: f32,
        mut place: impl FnMut(Piece<'a>, f32),
    ) -> f32 {
        let em = |source| self.font(source).units_per_em().unwrap_or(1000.0);
        let (mut pen, mut previous) = (0.0, None);
        for piece in self.pieces(face, text) {
            pen += match (previous, piece) {
                (None, _) => 0.0,
                // Full-width letters have room round them already.
                (_, Piece::Own(Source::Language, _)) => 0.0,
                (Some(Piece::Own(before, left)), Piece::Own(source, right)) if before == source => {
                    self.font(source).kern_unscaled(left, right) / em(source) + tracking
                }
                _ => tracking,
            };
            place(piece, pen);
            pen += match piece {
                Piece::Own(source, id) => self.font(source).h_advance_unscaled(id) / em(source),
                Piece::Borrowed(stretch) => borrowed_ems(stretch),
            };
            previous = Some(piece);
        }
        pen
    }

    /// `None` for a piece with nothing to draw.
    pub fn get(&mut self, piece: Piece) -> Option<Glyph> {
        match piece {
            Piece::Own(source, id) => {
                if let Some(&glyph) = self.own.get(&(source, id)) {
                    return glyph;
                }
                let pixels_per_em = if let Source::Face(face) = source {
                    face.pixels_per_em()
                } else {
                    BORROWED_PIXELS_PER_EM
                };
                let glyph = Stencil::of_glyph(self.font(source), id, pixels_per_em)
                    .and_then(|stencil| self.atlas.add(stencil));
                self.own.insert((source, id), glyph);
                glyph
            }
            Piece::Borrowed(stretch) => *self.borrowed.entry_ref(stretch).or_insert_with(|| {
                let mut stencil = Stencil::for_line(borrowed_ems(stretch), BORROWED_PIXELS_PER_EM);
                system_type::draw(stretch, &mut stencil);
                self.atlas.add(stencil)
            }),
        }
    }

    /// Called before each frame is described.
    pub fn prepare(&mut self) {
        // Only a long procession of names, or of Japanese screens, fills it. What is still shown is made again.
        if self.atlas.has_overflowed() {
            *self = default();
        } else if (self.language, self.language_font.is_some())
            != (text::language(), text::language_font().is_some())
        {
            (self.language, self.language_font) = (text::language(), language_font());
            self.own.retain(|&(source, _), _| source != Source::Language);
        }
        // One a frame, so that the first hit's word and the first banner cause no hitch.
        if let Some(&face) = Face::ALL.get(self.made_in_advance / IN_A_FIGHT.len()) {
            let letter = IN_A_FIGHT[self.made_in_advance % IN_A_FIGHT.len()];
            self.get(Piece::Own(
                Source::Face(face),
                self.fonts[face as usize].glyph_id(letter.into()),
            ));
            self.made_in_advance += 1;
        }
    }

    fn font(&self, source: Source) -> &FontRef<'static> {
        match source {
            Source::Face(face) => &self.fonts[face as usize],
            Source::Language => self.language_font.as_ref().expect("it had the glyph"),
        }
    }

    /// Looks in `face`, then in the face with the most letters, and then in the language's own.
    fn own_piece(&self, face: Face, letter: char) -> Option<Piece<'static>> {
        let letter = if letter == '\u{a0}' { ' ' } else { letter };
        let language = self.language_font.as_ref().map(|_| Source::Language);
        [Source::Face(face), Source::Face(Face::Text)].into_iter().chain(language).find_map(
            |source| {
                Some(self.font(source).glyph_id(letter))
                    .filter(|id| id.0 != 0)
                    .map(|id| Piece::Own(source, id))
            },
        )
    }

    fn pieces<'a>(&self, face: Face, mut text: &'a str) -> impl Iterator<Item = Piece<'a>> {
        std::iter::from_fn(move || {
            let first = text.chars().next()?;
            let (piece, length) = if let Some(piece) = self.own_piece(face, first) {
                (piece, first.len_utf8())
            } else {
                let is_ours = |letter| letter != ' ' && self.own_piece(face, letter).is_some();
                let stretch = text.split(is_ours).next()?.trim_end_matches(' ');
                (Piece::Borrowed(stretch), stretch.len())
            };
            text = &text[length..];
            Some(piece)
        })
    }
}

fn language_font() -> Option<FontRef<'static>> {
    FontRef::try_from_slice(text::language_font()?).ok()
}

fn borrowed_ems(stretch: &str) -> f32 {
    system_type::width_ems(stretch).min(MAX_BORROWED_EMS)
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
                assert!(
                    glyphs.get(Piece::Own(Source::Face(face), id)).is_some(),
                    "{character} of {face:?}"
                );
            }
        }
    }

    #[test]
    fn what_a_face_lacks_is_borrowed_in_whole_stretches() {
        let glyphs = Glyphs::default();
        let font = &glyphs.fonts[Face::Condensed as usize];
        let own = |letter| Piece::Own(Source::Face(Face::Condensed), font.glyph_id(letter));
        assert_eq!(
            glyphs.pieces(Face::Condensed, "ë山田 太郎 A🥊").collect::<Vec<_>>(),
            [own('ë'), Piece::Borrowed("山田 太郎"), own(' '), own('A'), Piece::Borrowed("🥊")]
        );
    }

    #[test]
    fn a_full_atlas_starts_again() {
        let mut glyphs = Glyphs::default();
        let letter = Piece::Own(
            Source::Face(Face::Cartoon),
            glyphs.fonts[Face::Cartoon as usize].glyph_id('W'),
        );
        while glyphs.atlas.add(Stencil::for_line(1.0, 88.0)).is_some() {}
        glyphs.get(letter);
        glyphs.prepare();
        assert!(!glyphs.atlas.has_overflowed());
        assert!(glyphs.get(letter).is_some());
    }
}
