//! Where the stick and the arc of attack buttons go.

use clash_shared::input::Input;

use crate::{input::DASH_REACH, settings::TouchOffsets, ui::prelude::*};

/// In the order of [`TouchOffsets`], where the stick comes after them.
const BUTTONS: [Input; 6] =
    [Input::BLOCK, Input::PUNCH, Input::KICK, Input::SPECIAL, Input::THROW, Input::HEAVY];
pub const STICK: usize = BUTTONS.len();

/// Each button's middle, measured from the bottom right corner, and its radius. The thumb rests on
/// block, and the three main attacks are round it, so that it can slide to any of them.
const SIDEWAYS: [(Vec2, f32); 6] = [
    (vec2(52.0, 34.0), 28.0),
    (vec2(118.0, 34.0), 29.0),
    (vec2(100.0, 92.0), 28.0),
    (vec2(36.0, 93.0), 28.0),
    (vec2(181.0, 31.0), 25.0),
    (vec2(161.0, 84.0), 25.0),
];
const UPRIGHT: [(Vec2, f32); 6] = [
    (vec2(42.0, 50.0), 30.0),
    (vec2(111.0, 44.0), 31.0),
    (vec2(99.0, 110.0), 30.0),
    (vec2(35.0, 118.0), 29.0),
    (vec2(150.0, 152.0), 26.0),
    (vec2(84.0, 174.0), 26.0),
];
/// The stick also moves to a thumb that lands up to this far above the floor.
const ZONE_ABOVE_FLOOR: f32 = 36.0;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub middle: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn area(self) -> Rect {
        Rect::from_center_half_size(self.middle, Vec2::splat(self.radius))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.middle.distance(other.middle) < self.radius + other.radius
    }
}

pub struct Thumbs {
    /// The buttons, and then the stick at rest.
    pub discs: [Disc; 7],
    pub scale: f32,
}

impl Thumbs {
    pub fn of(layout: &Layout, settings: &Settings) -> Self {
        let is_upright = layout.form == Form::Upright;
        let Settings { touch_offsets_upright: upright, touch_offsets_sideways: sideways, .. } =
            settings;
        Self::moved_by(layout, if is_upright { upright } else { sideways })
    }

    /// Whatever the offsets, everything stays on screen and below the HUD.
    pub fn moved_by(layout: &Layout, offsets: &TouchOffsets) -> Self {
        let (places, stick_from_corner) = if layout.form == Form::Upright {
            (UPRIGHT, vec2(82.0, 96.0))
        } else {
            (SIDEWAYS, vec2(104.0, 62.0))
        };
        let scale = layout.touch_scale;
        let discs = std::array::from_fn(|index| {
            let (middle, radius) = match places.get(index) {
                Some(&(from_corner, radius)) => {
                    (layout.size - from_corner * scale, (radius * scale).max(ROW_HEIGHT / 2.0))
                }
                None => (
                    vec2(0.0, layout.size.y) + stick_from_corner * vec2(scale, -scale),
                    (DASH_REACH - 12.0) * scale,
                ),
            };
            let [across, down] = offsets[index].map(f32::from);
            let middle = (middle + vec2(across, down))
                .min(layout.size - radius)
                .max(vec2(0.0, layout.hud_bottom) + radius);
            Disc { middle, radius }
        });
        Self { discs, scale }
    }

    pub fn buttons(&self) -> impl Iterator<Item = (Input, Disc)> {
        BUTTONS.into_iter().zip(self.discs)
    }

    /// The half of the screen that the stick rests in, so that it can be moved over for the other hand.
    pub fn stick_zone(&self, layout: &Layout) -> Rect {
        let (stick, middle) = (self.discs[STICK], layout.size.x / 2.0);
        let top = (layout.floor_y - ZONE_ABOVE_FLOOR).min(stick.area().min.y);
        Rect::new(
            if stick.middle.x < middle { 0.0 } else { layout.size.x },
            top,
            middle,
            layout.size.y,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_is_big_enough_below_the_floor_and_clear_of_the_others() {
        for size in
            [(360.0, 600.0), (390.0, 844.0), (640.0, 360.0), (844.0, 390.0), (1280.0, 720.0)]
        {
            for scale in [0.9, 1.0, 1.5] {
                let layout = Layout::fitting(size.into(), scale, true);
                let below_floor = Rect::new(0.0, layout.floor_y, size.0, size.1);
                let Thumbs { discs, .. } = Thumbs::moved_by(&layout, &default());
                for disc in discs {
                    let overlapping = discs.iter().filter(|other| other.overlaps(disc)).count();
                    let is_placed = below_floor.union(disc.area()) == below_floor;
                    assert!(
                        disc.radius >= 22.0 && overlapping == 1 && is_placed,
                        "{disc:?} at {size:?} × {scale}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_control_that_was_dragged_on_a_larger_screen_stays_on_this_one() {
        let layout = Layout::fitting(vec2(360.0, 640.0), 1.0, true);
        let room = Rect::new(0.0, layout.hud_bottom, 360.0, 640.0);
        for offset in [[i16::MIN, i16::MAX], [900, -900]] {
            assert!(
                Thumbs::moved_by(&layout, &[offset; 7])
                    .discs
                    .iter()
                    .all(|disc| room.union(disc.area()) == room)
            );
        }
    }
}
