//! A launched body: eleven verlet points held together by eleven links.

use bytemuck::{Pod, Zeroable};

use super::{Body, CEILING, EventKind, Fight, MatchSettings, State};
use crate::{
    ruleset::{HitEffect, RagdollTuning, Ruleset},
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
    pub fn middle_y(&self) -> i32 {
        mean(&self.points).y
    }

    #[inline(always)]
    fn velocity(&self) -> Point {
        let (now, before) = (mean(&self.points), mean(&self.previous));
        Point { x: now.x - before.x, y: now.y - before.y }
    }

    /// Gives the whole a new velocity, and keeps its tumbling.
    fn redirect(&mut self, velocity: Point) {
        let old = self.velocity();
        for previous in &mut self.previous {
            previous.x -= velocity.x - old.x;
            previous.y -= velocity.y - old.y;
        }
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
        let lever = (struck_y - middle.y).clamp(-max_lever, max_lever);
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
        let shift = x - self.position.x;
        for points in [&mut self.ragdoll.points, &mut self.ragdoll.previous] {
            points.iter_mut().for_each(|point| point.x -= shift);
        }
        let clearances =
            self.ragdoll.points.iter().zip(RADII_PX).map(|(point, radius)| point.y - px(radius));
        let y = if self.state() == State::Down { 0 } else { clearances.min().unwrap_or(0) };
        self.position = Point { x, y };
        self.velocity = self.ragdoll.velocity();
    }
}

impl Fight {
    #[inline(never)]
    pub(super) fn move_ragdoll(&mut self, rules: &Ruleset, body_index: usize) {
        let (tuning, MatchSettings { wall_x, limit_x, .. }) =
            (&rules.tuning.ragdoll, self.settings);
        let body = &mut self.bodies[body_index];
        if body.state() == State::Down && body.state_ticks > tuning.settle_ticks {
            return;
        }
        let before = body.velocity;
        let gravity = px_per_s2(body.fighter(rules).gravity_px_per_s2);
        body.ragdoll.step(tuning, gravity, [-wall_x - body.position.x, wall_x - body.position.x]);
        body.follow_ragdoll(limit_x);
        if body.state() != State::Launched {
            return;
        }

        // Bounces use the speed from before this tick: the points have already lost some of it.
        let heading = before.x.signum();
        let is_at_wall = |point: &Point| {
            (body.position.x + point.x) * heading >= wall_x - px(tuning.wall_contact_px)
        };
        let at_floor = body.position.y == 0;
        let (event, velocity) = if body.combo_taken.is_thrown == 0
            && before.x.abs() >= px_per_s(tuning.wall_bounce_from_px_per_s)
            && body.ragdoll.points.iter().any(is_at_wall)
        {
            let stun_ticks =
                body.stun_for(rules, HitEffect::WallBounce, tuning.wall_bounce_stun_ticks);
            let rise = px_per_s(tuning.wall_bounce_rise_px_per_s) * stun_ticks
                / tuning.wall_bounce_stun_ticks;
            (
                EventKind::WallBounce,
                Point {
                    x: -before.x * tuning.wall_bounce_percent / 100,
                    y: rise.max(before.y / 2),
                },
            )
        } else if at_floor && -before.y >= px_per_s(tuning.floor_bounce_from_px_per_s) {
            (
                EventKind::Crash,
                Point {
                    x: before.x * tuning.floor_bounce_forward_percent / 100,
                    y: -before.y * tuning.floor_bounce_percent / 100,
                },
            )
        } else if before.y <= 0
            && (body.ragdoll.trunk_is_down() || body.state_ticks > tuning.settle_ticks)
        {
            body.fall_down(rules);
            body.position.y = 0;
            (EventKind::Crash, body.velocity)
        } else {
            return;
        };
        body.ragdoll.redirect(velocity);
        body.velocity = velocity;
        self.record(event, body_index);
    }
}
