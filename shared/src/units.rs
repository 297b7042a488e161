//! Time, distance and speed, as the simulation counts them.

use bytemuck::{Pod, Zeroable};

pub const TICKS_PER_SECOND: i32 = 120;

/// Subpixels in an arena pixel. It is the tick rate squared, so that every whole speed in px/s and
/// every whole acceleration in px/s² is a whole number of subpixels a tick: nothing is rounded.
pub const PIXEL: i32 = TICKS_PER_SECOND * TICKS_PER_SECOND;

/// Pixels as subpixels.
pub const fn px(pixels: i32) -> i32 {
    pixels * PIXEL
}

/// Pixels a second as subpixels a tick.
pub const fn px_per_s(speed: i32) -> i32 {
    speed * (PIXEL / TICKS_PER_SECOND)
}

/// Pixels a second squared as subpixels a tick squared.
pub const fn px_per_s2(acceleration: i32) -> i32 {
    acceleration * (PIXEL / (TICKS_PER_SECOND * TICKS_PER_SECOND))
}

/// A position or velocity in subpixels, with y up from the floor.
///
/// x is measured from the middle of the arena. Mirroring is then negation, which Rust's division
/// (toward zero) respects, and so left and right behave alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An upright box in subpixels. Its edges belong to it, so boxes that touch overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    pub top: i32,
}

impl Rect {
    /// Takes a box drawn for a body at the origin facing right to where a body really is.
    pub fn placed(self, origin: Point, facing: i32) -> Self {
        let (near, far) = (origin.x + self.left * facing, origin.x + self.right * facing);
        Self {
            left: near.min(far),
            right: near.max(far),
            bottom: origin.y + self.bottom,
            top: origin.y + self.top,
        }
    }

    /// The middle of the area that two boxes share, if there is one.
    pub fn contact(self, other: Self) -> Option<Point> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (bottom, top) = (self.bottom.max(other.bottom), self.top.min(other.top));
        (left <= right && bottom <= top)
            .then(|| Point { x: (left + right) / 2, y: (bottom + top) / 2 })
    }
}
