//! A launched body's limbs: eleven verlet points held together by eleven links. Where a body flies as a point
//! they only trail after it, and otherwise they carry it.

use bytemuck::{Pod, Zeroable};

use super::{Body, CEILING, Fight, MatchSettings, State, flight::Touching};
use crate::{
    ruleset::{RagdollTuning, Ruleset},
    units::{Point, px, px_per_s, px_per_s2},
};

const POINTS: usize = 11;
const NECK: usize = 1;
const HIP: usize = 2;
/// Reeling backward from a blow, facing right: head, neck and hip, then the joint and end of each
/// arm and each leg. The links keep the lengths that they have here.
const SHAPE_PX: [(i32, i32); POINTS] = [
    (-18, 97),
    (-13, 82),
    (0, 50),
    (2, 68),
    (20, 79),
    (6, 89),
    (19, 105),
    (19, 31),
    (14, 5),
    (5, 24),
    (-14, 5),
];
/// The links, in the order that they are relaxed. Those of one group share no point, so a processor can work
/// on them at once. The last, from head to hip, keeps the neck from folding.
const HEAD_LINK: [Link; 1] = [Link::new(0, NECK)];
const SPINE_LINK: [Link; 1] = [Link::new(NECK, HIP)];
const NEAR_UPPER_LINKS: [Link; 2] = [Link::new(NECK, 3), Link::new(HIP, 7)];
const MIDDLE_LINKS: [Link; 4] =
    [Link::new(NECK, 5), Link::new(HIP, 9), Link::new(3, 4), Link::new(7, 8)];
const LAST_LINKS: [Link; 3] = [Link::new(5, 6), Link::new(9, 10), Link::new(0, HIP)];
/// How near the floor or a wall each point can come.
const RADII_PX: [i32; POINTS] = [13, 10, 10, 5, 5, 5, 5, 6, 5, 6, 5];
const RELAXATIONS: usize = 3;
/// How high the middle of trailing limbs is above their body's position: as it is launched, and once it has had
/// a tick for each pixel to tumble flat.
const TRAILING_HEIGHTS_PX: [i32; 2] = [54, 22];
/// Trailing limbs may stray this far sideways, as they must beside a wall.
const SLACK_PX: i32 = 16;
/// They are drawn back by at most this much in a tick.
const PULL: Point = Point { x: px(1), y: px(4) };

#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    /// Its length at rest, as [`squared_length`] gives it.
    rest: i64,
}

impl Link {
    const fn new(first: usize, second: usize) -> Self {
        let (from, to) = (SHAPE_PX[first], SHAPE_PX[second]);
        Self { ends: [first, second], rest: squared_length(px(to.0 - from.0), px(to.1 - from.1)) }
    }
}

/// In units coarse enough that multiplying it further cannot overflow.
const fn squared_length(x: i32, y: i32) -> i64 {
    const COARSE: i32 = 64;
    ((x / COARSE) as i64).pow(2) + ((y / COARSE) as i64).pow(2)
}

/// x is measured from the body's position, so that pushing the body carries the points with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Ragdoll {
    pub points: [Point; POINTS],
    previous: [Point; POINTS],
}

fn mean(points: &[Point; POINTS]) -> Point {
    let sum = |coordinate: fn(&Point) -> i32| points.iter().map(coordinate).sum::<i32>();
    Point { x: sum(|point| point.x) / POINTS as i32, y: sum(|point| point.y) / POINTS as i32 }
}

impl Ragdoll {
    #[inline(always)]
    fn velocity(&self) -> Point {
        let (now, before) = (mean(&self.points), mean(&self.previous));
        Point { x: now.x - before.x, y: now.y - before.y }
    }

    /// Gives the whole a new velocity, and keeps its tumbling.
    pub(super) fn redirect(&mut self, velocity: Point) {
        let old = self.velocity();
        for previous in &mut self.previous {
            previous.x -= velocity.x - old.x;
            previous.y -= velocity.y - old.y;
        }
    }

    fn shift(&mut self, x: i32) {
        self.points.iter_mut().chain(&mut self.previous).for_each(|point| point.x += x);
    }

    fn step(&mut self, tuning: &RagdollTuning, gravity: i32, [left_wall, right_wall]: [i32; 2]) {
        for ((point, previous), radius) in
            self.points.iter_mut().zip(&mut self.previous).zip(RADII_PX)
        {
            let mut moved = Point { x: point.x - previous.x, y: point.y - previous.y - gravity };
            if point.y <= px(radius) {
                moved.x = moved.x * (100 - tuning.floor_drag_percent) / 100;
            }
            *previous = *point;
            *point = Point { x: point.x + moved.x, y: point.y + moved.y };
        }
        for _ in 0..RELAXATIONS {
            self.relax(HEAD_LINK);
            self.relax(SPINE_LINK);
            self.relax(NEAR_UPPER_LINKS);
            self.relax(MIDDLE_LINKS);
            self.relax(LAST_LINKS);
            for (point, radius) in self.points.iter_mut().zip(RADII_PX) {
                point.y = point.y.clamp(px(radius), CEILING);
                let (least_x, most_x) = (left_wall + px(radius), right_wall - px(radius));
                // A wall is seldom met, and a branch keeps it out of the chain of sums that each wait for the last.
                if !(least_x..=most_x).contains(&point.x) {
                    std::hint::cold_path();
                    point.x = point.x.max(least_x).min(most_x);
                }
            }
        }
    }

    /// One Newton step toward each link's length, which needs no square root.
    #[inline(always)]
    fn relax<const COUNT: usize>(&mut self, links: [Link; COUNT]) {
        const ONE: i64 = 1 << 14;
        let mut steps = [(0, 0, 0); COUNT];
        for (step, Link { ends: [first, second], rest }) in steps.iter_mut().zip(links) {
            let (first, second) = (self.points[first], self.points[second]);
            let (x, y) = (second.x - first.x, second.y - first.y);
            let squared = squared_length(x, y);
            // Compilers test whether a division fits in 32 bits, and here that would be a toss-up that the
            // processor keeps guessing wrong. With both sides widened, it never fits.
            *step = (x, y, (((rest - squared) * ONE) << 8) / ((rest + squared) << 9));
        }
        for ((x, y, share), Link { ends: [first, second], .. }) in steps.into_iter().zip(links) {
            let [x, y] = [x, y].map(|span| (i64::from(span) * share / ONE) as i32);
            let (from, to) = (self.points[first], self.points[second]);
            self.points[first] = Point { x: from.x - x, y: from.y - y };
            self.points[second] = Point { x: to.x + x, y: to.y + y };
        }
    }

    fn trunk_is_down(&self) -> bool {
        [NECK, HIP].into_iter().any(|point| self.points[point].y <= px(RADII_PX[point] + 1))
    }
}

impl Body {
    /// The height of its middle, once it has been launched.
    pub fn middle_y(&self, rules: &Ruleset) -> i32 {
        let of_point = rules.tuning.flight.map(|flight| self.position.y + px(flight.middle_px));
        of_point.unwrap_or_else(|| mean(&self.ragdoll.points).y)
    }

    /// Becomes a ragdoll, or stays one, flying at `flight` and spun by where the hit landed.
    pub(super) fn become_ragdoll(
        &mut self,
        rules: &Ruleset,
        flight: Point,
        struck_y: i32,
        direction: i32,
    ) {
        if !self.is_ragdoll() {
            self.ragdoll.points = SHAPE_PX
                .map(|(x, y)| Point { x: px(x) * self.facing(), y: self.position.y + px(y) });
        }
        let middle = mean(&self.ragdoll.points);
        let (tuning, max_lever) = (&rules.tuning.ragdoll, px(rules.tuning.ragdoll.max_lever_px));
        let lever = (struck_y - self.middle_y(rules)).clamp(-max_lever, max_lever);
        let spin = |offset: i32| {
            (i64::from(offset) * i64::from(lever * direction) / i64::from(px(tuning.spin_lever_px)))
                as i32
        };
        self.velocity =
            Point { y: flight.y - px_per_s(lever / px(1) * tuning.rise_per_lever_px), ..flight };
        self.ragdoll.previous = self.ragdoll.points.map(|point| Point {
            x: point.x - self.velocity.x - spin(point.y - middle.y),
            y: point.y - self.velocity.y + spin(point.x - middle.x),
        });
    }

    pub(super) fn slow_tumble_to(&mut self, velocity_x: i32) {
        self.velocity.x = velocity_x;
        self.ragdoll.redirect(self.velocity);
    }

    /// Moves the body to where its points have gone, as far as the walls allow.
    fn follow_ragdoll(&mut self, limit_x: i32) {
        let x = (self.position.x + mean(&self.ragdoll.points).x).clamp(-limit_x, limit_x);
        self.ragdoll.shift(self.position.x - x);
        let clearances =
            self.ragdoll.points.iter().zip(RADII_PX).map(|(point, radius)| point.y - px(radius));
        let y = if self.state() == State::Down { 0 } else { clearances.min().unwrap_or(0) };
        self.position = Point { x, y };
        self.velocity = self.ragdoll.velocity();
    }

    /// A body that has lain still for long enough is no longer simulated.
    pub(super) fn has_settled(&self, rules: &Ruleset) -> bool {
        self.state() == State::Down && self.state_ticks > rules.tuning.ragdoll.settle_ticks
    }

    fn step_limbs(&mut self, rules: &Ruleset, gravity_px_per_s2: i32, wall_x: i32) {
        let walls = [-wall_x - self.position.x, wall_x - self.position.x];
        self.ragdoll.step(&rules.tuning.ragdoll, px_per_s2(gravity_px_per_s2), walls);
    }

    /// Moves the limbs by one tick, and the body with them.
    pub(super) fn tumble(&mut self, rules: &Ruleset, settings: &MatchSettings) -> Touching {
        let heading = self.velocity.x.signum();
        self.step_limbs(rules, self.fighter(rules).gravity_px_per_s2, settings.wall_x);
        self.follow_ragdoll(settings.limit_x);
        let near_wall = settings.wall_x - px(rules.tuning.ragdoll.wall_contact_px);
        let is_at_wall = |point: &Point| (self.position.x + point.x) * heading >= near_wall;
        Touching {
            wall: self.ragdoll.points.iter().any(is_at_wall),
            floor: self.position.y == 0,
            floor_with_trunk: self.ragdoll.trunk_is_down(),
        }
    }

    /// Moves the limbs by one tick, after a body that has just moved by itself. On the floor they fall freely.
    fn trail_limbs(&mut self, rules: &Ruleset, wall_x: i32) {
        let (middle, is_flying) = (mean(&self.ragdoll.points), self.state() == State::Launched);
        let strayed = middle.x - middle.x.clamp(-px(SLACK_PX), px(SLACK_PX));
        let [launched_px, flat_px] = TRAILING_HEIGHTS_PX;
        let wanted_y = self.position.y + px((launched_px - self.state_ticks).max(flat_px));
        let lag = wanted_y - middle.y - self.velocity.y;
        self.ragdoll.shift(-self.velocity.x);
        self.ragdoll.redirect(Point {
            x: self.velocity.x - (strayed / 4).clamp(-PULL.x, PULL.x),
            y: if is_flying {
                self.velocity.y + (lag / 4).clamp(-PULL.y, PULL.y)
            } else {
                self.ragdoll.velocity().y
            },
        });
        let gravity = if is_flying { 0 } else { self.fighter(rules).gravity_px_per_s2 };
        self.step_limbs(rules, gravity, wall_x);
    }
}

impl Fight {
    /// A body that was launched in this tick has not moved yet, and keeps its pose through the hit-stop.
    pub(super) fn trail_ragdolls(&mut self, rules: &Ruleset) {
        let wall_x = self.settings.wall_x;
        for body in self.bodies_mut() {
            let is_fresh = body.state() == State::Launched && body.state_ticks == 0;
            if body.is_ragdoll() && !is_fresh && !body.has_settled(rules) {
                body.trail_limbs(rules, wall_x);
            }
        }
    }
}
