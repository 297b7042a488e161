//! Gravity, friction, walls, and bodies pushing each other.

use super::{Body, EventKind, Fight, MAX_BODIES, State};
use crate::{
    roster::HALF_WIDTH_PX,
    units::{Rect, px, px_per_s2},
};

const FRICTION: i32 = px_per_s2(3000);
/// Lower than the hurtbox, so that even the Mage's jump clears it.
const PUSHBOX_HEIGHT: i32 = px(70);
const PUSHBOX_WIDTH: i32 = px(2 * HALF_WIDTH_PX);
/// An attacker farther than this from a cornered victim is not pushed back.
const CORNER_RECOIL_RANGE: i32 = px(170);

impl Fight {
    pub(super) fn move_bodies(&mut self) {
        for body_index in self.body_indices() {
            if self.bodies[body_index].is_ragdoll() {
                self.move_ragdoll(body_index);
            } else if self.bodies[body_index].travel() {
                self.record(EventKind::Land, body_index);
            }
        }
        self.stop_at_walls();
        // Those on one team pass each other, or a crowd would jam.
        let first_team = if self.settings.is_rooftop() { self.players() } else { 1 };
        for first in 0..first_team {
            for second in first_team..self.body_indices().end {
                self.push_apart(first, second);
            }
        }
        self.locate_opponents();
    }

    /// Knockback that a wall stops goes to the attacker instead.
    fn stop_at_walls(&mut self) {
        let limit = self.settings.limit_x();
        let mut recoils = [0; MAX_BODIES];
        for body_index in self.body_indices() {
            let body = &self.bodies[body_index];
            let (x, slide) = (body.position.x, body.slide);
            if x.abs() <= limit {
                continue;
            }
            if slide.signum() == x.signum() {
                if let Some(pusher) = body.pushed_by()
                    && (self.bodies[pusher].position.x - x).abs() <= CORNER_RECOIL_RANGE
                {
                    recoils[pusher] -= slide;
                }
                self.bodies[body_index].slide = 0;
            }
        }
        for (body, recoil) in self.bodies_mut().iter_mut().zip(recoils) {
            body.position.x = body.position.x.clamp(-limit, limit);
            if recoil != 0 {
                body.push(recoil, None);
            }
        }
    }

    fn push_apart(&mut self, first: usize, second: usize) {
        let limit = self.settings.limit_x();
        let [first, second] = self.bodies.get_disjoint_mut([first, second]).expect("two places");
        let apart = second.position.x - first.position.x;
        let level = (second.position.y - first.position.y).abs() < PUSHBOX_HEIGHT;
        if apart.abs() >= PUSHBOX_WIDTH || !level || !first.is_solid() || !second.is_solid() {
            return;
        }
        let side = if apart == 0 { first.opponent_side.into() } else { apart.signum() };
        let room = limit - PUSHBOX_WIDTH / 2;
        let middle = ((first.position.x + second.position.x) / 2).clamp(-room, room);
        first.position.x = middle - side * PUSHBOX_WIDTH / 2;
        second.position.x = middle + side * PUSHBOX_WIDTH / 2;
    }

    fn locate_opponents(&mut self) {
        for body_index in self.body_indices() {
            let x = self.bodies[body_index].position.x;
            if let Some(other) =
                self.nearest_opponent(body_index).filter(|other| other.position.x != x)
            {
                self.bodies[body_index].opponent_side = (other.position.x - x).signum() as i8;
            }
        }
    }
}

impl Body {
    /// Moves by one tick, and says whether it landed.
    fn travel(&mut self) -> bool {
        let airborne = self.is_airborne();
        if !(airborne && self.is_stunned()) {
            self.slide -= self.slide.clamp(-FRICTION, FRICTION);
        }
        self.position.x += self.velocity.x + self.slide;
        if !airborne {
            return false;
        }

        // Moving by the tick's mean speed puts every position on the true parabola.
        let gravity = px_per_s2(self.fighter().data().gravity_px_per_s2);
        self.position.y += self.velocity.y - gravity / 2;
        self.velocity.y -= gravity;
        if self.position.y > 0 {
            return false;
        }
        (self.position.y, self.velocity.y) = (0, 0);
        true
    }

    pub fn pushbox(&self) -> Option<Rect> {
        let upright = Rect {
            left: -PUSHBOX_WIDTH / 2,
            right: PUSHBOX_WIDTH / 2,
            bottom: 0,
            top: PUSHBOX_HEIGHT,
        };
        self.is_solid().then(|| upright.placed(self.position, 1))
    }

    fn is_solid(&self) -> bool {
        self.hp > 0 && !matches!(self.state(), State::Launched | State::Rolling)
    }
}
