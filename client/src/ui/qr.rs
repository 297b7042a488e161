//! A link for a phone's camera.

use qrcode::{Color, EcLevel, QrCode};

use super::prelude::*;

/// The blank border that a scanner finds the code by, in modules.
const QUIET_ZONE: f32 = 2.5;

/// Keeps the last text's code, which takes milliseconds to make.
#[derive(Default)]
pub struct Qr {
    text: String,
    width: f32,
    /// Each row's dark stretches, in modules.
    dark: Vec<Rect>,
}

impl Qr {
    /// Draws the largest square that fits in `area`.
    pub fn draw(&mut self, picture: &mut Picture, text: &str, area: Rect) {
        if self.text != text {
            *self = Self::of(text);
        }
        let square = Rect::from_center_size(area.center(), Vec2::splat(area.size().min_element()));
        let module = square.width() / (self.width + 2.0 * QUIET_ZONE);
        picture.draw(Shape::rounded(square, module * 1.5).fill(Rgba::WHITE));
        let place = |point: Vec2| square.min + (point + QUIET_ZONE) * module;
        for stretch in &self.dark {
            // Grown, so that no seam shows between one row and the next.
            let shape = Shape::rect(Rect { min: place(stretch.min), max: place(stretch.max) });
            picture.draw(shape.grown(0.15).fill(Rgba::BLACK));
        }
    }

    fn of(text: &str) -> Self {
        let mut qr = Self { text: text.into(), ..default() };
        // A screen is not smudged or torn, and the least correction gives the largest modules.
        let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return qr };
        qr.width = code.width() as f32;
        for (row, y) in code.to_colors().chunks(code.width()).zip(0u8..) {
            let mut at = vec2(0.0, y.into());
            for stretch in row.chunk_by(|left, right| left == right) {
                let size = vec2(stretch.len() as f32, 1.0);
                qr.dark.extend(
                    (stretch[0] == Color::Dark).then_some(Rect { min: at, max: at + size }),
                );
                at.x += size.x;
            }
        }
        qr
    }
}
