//! A launched body knocks over the enemies that it flies into.

use super::{Event, EventKind, Fight, State, Tier};
use crate::{
    ruleset::{Guard, Ruleset},
    units::{Point, px, px_per_s},
};

impl Fight {
    pub(super) fn topple_bystanders(&mut self, rules: &Ruleset) {
        for flier in self.body_indices() {
            for body_index in self.players()..self.body_indices().end {
                if self.flies_into(rules, flier, body_index) {
                    self.topple(rules, flier, body_index);
                }
            }
        }
    }

    fn flies_into(&self, rules: &Ruleset, flier: usize, body_index: usize) -> bool {
        let (flying, other) = (&self.bodies[flier], &self.bodies[body_index]);
        flying.state() == State::Launched
            && flying.velocity.x.abs() >= px_per_s(rules.rooftop.toppling.from_px_per_s)
            && flying.pushed_by() != Some(body_index)
            && other.is_touchable(rules)
            && !other.is_ragdoll()
            && !other.is_armoured_against(rules, Tier::Solid, Guard::Either)
            && flying
                .hurtboxes(rules)
                .any(|own| other.hurtboxes(rules).any(|other| own.contact(other).is_some()))
    }

    fn topple(&mut self, rules: &Ruleset, flier: usize, body_index: usize) {
        let tuning = &rules.rooftop.toppling;
        let [flying, victim] =
            self.bodies.get_disjoint_mut([flier, body_index]).expect("a ragdoll is never toppled");
        let (speed, direction) = (flying.velocity.x, flying.velocity.x.signum());
        flying.slow_tumble_to(speed * tuning.speed_kept_percent / 100);

        let passed_on = (speed.abs() * tuning.speed_passed_on_percent / 100)
            .min(px_per_s(tuning.fastest_px_per_s));
        let x = direction * passed_on * victim.fighter(rules).weight_percent / 100;
        let point = Point { y: victim.position.y + px(tuning.struck_at_px), ..victim.position };
        victim.face(-direction);
        victim.become_ragdoll(
            rules,
            Point { x, y: px_per_s(tuning.rise_px_per_s) },
            point.y,
            direction,
        );
        victim.push(0, flying.pushed_by());
        victim.enter(State::Launched);
        // Only a hit may take the last of a body's health.
        (victim.hp, victim.unhurt_ticks) = ((victim.hp - tuning.damage).max(1), 0);
        self.events.push(
            Event::new(EventKind::Topple, self.tick, body_index, victim)
                .on(body_index, point, direction),
        );
        let is_a_heros_doing = self.bodies[flier].pushed_by().is_some_and(|by| by < self.players());
        if is_a_heros_doing && self.result().is_none() {
            self.roof.score_topple(rules);
        }
    }
}
