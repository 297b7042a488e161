//! A launched body knocks over the enemies that it flies into.

use super::{Event, EventKind, Fight, State, Tier};
use crate::units::{Point, px, px_per_s};

const TOPPLES_FROM: i32 = px_per_s(260);
/// It never takes the last of a body's health, which only a hit may.
const DAMAGE: i32 = 4;
const SPEED_PASSED_ON_PERCENT: i32 = 50;
const SPEED_KEPT_PERCENT: i32 = 70;
const FASTEST_TOPPLE: i32 = px_per_s(520);
const TOPPLE_RISE: i32 = px_per_s(280);
const STRUCK_AT: i32 = px(80);

impl Fight {
    pub(super) fn topple_bystanders(&mut self) {
        for flier in self.body_indices() {
            for body_index in self.players()..self.body_indices().end {
                if self.flies_into(flier, body_index) {
                    self.topple(flier, body_index);
                }
            }
        }
    }

    fn flies_into(&self, flier: usize, body_index: usize) -> bool {
        let (flying, other) = (&self.bodies[flier], &self.bodies[body_index]);
        flying.state() == State::Launched
            && flying.velocity.x.abs() >= TOPPLES_FROM
            && flying.pushed_by() != Some(body_index)
            && other.is_touchable()
            && !other.is_ragdoll()
            && !other.is_armoured_against(Tier::Solid)
            && flying
                .hurtboxes()
                .any(|own| other.hurtboxes().any(|other| own.contact(other).is_some()))
    }

    fn topple(&mut self, flier: usize, body_index: usize) {
        let [flying, victim] =
            self.bodies.get_disjoint_mut([flier, body_index]).expect("two places");
        let (speed, direction) = (flying.velocity.x, flying.velocity.x.signum());
        flying.slow_tumble_to(speed * SPEED_KEPT_PERCENT / 100);

        let passed_on = (speed.abs() * SPEED_PASSED_ON_PERCENT / 100).min(FASTEST_TOPPLE);
        let x = direction * passed_on * victim.fighter().data().weight_percent / 100;
        let point = Point { y: victim.position.y + STRUCK_AT, ..victim.position };
        victim.face(-direction);
        victim.become_ragdoll(Point { x, y: TOPPLE_RISE }, point.y, direction);
        victim.push(0, flying.pushed_by());
        victim.enter(State::Launched);
        (victim.hp, victim.unhurt_ticks) = ((victim.hp - DAMAGE).max(1), 0);
        self.events.push(
            Event::new(EventKind::Topple, self.tick, body_index, victim)
                .on(body_index, point, direction),
        );
        let is_a_heros_doing = self.bodies[flier].pushed_by().is_some_and(|by| by < self.players());
        if is_a_heros_doing && self.result().is_none() {
            self.roof.score_topple();
        }
    }
}
