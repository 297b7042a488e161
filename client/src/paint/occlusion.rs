//! Leaves out whatever is off the screen or behind an opaque shape, such as the city behind a dialog.
//! A cheap phone's frame rate depends on how many times each pixel is shaded.

use bevy::prelude::*;

use super::instance::Instance;

/// The screen in clip space.
const SCREEN: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };
/// A smaller share of the screen than this is cheaper to shade than to cut out.
const WORTHWHILE_SHARE: f32 = 0.001;
/// Every large shape is compared with each occluder, so any past this many in a frame hide nothing.
const MAX_OCCLUDERS: usize = 96;

struct Occluder {
    /// How many instances were drawn before it.
    depth: usize,
    area: Rect,
}

#[derive(Default)]
pub struct Occlusion {
    occluders: Vec<Occluder>,
    /// Kept from frame to frame for its capacity.
    visible: Vec<Instance>,
}

impl Occlusion {
    /// Notes that an `area` of clip space hides the first `depth` instances.
    pub fn add(&mut self, depth: usize, area: Rect) {
        if is_worthwhile(area.intersect(SCREEN)) && self.occluders.len() < MAX_OCCLUDERS {
            self.occluders.push(Occluder { depth, area });
        }
    }

    /// The instances from `first` on have been cut to `area`, and so hide nothing outside it.
    pub fn clip(&mut self, first: usize, area: Rect) {
        for occluder in self.occluders.iter_mut().filter(|occluder| occluder.depth >= first) {
            occluder.area = occluder.area.intersect(area);
        }
    }

    /// Cuts what is hidden out of a frame's instances, and forgets that frame's occluders.
    pub fn apply(&mut self, instances: &mut Vec<Instance>) {
        for (depth, instance) in instances.drain(..).enumerate() {
            let behind = self.occluders.partition_point(|occluder| occluder.depth <= depth);
            keep_visible(instance, &self.occluders[behind..], &mut self.visible);
        }
        std::mem::swap(instances, &mut self.visible);
        self.occluders.clear();
    }
}

fn is_worthwhile(area: Rect) -> bool {
    !area.is_empty() && area.size().element_product() > 4.0 * WORTHWHILE_SHARE
}

fn keep_visible(instance: Instance, in_front: &[Occluder], visible: &mut Vec<Instance>) {
    let on_screen = instance.bounds().intersect(SCREEN);
    if on_screen.is_empty() {
        return;
    }
    let in_front = if is_worthwhile(on_screen) { in_front } else { &[] };
    for (index, &Occluder { area, .. }) in in_front.iter().enumerate() {
        if area.contains(on_screen.min) && area.contains(on_screen.max) {
            return;
        }
        if is_worthwhile(on_screen.intersect(area))
            && let Some(hole) = instance.in_own_space(area)
        {
            for piece in instance.around(hole) {
                keep_visible(instance.cut_to(piece), &in_front[index + 1..], visible);
            }
            return;
        }
    }
    visible.push(instance);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Picture, Rgba, Shape, rect};

    fn screen() -> Picture {
        Picture { size: Vec2::splat(400.0), pixels: UVec2::splat(400), ..default() }
    }

    /// The red of each instance whose quad holds this point, back to front.
    fn shaded_at(picture: &Picture, at: Vec2) -> Vec<u8> {
        let in_clip = vec2(at.x / 200.0 - 1.0, 1.0 - at.y / 200.0);
        let there = picture.instances.iter().filter(|shape| shape.bounds().contains(in_clip));
        there.map(|shape| shape.colors[0][0]).collect()
    }

    #[test]
    fn every_pixel_is_shaded_once_by_each_box_that_shows_there() {
        let mut dice = fastrand::Rng::with_seed(1);
        let (mut picture, mut boxes, mut left_out) = (screen(), Vec::new(), 0);
        for number in 0..30 {
            let [x, y, width, height] = [(); 4].map(|()| dice.f32() * 300.0);
            let (area, is_opaque) = (rect(x - 50.0, y - 50.0, width, height), dice.bool());
            let color = Rgba::hex(u32::from(number) << 16);
            picture.draw(Shape::rect(area).fill(if is_opaque { color } else { color.light(1.0) }));
            boxes.push((number, area, is_opaque));
        }
        picture.finish();
        for _ in 0..5000 {
            let at = vec2(dice.f32(), dice.f32()) * 400.0;
            let (shaded, mut is_hidden) = (shaded_at(&picture, at), false);
            assert!(shaded.is_sorted_by(|back, front| back < front), "{shaded:?} at {at}");
            for (number, _, is_opaque) in boxes.iter().rev().filter(|found| found.1.contains(at)) {
                assert!(is_hidden || shaded.contains(number), "{number} is missing at {at}");
                left_out += usize::from(!shaded.contains(number));
                is_hidden |= is_opaque;
            }
        }
        assert!(left_out > 5000, "{left_out}");
    }

    #[test]
    fn a_clipped_shape_neither_shows_nor_hides_anything_outside_its_window() {
        let mut picture = screen();
        let whole = Shape::rect(picture.bounds());
        picture.draw(whole.fill(Rgba::hex(0x010000)));
        picture
            .clipped(rect(0.0, 0.0, 200.0, 400.0), |it| it.draw(whole.fill(Rgba::hex(0x020000))));
        picture.finish();
        assert_eq!([100.0, 300.0].map(|x| shaded_at(&picture, vec2(x, 200.0))), [[2], [1]]);
    }

    #[test]
    fn the_pieces_of_an_opaque_shape_overlap_and_so_leave_no_pinholes() {
        let mut picture = screen();
        picture.draw(Shape::limb(Vec2::splat(90.0), vec2(300.0, 200.0), 5.0, 60.0));
        let pieces: Vec<_> = picture.instances.iter().map(Instance::quad).collect();
        assert!(pieces.len() > 1);
        assert!(pieces.windows(2).all(|pair| pair[0].max.x - pair[1].min.x > 0.2));
    }

    #[test]
    fn an_outline_is_shaded_only_along_its_line() {
        let mut picture = screen();
        picture.draw(Shape::rounded(rect(50.0, 50.0, 300.0, 300.0), 20.0).stroke(2.0));
        let counts = [(51.0, 200.0), (55.0, 55.0), (200.0, 349.0), (70.0, 200.0)]
            .map(|at| shaded_at(&picture, at.into()).len());
        assert_eq!(counts, [1, 1, 1, 0]);
    }
}
