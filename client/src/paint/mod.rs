//! Drawing. Each frame, systems describe the whole [`Picture`] afresh as shapes and text, back to
//! front, and the GPU draws it in one call.

mod atlas;
mod color;
mod coverage;
mod glyphs;
mod gpu;
mod instance;
mod occlusion;
mod shape;
mod sharpness;
mod shown_texts;
mod text;

use bevy::{math::Affine2, prelude::*};
use bevy_window::{PrimaryWindow, Window};

pub use color::{Look, Rgba};
pub use glyphs::Face;
pub use shape::Shape;
pub use shown_texts::ShownTexts;
pub use text::{Align, SMALLEST_SIZE, TextStyle};

use crate::{Frame, platform};
use glyphs::Glyphs;
use instance::Instance;
use occlusion::Occlusion;
use sharpness::Sharpness;

/// Shapes past this many in a frame are left out.
const MAX_SHAPES: usize = 16_384;
/// A shape that covers less of the screen than this is not worth trimming.
const LARGE_SHARE: f32 = 0.003;
const OVERLAP_PIXELS: f32 = 0.125;

pub fn plugin(app: &mut App) {
    app.init_resource::<Picture>()
        .add_systems(Update, begin_picture.in_set(Frame::Begin))
        .add_systems(Last, (finish_picture, gpu::present).chain());
}

/// The frame being drawn. It is measured in points from the top left: a point is a CSS pixel,
/// except in very small or very large windows, where the whole interface is scaled to suit.
#[derive(Resource)]
pub struct Picture {
    pub size: Vec2,
    pub css_px_per_point: f32,
    pub look: Look,
    /// How far Ink's masks are out of register.
    pub slip: Vec2,
    pub negative: bool,
    /// The last frame was of a fight in motion, where smoothness matters more than sharpness.
    pub may_blur: bool,
    /// Nothing moves but decoration, so 30 frames a second are enough.
    pub is_at_rest: bool,
    /// The size of the image that it becomes.
    pixels: UVec2,
    transform: Affine2,
    pub opacity: f32,
    instances: Vec<Instance>,
    occlusion: Occlusion,
    glyphs: Glyphs,
    pub texts: ShownTexts,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            size: Vec2::ONE,
            css_px_per_point: 1.0,
            look: default(),
            slip: Vec2::ZERO,
            negative: false,
            may_blur: false,
            is_at_rest: false,
            pixels: UVec2::ONE,
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            instances: Vec::new(),
            occlusion: Occlusion::default(),
            glyphs: Glyphs::default(),
            texts: ShownTexts::default(),
        }
    }
}

impl Picture {
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size)
    }

    pub fn is_ink(&self) -> bool {
        self.look == Look::Ink
    }

    pub fn draw(&mut self, shape: Shape) {
        let colors = shape.colors.map(|color| color.bytes(self.look, self.opacity));
        if self.instances.len() >= MAX_SHAPES || colors == [[0; 4]; 2] {
            return;
        }
        let edge_width = shape.edge_width(self.pixels_per_unit());
        let visible_width = coverage::visible_edge_width(edge_width, colors);
        let instance = shape
            .instance(self.transform, colors, self.size, edge_width)
            .cut_to(shape.extent(visible_width));
        if instance.share_of_screen(instance.quad()) < LARGE_SHARE {
            return self.instances.push(instance);
        }
        let is_opaque = colors.iter().all(|&[.., opacity]| opacity == u8::MAX);
        if let Some(core) = shape.filled_core(edge_width).filter(|_| is_opaque) {
            self.occlusion.add(self.instances.len(), instance.upright_within(core));
        }
        let Some(pieces) = shape.pieces_worth_shading(&instance, visible_width) else {
            return self.instances.push(instance);
        };
        // Rounding leaves pinholes between the pieces of a turned shape. Opaque ones can overlap unseen.
        let overlap = if is_opaque { OVERLAP_PIXELS / self.pixels_per_unit() } else { 0.0 };
        self.instances.extend(pieces.iter().map(|piece| instance.cut_to(piece.inflate(overlap))));
    }

    /// Lays a colour over all that has been drawn. It recolours those shapes, and so shades no more pixels.
    pub fn veil(&mut self, color: Rgba) {
        let veil = color.bytes(self.look, self.opacity);
        if veil != [0; 4] {
            self.instances.iter_mut().for_each(|instance| instance.tint(veil));
        }
    }

    fn finish(&mut self) {
        self.occlusion.apply(&mut self.instances);
        self.instances.truncate(MAX_SHAPES);
    }

    /// Draws an opaque shape that in Ink has a black line round it.
    pub fn draw_lined(&mut self, shape: Shape, line_width: f32) {
        self.draw(shape.grown(line_width).stroke(line_width + 2.0).fill(Rgba::INK));
        self.draw(shape);
    }

    /// How many of the image's pixels one unit of the present space covers.
    fn pixels_per_unit(&self) -> f32 {
        self.transform.matrix2.determinant().abs().sqrt() * self.pixels.x as f32 / self.size.x
    }

    /// Draws in another space, which `transform` takes to the present one.
    pub fn within<T>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform;
        self.transform = outer * transform;
        let drawn = draw(self);
        self.transform = outer;
        drawn
    }

    /// Draws in a space that has its origin at `at`, and is stretched by `scale`.
    pub fn scaled<T>(&mut self, at: Vec2, scale: Vec2, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Affine2::from_scale_angle_translation(scale, 0.0, at), draw)
    }

    /// Shows only the part of what is drawn that lies in `area`, which is in the screen's own space. A shape that is
    /// turned cannot be cut, and is left whole.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (first, drawn) = (self.instances.len(), draw(self));
        let [low, high] =
            [area.min, area.max].map(|at| (at / self.size * 2.0 - 1.0) * vec2(1.0, -1.0));
        let window = Rect::from_corners(low, high);
        self.occlusion.clip(first, window);
        for instance in &mut self.instances[first..] {
            if let Some(shown) = instance.in_own_space(window) {
                *instance = instance.cut_to(instance.quad().intersect(shown));
            }
        }
        drawn
    }

    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let drawn = draw(self);
        self.opacity = outer;
        drawn
    }
}

fn begin_picture(
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Real>>,
    mut sharpness: Local<Sharpness>,
    mut picture: ResMut<Picture>,
) {
    sharpness.note_frame(if picture.may_blur { time.delta_secs() } else { 0.0 });
    let share = if std::mem::take(&mut picture.may_blur) { sharpness.share() } else { 1.0 };
    let css_size = platform::window_size(&window).max(Vec2::ONE);
    picture.css_px_per_point = interface_scale(css_size);
    picture.size = css_size / picture.css_px_per_point;
    picture.pixels = platform::surface_pixels(&window, share).max(UVec2::ONE);
    (picture.slip, picture.negative) = default();
    picture.glyphs.prepare();
    picture.instances.clear();
    picture.texts.clear();
}

fn finish_picture(mut picture: ResMut<Picture>) {
    picture.finish();
}

/// Layouts are written for anything from a small phone to 1280 × 720, and scaled beyond that.
fn interface_scale(css_size: Vec2) -> f32 {
    let (smallest, largest) = if css_size.y > css_size.x {
        (vec2(360.0, 600.0), vec2(480.0, 860.0))
    } else {
        (vec2(640.0, 360.0), vec2(1280.0, 720.0))
    };
    (css_size / smallest).min_element().min(1.0) * (css_size / largest).min_element().max(1.0)
}

/// A rectangle from its top left corner and its size.
pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(x, y, x + width, y + height)
}

/// `count` equal parts of `row`, from left to right with `gap` between them.
pub fn columns(row: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (row.width() - gap * (count - 1) as f32) / count as f32;
    (0..count).map(move |index| {
        rect(row.min.x + (width + gap) * index as f32, row.min.y, width, row.height())
    })
}
