//! Things thrown. Each body owns one place for them: a cooldown always outlasts a flight.

use bytemuck::{Pod, Zeroable};

use super::{Body, EventKind, Fight, Phase, Swing};
use crate::{
    roster::{HALF_WIDTH_PX, Shot},
    units::{Point, Rect, px, px_per_s},
};

/// How far in front of the thrower's centre a projectile appears.
const MUZZLE: i32 = px(30);
/// One thrown from a jump dives to this height and levels out, so that it meets a standing body.
const CRUISING_HEIGHT: i32 = px(84);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Projectile {
    pub position: Point,
    /// How much farther it can fly.
    pub distance_left: i32,
    /// The move that threw it.
    pub swing: Swing,
    /// Zero when there is no projectile.
    direction: i8,
    padding: [u8; 3],
}

impl Projectile {
    pub fn direction(&self) -> i32 {
        self.direction.into()
    }

    fn thrown(thrower: &Body, shot: Shot) -> Self {
        let Point { x, y } = thrower.position;
        Self {
            position: Point { x: x + MUZZLE * thrower.facing(), y: y + px(shot.height_px) },
            distance_left: px(shot.range_px - HALF_WIDTH_PX - shot.radius_px) - MUZZLE,
            swing: thrower.swing,
            direction: thrower.facing() as i8,
            padding: [0; 3],
        }
    }

    fn fly(&mut self, shot: Shot) {
        let stride = px_per_s(shot.speed_px_per_s).min(self.distance_left);
        self.distance_left -= stride;
        self.position.x += stride * self.direction();
        self.position.y -= (self.position.y - CRUISING_HEIGHT).clamp(0, stride * 3 / 2);
    }
}

impl Body {
    /// The description of its projectile, while one is in flight.
    pub fn shot_in_flight(&self) -> Option<Shot> {
        let flying = self.projectile.direction != 0;
        flying.then(|| self.fighter().get_move(self.projectile.swing.move_id()).shot).flatten()
    }

    pub fn projectile_hitbox(&self) -> Option<Rect> {
        let radius = px(self.shot_in_flight()?.radius_px);
        let square = Rect { left: -radius, right: radius, bottom: -radius, top: radius };
        Some(square.placed(self.projectile.position, 1))
    }

    pub(super) fn remove_projectile(&mut self) {
        self.projectile = Projectile::zeroed();
    }
}

impl Fight {
    pub(super) fn move_projectiles(&mut self) {
        for place in self.places() {
            if let Some(shot) = self.bodies[place].shot_in_flight() {
                if self.bodies[place].projectile.distance_left > 0 {
                    self.bodies[place].projectile.fly(shot);
                } else {
                    self.record(EventKind::Fade, place);
                    self.bodies[place].remove_projectile();
                }
            }
            let body = &mut self.bodies[place];
            if let Some(shot) = body.current_move().and_then(|attack| attack.shot)
                && body.state_ticks == shot.release_tick
                && self.round.phase() == Phase::Live
            {
                body.projectile = Projectile::thrown(body, shot);
            }
        }
    }
}
