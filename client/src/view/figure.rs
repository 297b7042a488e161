//! A figure between frames: it eases from one action into the next, and its cloth trails behind it.

use bevy::{math::Affine2, prelude::*};
use clash_shared::roster::Fighter;

use super::{Costume, animate, poses, skeleton::Skeleton};
use crate::{
    ease,
    paint::{Picture, Rgba, Shape},
    theme,
};

const CLOTH_POINTS: usize = 8;
const CLOTH_LINK_PX: f32 = 8.0;
const OUTLINE_PX: f32 = 1.8;
const SQUASH_SECONDS: f32 = 0.16;

/// What a figure is doing, just finely enough to tell when it starts doing something else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Stand,
    Walk,
    Jump,
    Crouch,
    Guard,
    GuardLow,
    Dash,
    /// With the tick that the move began on.
    Strike(u32),
    Reel,
    Tumble,
    Rise,
    Celebrate,
}

impl Action {
    /// A blow must be in place by its first active tick, and its victim by the first frame.
    fn ease_in_seconds(self) -> f32 {
        match self {
            Self::Reel | Self::Tumble => 0.0,
            Self::Strike(_) | Self::Guard | Self::GuardLow | Self::Crouch | Self::Dash => 0.05,
            Self::Stand | Self::Walk | Self::Jump => 0.1,
            Self::Rise => 0.16,
            Self::Celebrate => 0.3,
        }
    }
}

#[derive(Default)]
pub struct Figure {
    /// The action, and the way it faces.
    doing: Option<(Action, f32)>,
    shown: Skeleton,
    eased_from: Skeleton,
    action_seconds: f32,
    seconds: f32,
    /// 1 on landing and -1 on leaving the floor, wearing off to 0.
    squash: f32,
    /// Points along a scarf, cape or hood's tail, from the neck.
    cloth: [Vec2; CLOTH_POINTS],
    origin: Vec2,
}

impl Figure {
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Stands on the spot, for a menu.
    pub fn pose_for_portrait(
        &mut self,
        fighter: Fighter,
        facing: f32,
        cheering: bool,
        elapsed: f32,
    ) {
        let poses = poses::of(fighter);
        let (action, pose) = if cheering {
            (Action::Celebrate, poses.victory)
        } else {
            (Action::Stand, poses.stance)
        };
        self.advance(
            action,
            animate::breathing(pose, self.seconds).skeleton(facing),
            Vec2::ZERO,
            elapsed,
        );
    }

    pub(super) fn advance(&mut self, action: Action, target: Skeleton, origin: Vec2, elapsed: f32) {
        let before = self.doing.replace((action, target.facing));
        if before != self.doing {
            self.eased_from = if before.is_some() { self.shown } else { target };
            self.action_seconds = 0.0;
        }
        let (was_up, is_up) = (self.origin.y > 0.0, origin.y > 0.0);
        if was_up != is_up && matches!(action, Action::Stand | Action::Walk | Action::Jump) {
            self.squash = if is_up { -1.0 } else { 1.0 };
        }
        self.squash -= self.squash.clamp(-elapsed / SQUASH_SECONDS, elapsed / SQUASH_SECONDS);
        self.action_seconds += elapsed;
        self.seconds += elapsed;

        let eased = ease::out(ease::progress(self.action_seconds, 0.0, action.ease_in_seconds()));
        self.shown = self.eased_from.lerp(&target, eased);
        self.trail_cloth(origin, if before.is_some() { elapsed } else { f32::INFINITY });
    }

    /// Each point lags behind where the wind would hold it, and then keeps its distance.
    fn trail_cloth(&mut self, origin: Vec2, elapsed: f32) {
        let travelled = origin - std::mem::replace(&mut self.origin, origin);
        self.cloth[0] = self.shown.neck();
        for index in 1..CLOTH_POINTS {
            let (anchor, along) = (self.cloth[index - 1], index as f32);
            let flutter = (self.seconds * 7.0 - along * 0.9).sin() * 0.07 * along;
            let at_rest =
                anchor + vec2(-self.shown.facing, flutter - 0.55).normalize() * CLOTH_LINK_PX;
            let lagging = (self.cloth[index] - travelled)
                .lerp(at_rest, ease::chase(0.0, 1.0, elapsed, 0.045));
            let point = anchor + (lagging - anchor).normalize_or(Vec2::NEG_Y) * CLOTH_LINK_PX;
            self.cloth[index] = point.with_y(point.y.max(3.0 - origin.y));
        }
    }

    /// Draws its outline alone in light, as an afterimage.
    pub fn draw_ghost(&self, picture: &mut Picture, costume: Costume, color: Rgba) {
        for part in costume.dress(&self.shown, &self.cloth) {
            picture.draw(part.fill(color));
        }
    }

    pub(super) fn skeleton(&self) -> &Skeleton {
        &self.shown
    }

    /// Draws it with its feet at the origin and y up. `whiteness` is the flash of being hit.
    pub fn draw(&self, picture: &mut Picture, costume: Costume, whiteness: f32) {
        let parts = costume.dress(&self.shown, &self.cloth);
        picture.within(
            Affine2::from_scale(vec2(1.0 + 0.12 * self.squash, 1.0 - 0.14 * self.squash)),
            |picture| {
                picture.draw(
                    Shape::glow(self.shown.hip().midpoint(self.shown.neck()), 78.0)
                        .fill(costume.main.light(0.2)),
                );
                for part in &parts {
                    picture.draw(part.grown(OUTLINE_PX).fill(theme::NIGHT));
                }
                for part in &parts {
                    picture.draw(part.tinted(|color| color.mix(Rgba::WHITE, whiteness)));
                }
                costume.draw_lights(picture, &self.shown);
            },
        );
    }
}
