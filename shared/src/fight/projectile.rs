//! Shots in flight. Each body has room for one and for a trap, so a new one takes the place of its last.

use bytemuck::{Pod, Zeroable};

use super::{ActiveMove, Body, CEILING, Cast, Event, EventKind, Fight, Phase};
use crate::{
    ruleset::{Flight, MoveIndex, Ruleset, Shot},
    units::{Point, Rect, px, px_per_s, px_per_s2},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Projectile {
    pub position: Point,
    /// How much farther it can fly.
    pub distance_left: i32,
    /// Upward, for a lob.
    rise: i32,
    /// The move that shot it or, once it has been returned, the move that did that.
    pub sent_by: ActiveMove,
    /// The move that shot it.
    pub origin: MoveIndex,
    /// The bodies that a boomerang has touched since it last turned, a bit for each.
    pub(super) touched: u16,
    /// How much longer it stays where its flight ends.
    pub waits_ticks: u16,
    /// Zero when there is no projectile.
    direction: i8,
    /// One more than the index of the body that returned it.
    returned_by: u8,
    /// It is a boomerang on its way out.
    will_turn: u8,
    padding: [u8; 3],
}

impl Projectile {
    pub fn exists(&self) -> bool {
        self.direction != 0
    }

    pub fn direction(&self) -> i32 {
        self.direction.into()
    }

    pub fn returned_by(&self) -> Option<usize> {
        usize::from(self.returned_by).checked_sub(1)
    }

    /// Its description, while it exists.
    pub fn shot<'r>(&self, rules: &'r Ruleset) -> Option<&'r Shot> {
        self.exists().then(|| rules[self.origin].shot()).flatten()
    }

    pub fn hitbox(&self, rules: &Ruleset) -> Option<Rect> {
        let radius = px(self.shot(rules)?.radius_px);
        let square = Rect { left: -radius, right: radius, bottom: -radius, top: radius };
        Some(square.placed(self.position, 1))
    }

    /// Counts a contact, and says whether that was its first victim. Only a boomerang flies on.
    pub(super) fn touch(&mut self, rules: &Ruleset, victim: usize) -> bool {
        let is_first_victim = self.exists() && self.touched == 0;
        self.touched |= 1 << victim;
        if !(self.exists() && self.flight(rules) == Some(Flight::Boomerang)) {
            *self = Self::zeroed();
        }
        is_first_victim
    }

    /// A returned shot flies level, whatever it did before.
    fn flight(&self, rules: &Ruleset) -> Option<Flight> {
        let own = rules[self.origin].shot().map(|shot| shot.flight);
        if self.returned_by().is_some() { Some(Flight::Level) } else { own }
    }

    fn shot_by(rules: &Ruleset, thrower: &Body, shot: &Shot, target_distance: i32) -> Self {
        let (tuning, Point { x, y }) = (&rules.tuning.shots, thrower.position);
        let position =
            Point { x: x + px(tuning.muzzle_px) * thrower.facing(), y: y + px(shot.height_px) };
        let projectile = Self {
            position,
            distance_left: flight_distance(rules, shot),
            sent_by: thrower.active_move,
            origin: thrower.active_move.index,
            waits_ticks: shot.waits_ticks as u16,
            direction: thrower.facing() as i8,
            will_turn: (shot.flight == Flight::Boomerang).into(),
            ..Self::zeroed()
        };
        if shot.flight != Flight::Lob {
            return projectile;
        }
        // It is given the rise that brings it down on the near edge of its target.
        let aimed = target_distance.max(px(tuning.shortest_lob_px)).min(px(shot.range_px));
        let distance = aimed - px(tuning.muzzle_px + rules.tuning.body.half_width_px);
        let ticks = (distance / px_per_s(shot.speed_px_per_s)).max(1);
        let rise = px_per_s2(tuning.lob_gravity_px_per_s2) * ticks / 2
            + (px(tuning.lob_aim_px) - position.y) / ticks;
        // The floor ends a lob, so its distance only has to be ample.
        Self { rise, distance_left: 2 * px(shot.range_px), ..projectile }
    }

    /// Moves by one tick, and says whether it is still there.
    fn advance(&mut self, rules: &Ruleset, shot: &Shot) -> bool {
        if self.distance_left > 0 {
            self.fly(rules, shot);
        } else if self.waits_ticks > 0 {
            self.waits_ticks -= 1;
        } else if self.will_turn != 0 {
            self.distance_left = flight_distance(rules, shot);
            (self.direction, self.touched, self.will_turn) = (-self.direction, 0, 0);
        } else {
            return false;
        }
        true
    }

    fn fly(&mut self, rules: &Ruleset, shot: &Shot) {
        let tuning = &rules.tuning.shots;
        let is_returned = self.returned_by().is_some();
        let speed = if is_returned { tuning.return_speed_px_per_s } else { shot.speed_px_per_s };
        let stride = px_per_s(speed).min(self.distance_left);
        self.distance_left -= stride;
        self.position.x += stride * self.direction();
        match self.flight(rules) {
            Some(Flight::Straight) => self.position.y += px_per_s(shot.rise_px_per_s),
            Some(Flight::Lob) => {
                self.position.y += self.rise;
                self.rise -= px_per_s2(tuning.lob_gravity_px_per_s2);
            }
            _ => {
                let too_high = self.position.y - px(tuning.cruising_height_px);
                self.position.y -= too_high.clamp(0, stride * tuning.dive_percent / 100);
                return;
            }
        }
        if !(px(shot.radius_px) + 1..CEILING).contains(&self.position.y) {
            self.distance_left = 0;
        }
    }
}

/// From the muzzle to where it would just touch a body that stands at its range.
fn flight_distance(rules: &Ruleset, shot: &Shot) -> i32 {
    let margins = rules.tuning.shots.muzzle_px + rules.tuning.body.half_width_px + shot.radius_px;
    px(shot.range_px - margins)
}

impl Body {
    /// Those of its shot and its trap that exist.
    pub fn projectiles(&self) -> impl Iterator<Item = &Projectile> {
        self.projectiles.iter().filter(|projectile| projectile.exists())
    }

    /// Moves its projectiles part of the way back to where `earlier` had them, for drawing between ticks.
    pub fn blend_projectiles(&mut self, earlier: &Self, blend: impl Fn(&mut Point, Point)) {
        for (now, before) in self.projectiles.iter_mut().zip(&earlier.projectiles) {
            blend(&mut now.position, before.position);
        }
    }

    /// The move with which it is striking back a shot at `point` just now, if any. The area is
    /// generous, because returning a shot must not take precision.
    fn returning_move(&self, rules: &Ruleset, point: Point, is_lob: bool) -> Option<ActiveMove> {
        let margin = px(rules.tuning.shots.return_margin_px);
        let height = px(rules.tuning.shots.return_height_px);
        let area =
            Rect { left: -margin, right: margin, bottom: -height, top: height }.placed(point, 1);
        let reaches =
            |hitbox: Rect| point.y <= self.position.y + height && hitbox.contact(area).is_some();
        let may_return = is_lob || rules[self.active_move.index].returns_shots;
        if may_return && self.hitboxes(rules).any(reaches) {
            return Some(self.active_move);
        }
        let meets_it = |own: &&Projectile| {
            is_lob && own.returned_by().is_none() && own.hitbox(rules).is_some_and(reaches)
        };
        self.projectiles().find(meets_it).map(|own| own.sent_by)
    }

    pub(super) fn remove_projectiles(&mut self) {
        self.projectiles = Zeroable::zeroed();
    }
}

impl Fight {
    pub(super) fn move_projectiles<C: Cast>(&mut self, rules: &Ruleset) {
        for body_index in C::indices(self) {
            for slot in 0..self.bodies[body_index].projectiles.len() {
                if self.bodies[body_index].projectiles[slot].exists() {
                    self.move_projectile(rules, body_index, slot);
                }
            }
            let body = &self.bodies[body_index];
            if let Some(shot) = body.current_move(rules).and_then(|attack| attack.shot())
                && body.state_ticks == shot.release_tick
                && self.round.phase() == Phase::Live
            {
                let target = self.nearest_opponent(body_index).unwrap_or(body);
                let distance = (target.position.x - body.position.x).abs();
                self.bodies[body_index].projectiles[usize::from(shot.is_trap())] =
                    Projectile::shot_by(rules, body, shot, distance);
            }
        }
    }

    /// A trap goes when its owner is hit, so that it cannot break a combo.
    fn move_projectile(&mut self, rules: &Ruleset, body_index: usize, slot: usize) {
        let body = &mut self.bodies[body_index];
        let Some(shot) = body.projectiles[slot].shot(rules) else { return };
        let is_dispelled = shot.is_trap() && body.is_stunned();
        if !is_dispelled && body.projectiles[slot].advance(rules, shot) {
            return self.return_shot_if_struck(rules, body_index, slot, shot);
        }
        let faded = std::mem::replace(&mut body.projectiles[slot], Projectile::zeroed());
        self.events.push(Event::of_fade(self.tick, body_index, body, &faded));
    }

    /// A shot can be returned only once.
    fn return_shot_if_struck(&mut self, rules: &Ruleset, thrower: usize, slot: usize, shot: &Shot) {
        let (projectile, team) =
            (self.bodies[thrower].projectiles[slot], self.bodies[thrower].team);
        if projectile.returned_by().is_some() {
            return;
        }
        let returns_it = |index: usize| {
            let body = Some(&self.bodies[index]).filter(|body| body.team != team)?;
            Some((
                index,
                body.returning_move(rules, projectile.position, shot.flight == Flight::Lob)?,
            ))
        };
        let Some((returner, sent_by)) = self.body_indices().find_map(returns_it) else { return };
        let direction = -projectile.direction;
        self.bodies[thrower].projectiles[slot] = Projectile {
            position: projectile.position,
            distance_left: px(rules.tuning.shots.return_distance_px),
            sent_by,
            origin: projectile.origin,
            direction,
            returned_by: returner as u8 + 1,
            ..Projectile::zeroed()
        };
        let event = Event::new(EventKind::Return, self.tick, returner, &self.bodies[returner]);
        self.events.push(event.on(thrower, projectile.position, direction.into()));
    }
}
