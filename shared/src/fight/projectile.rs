//! Things thrown. Each body owns one place for them: a cooldown always outlasts a flight.

use bytemuck::{Pod, Zeroable};

use super::{ActiveMove, Body, Event, EventKind, Fight, Phase};
use crate::{
    roster::{HALF_WIDTH_PX, Shot},
    units::{Point, Rect, px, px_per_s, px_per_s2},
};

/// How far in front of the thrower's centre a projectile appears.
const MUZZLE: i32 = px(30);
/// One thrown from a jump dives to this height and levels out, so that it meets a standing body.
const CRUISING_HEIGHT: i32 = px(84);

const LOB_GRAVITY: i32 = px_per_s2(1100);
/// A lob comes down on its target at this height.
const LOB_AIM: i32 = px(84);
const SHORTEST_LOB: i32 = px(120);
/// How far above and beyond a strike's hitbox a stone is still batted. It must not take precision.
const BAT_HEIGHT: i32 = px(160);
const BAT_MARGIN: i32 = px(26);
const RETURN_SPEED: i32 = px_per_s(1000);
const RETURN_DISTANCE: i32 = px(900);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Projectile {
    pub position: Point,
    /// How much farther it can fly.
    pub distance_left: i32,
    /// Upward, for a lob.
    rise: i32,
    /// The move that threw it, or that batted it back.
    pub active_move: ActiveMove,
    /// Zero when there is no projectile.
    direction: i8,
    /// One more than the place of whoever batted it back.
    returned_by: u8,
    padding: [u8; 2],
}

impl Projectile {
    pub fn direction(&self) -> i32 {
        self.direction.into()
    }

    pub fn returned_by(&self) -> Option<usize> {
        usize::from(self.returned_by).checked_sub(1)
    }

    fn thrown(thrower: &Body, shot: Shot, target_distance: i32) -> Self {
        let Point { x, y } = thrower.position;
        let position = Point { x: x + MUZZLE * thrower.facing(), y: y + px(shot.height_px) };
        let thrown = Self {
            position,
            distance_left: px(shot.range_px - HALF_WIDTH_PX - shot.radius_px) - MUZZLE,
            active_move: thrower.active_move,
            direction: thrower.facing() as i8,
            ..Self::zeroed()
        };
        if !shot.lobbed {
            return thrown;
        }
        let distance =
            target_distance.clamp(SHORTEST_LOB, px(shot.range_px)) - MUZZLE - px(HALF_WIDTH_PX);
        let ticks = distance / px_per_s(shot.speed_px_per_s);
        let rise = LOB_GRAVITY * ticks / 2 + (LOB_AIM - position.y) / ticks;
        Self { rise, distance_left: 2 * px(shot.range_px), ..thrown }
    }

    fn fly(&mut self, shot: Shot) {
        let is_returned = self.returned_by().is_some();
        let speed = if is_returned { RETURN_SPEED } else { px_per_s(shot.speed_px_per_s) };
        let stride = speed.min(self.distance_left);
        self.distance_left -= stride;
        self.position.x += stride * self.direction();
        if shot.lobbed && !is_returned {
            self.position.y += self.rise;
            self.rise -= LOB_GRAVITY;
            self.distance_left *= i32::from(self.position.y > px(shot.radius_px));
        } else {
            self.position.y -= (self.position.y - CRUISING_HEIGHT).clamp(0, stride * 3 / 2);
        }
    }
}

impl Body {
    /// The description of its projectile, while one is in flight.
    pub fn shot_in_flight(&self) -> Option<Shot> {
        let flying = self.projectile.direction != 0;
        flying
            .then(|| self.fighter().get_move(self.projectile.active_move.move_id()).shot)
            .flatten()
    }

    pub fn projectile_hitbox(&self) -> Option<Rect> {
        let radius = px(self.shot_in_flight()?.radius_px);
        let square = Rect { left: -radius, right: radius, bottom: -radius, top: radius };
        Some(square.placed(self.projectile.position, 1))
    }

    /// The move with which it is striking at `point` just now, if any.
    fn bats(&self, point: Point) -> Option<ActiveMove> {
        let speck =
            Rect { left: -BAT_MARGIN, right: BAT_MARGIN, bottom: -BAT_HEIGHT, top: BAT_HEIGHT }
                .placed(point, 1);
        let is_low_enough = point.y <= self.position.y + BAT_HEIGHT;
        let touches = |hitbox: Rect| is_low_enough && hitbox.contact(speck).is_some();
        let struck = self.hitboxes().any(touches).then_some(self.active_move);
        struck.or(self
            .projectile_hitbox()
            .is_some_and(touches)
            .then_some(self.projectile.active_move))
    }

    pub(super) fn remove_projectile(&mut self) {
        self.projectile = Projectile::zeroed();
    }
}

impl Fight {
    pub(super) fn move_projectiles(&mut self) {
        for body_index in self.body_indices() {
            if let Some(shot) = self.bodies[body_index].shot_in_flight() {
                if self.bodies[body_index].projectile.distance_left > 0 {
                    self.bodies[body_index].projectile.fly(shot);
                    if shot.lobbed && self.bodies[body_index].projectile.returned_by().is_none() {
                        self.return_stone_if_struck(body_index);
                    }
                } else {
                    self.record(EventKind::Fade, body_index);
                    self.bodies[body_index].remove_projectile();
                }
            }
            let body = &self.bodies[body_index];
            if let Some(shot) = body.current_move().and_then(|attack| attack.shot)
                && body.state_ticks == shot.release_tick
                && self.round.phase() == Phase::Live
            {
                let target = self.nearest_opponent(body_index).unwrap_or(body);
                let distance = (target.position.x - body.position.x).abs();
                self.bodies[body_index].projectile = Projectile::thrown(body, shot, distance);
            }
        }
    }

    fn return_stone_if_struck(&mut self, thrower: usize) {
        let Body { projectile: stone, team, .. } = self.bodies[thrower];
        let bats =
            |body_index: usize| Some((body_index, self.bodies[body_index].bats(stone.position)?));
        let mut opponents =
            self.body_indices().filter(|&body_index| self.bodies[body_index].team != team);
        let Some((batter, active_move)) = opponents.find_map(bats) else { return };
        let direction = -stone.direction;
        self.bodies[thrower].projectile = Projectile {
            distance_left: RETURN_DISTANCE,
            active_move,
            direction,
            returned_by: batter as u8 + 1,
            ..stone
        };
        let event = Event::new(EventKind::Return, self.tick, batter, &self.bodies[batter]);
        self.events.push(event.on(thrower, stone.position, direction.into()));
    }
}
