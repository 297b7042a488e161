//! Text in the system's fonts. It is drawn a letter at a time, so letters are never joined, and
//! always run from left to right.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex},
};

use ab_glyph::{Font, FontRef};
use fontdb::{Database, ID, Style, Weight};

use crate::platform::Stencil;

/// Past this many letters, the record of where each was found starts again.
const MAX_REMEMBERED: usize = 1024;

static FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});
static FOUND: LazyLock<Mutex<HashMap<char, Option<Letter>>>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy)]
struct Letter {
    face: ID,
    width_ems: f32,
}

pub fn width_ems(text: &str) -> f32 {
    letters(text).map(|(_, letter)| letter.width_ems).sum()
}

pub fn draw(text: &str, stencil: &mut Stencil) {
    let mut pen_ems = 0.0;
    for (character, letter) in letters(text) {
        let outline = with_font(letter.face, |font| {
            Stencil::outline(font, font.glyph_id(character), stencil.pixels_per_em, pen_ems)
        });
        if let Some(outline) = outline.flatten() {
            stencil.cover(&outline);
        }
        pen_ems += letter.width_ems;
    }
}

/// A character that no font has becomes a question mark.
fn letters(text: &str) -> impl Iterator<Item = (char, Letter)> {
    let found = |character| Some((character, find(character)?));
    text.chars().filter_map(move |character| found(character).or_else(|| found('?')))
}

fn find(character: char) -> Option<Letter> {
    let mut found = FOUND.lock().expect("nothing panics while holding it");
    if found.len() > MAX_REMEMBERED {
        found.clear();
    }
    *found.entry(character).or_insert_with(|| {
        let mut faces: Vec<_> = FONTS.faces().collect();
        faces.sort_by_key(|face| {
            (face.style != Style::Normal, face.monospaced, face.weight.0.abs_diff(Weight::BOLD.0))
        });
        faces.into_iter().find_map(|face| {
            let width_ems = with_font(face.id, |font| {
                let id = font.glyph_id(character);
                let is_drawn = id.0 != 0 && (character == ' ' || font.outline(id).is_some());
                is_drawn.then_some(font.h_advance_unscaled(id) / font.units_per_em()?)
            })??;
            Some(Letter { face: face.id, width_ems })
        })
    })
}

fn with_font<T>(face: ID, act: impl FnOnce(&FontRef) -> T) -> Option<T> {
    FONTS.with_face_data(face, |bytes, index| {
        FontRef::try_from_slice_and_index(bytes, index).ok().as_ref().map(act)
    })?
}
