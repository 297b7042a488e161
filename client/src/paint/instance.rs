//! A shape as the shader takes it. The GPU shades every pixel of its quad, even those that stay clear.

use bevy::{math::Affine2, prelude::*};
use bytemuck::{Pod, Zeroable};

/// `gpu/pipelines.rs` and `web/renderer.js` each describe this layout.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// With `origin`, these take the shape's own space to clip space.
    pub axes: [[f32; 2]; 2],
    /// The lowest and highest corners of what is shaded, in the shape's own space.
    pub quad: [[f32; 2]; 2],
    pub numbers: [f32; 8],
    pub edge: [f32; 4],
    pub origin: [f32; 2],
    pub gradient: [f32; 2],
    pub colors: [[u8; 4]; 2],
}

impl Instance {
    pub fn quad(&self) -> Rect {
        Rect { min: self.quad[0].into(), max: self.quad[1].into() }
    }

    fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols_array_2d(&self.axes), self.origin.into())
    }

    /// The upright rectangle of clip space that holds the quad.
    pub fn bounds(&self) -> Rect {
        let (quad, to_clip) = (self.quad(), self.transform());
        let half_size = to_clip.matrix2.abs() * quad.half_size();
        let center = to_clip.transform_point2(quad.center());
        Rect { min: center - half_size, max: center + half_size }
    }

    /// An upright rectangle of clip space that lies within `area` of the shape's own. It is empty if the
    /// shape is turned too far.
    pub fn upright_within(&self, area: Rect) -> Rect {
        let [across, up] =
            [0, 1].map(|axis| Vec2::from(self.axes[axis]).abs() * area.half_size()[axis]);
        let center = self.transform().transform_point2(area.center());
        let half_size = vec2(across.x - up.x, up.y - across.y);
        Rect { min: center - half_size, max: center + half_size }
    }

    /// The share of the screen that a rectangle of the shape's own space would cover.
    pub fn share_of_screen(&self, area: Rect) -> f32 {
        self.transform().matrix2.determinant().abs() * area.size().element_product() / 4.0
    }

    /// A copy that shades only this part of the shape's own space.
    pub fn cut_to(self, area: Rect) -> Self {
        Self { quad: [area.min.into(), area.max.into()], ..self }
    }

    /// A rectangle of clip space in the shape's own space, unless the shape is turned.
    pub fn in_own_space(&self, area: Rect) -> Option<Rect> {
        let is_upright = self.axes[0][1] == 0.0 && self.axes[1][0] == 0.0;
        is_upright.then(|| {
            let from_clip = self.transform().inverse();
            let [first, second] = [area.min, area.max].map(|at| from_clip.transform_point2(at));
            Rect::from_corners(first, second)
        })
    }

    /// Up to four strips that together make all of the quad except `hole`, and do not overlap.
    pub fn around(&self, hole: Rect) -> impl Iterator<Item = Rect> + use<> {
        let Rect { min, max } = self.quad();
        let [low, high] = [hole.min, hole.max].map(|corner| corner.max(min).min(max));
        let strips = [
            [min, vec2(max.x, low.y)],
            [vec2(min.x, low.y), vec2(low.x, high.y)],
            [vec2(high.x, low.y), vec2(max.x, high.y)],
            [vec2(min.x, high.y), max],
        ];
        strips
            .into_iter()
            .filter(|[min, max]| min.cmplt(*max).all())
            .map(|[min, max]| Rect { min, max })
    }

    /// Changes its colours to what they would be with `veil` drawn over them.
    pub fn tint(&mut self, veil: [u8; 4]) {
        let kept = u32::from(u8::MAX - veil[3]);
        for [channels @ .., opacity] in &mut self.colors {
            for (own, added) in channels.iter_mut().zip(veil) {
                let mixed = u32::from(*own) * kept + u32::from(added) * u32::from(*opacity);
                *own = u8::try_from((mixed + 127) / 255).unwrap_or(u8::MAX);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tinting_every_shape_gives_the_colour_that_a_veil_over_them_all_would() {
        let channels = |color: [u8; 4]| Vec4::from(color.map(f32::from));
        let over = |below: Vec4, color| channels(color) + below * (1.0 - channels(color).w / 255.0);
        let (sky, glass, light) = ([20, 30, 90, 255], [60, 10, 0, 120], [40, 40, 10, 0]);
        for veil in [[3, 5, 15, 128], [90, 90, 90, 90]] {
            let tinted = [sky, glass, light].map(|color| {
                let mut instance = Instance { colors: [color; 2], ..Zeroable::zeroed() };
                instance.tint(veil);
                instance.colors[1]
            });
            let wanted = [sky, glass, light, veil].into_iter().fold(Vec4::ZERO, over);
            assert!(tinted.into_iter().fold(Vec4::ZERO, over).abs_diff_eq(wanted, 1.5));
        }
    }
}
