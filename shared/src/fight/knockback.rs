//! What a hit does to its victim's footing.

use super::{Body, State, Tier, contacts::Contact, impact::Impact};
use crate::{
    ruleset::{Guard, HitEffect, Ruleset},
    units::{Point, px_per_s},
};

/// The flight in px/s of a body that a hit's own force throws to the right.
pub(super) fn thrown(rules: &Ruleset, speed: i32) -> Point {
    let tuning = &rules.tuning.knockback;
    let rise = (speed * tuning.thrown_rise_percent / 100).max(tuning.lift_px_per_s);
    Point {
        x: speed * tuning.thrown_forward_percent / 100,
        y: rise.min(tuning.thrown_max_rise_px_per_s),
    }
}

impl Body {
    /// Whether it takes a hit of this tier without flinching.
    pub(super) fn is_armoured_against(&self, rules: &Ruleset, tier: Tier, height: Guard) -> bool {
        let of_counter =
            if self.is_countering() { rules.rooftop.turns.counter_armour_tier } else { 0 };
        let always = self.fighter(rules).armour_tier.max(of_counter);
        let worn = self.track(rules, |attack| &attack.armour);
        let worn = worn.filter(|armour| armour.covers_lows || height != Guard::Crouching);
        let armour = worn.map(|armour| armour.tier).fold(always, i32::max);
        !self.is_ragdoll() && tier as i32 <= armour
    }

    pub(super) fn knock_back(&mut self, rules: &Ruleset, contact: &Contact, impact: Impact) {
        self.stun_ticks = contact.on_hit(rules).stun_ticks;
        let speed = rules.tuning.impact.flight_px_per_s(impact.px_per_s);
        let (state, flight) = self.reaction(rules, contact, speed, impact.tier);

        self.combo_taken.lifts += u8::from(flight.y != 0);
        self.must_land = 0;
        self.input.forget();
        if !self.is_ragdoll() {
            self.face(-contact.direction);
        }
        if state == State::Launched {
            self.launch(rules, flight, contact.point.y, contact.direction);
            self.push(0, Some(contact.attacker));
        } else {
            self.velocity = Point { x: 0, y: px_per_s(flight.y) };
            self.push(px_per_s(flight.x) * contact.direction, Some(contact.attacker));
            self.enter(state);
        }
    }

    /// `flight` is in px/s, as if it were sent to the right.
    pub(super) fn launch(&mut self, rules: &Ruleset, flight: Point, struck_y: i32, direction: i32) {
        let flight = Point { x: px_per_s(flight.x) * direction, y: px_per_s(flight.y) };
        let least_ticks = rules.tuning.juggles.map_or(0, |juggles| juggles.least_launch_stun_ticks);
        self.stun_ticks = self.stun_ticks.max(least_ticks);
        self.become_ragdoll(rules, flight, struck_y, direction);
        self.enter(State::Launched);
    }

    /// The state that a hit leaves it in, and its velocity in px/s as if it were sent to the right.
    /// An effect's longer stun is applied here too.
    fn reaction(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        speed: i32,
        tier: Tier,
    ) -> (State, Point) {
        let tuning = &rules.tuning.knockback;
        let lift = tuning.lift_px_per_s;
        let lifted = Point { x: speed * tuning.lift_drift_percent / 100, y: lift };
        let thrown = thrown(rules, speed);
        let spiked = Point { x: tuning.spike_forward_px_per_s, y: -tuning.spike_fall_px_per_s };
        let tripped = Point { x: tuning.trip_forward_px_per_s, y: tuning.trip_rise_px_per_s };
        let (airborne, from_the_air) = (self.is_airborne(), contact.attack.is_aerial());

        match contact.on_hit(rules).effect {
            _ if tier == Tier::Lethal => (State::Launched, thrown),
            Some(HitEffect::Stun) if !airborne => {
                self.stun_for(rules, HitEffect::Stun, tuning.stun_effect_ticks);
                (State::Stunned, Point { x: tuning.stun_effect_slide_px_per_s, y: 0 })
            }
            // A repeated launch rises less, in step with its shorter stun.
            Some(HitEffect::Launch) => {
                let stun_ticks = self.stun_for(rules, HitEffect::Launch, tuning.launch_stun_ticks);
                let extra =
                    (tuning.launch_rise_px_per_s - lift) * stun_ticks / tuning.launch_stun_ticks;
                (State::Launched, Point { x: tuning.launch_forward_px_per_s, y: lift + extra })
            }
            Some(HitEffect::Knockdown) if airborne && from_the_air => (State::Launched, spiked),
            Some(HitEffect::Knockdown) if airborne || from_the_air => (State::Launched, lifted),
            Some(HitEffect::Knockdown) => (State::Launched, tripped),
            _ if let Some(path) = contact.on_hit(rules).trajectory => {
                let x = path.forward_px_per_s * self.fighter(rules).weight_percent / 100;
                (State::Launched, Point { x, y: path.rise_px_per_s })
            }
            _ if tier == Tier::Crushing => (State::Launched, thrown),
            _ if self.is_ragdoll() => (State::Launched, lifted),
            _ if airborne || from_the_air => (State::Stunned, lifted),
            _ => (State::Stunned, Point { x: speed, y: 0 }),
        }
    }

    /// After its guard is broken, it stays within reach and helpless, however hard the blow was.
    pub(super) fn stand_open(&mut self, rules: &Ruleset, attacker: usize) {
        if self.hp > 0 && self.is_stunned() {
            self.enter(State::Stunned);
            self.push(0, Some(attacker));
            self.velocity = Point::default();
            self.stun_ticks = self.stun_ticks.max(rules.tuning.guard.break_stun_ticks);
        }
    }

    /// A strike from the air carries its attacker along with the victim, so that the next is in reach.
    pub(super) fn follow_juggle(&mut self, rules: &Ruleset, contact: &Contact, victim: &Self) {
        let is_lift = contact.projectile.is_none() && contact.on_hit(rules).effect.is_none();
        if is_lift && self.state() == State::Attacking && self.is_airborne() {
            let rise = px_per_s(rules.tuning.knockback.lift_px_per_s);
            let most = px_per_s(self.fighter(rules).walk_px_per_s);
            self.velocity =
                Point { x: (victim.velocity.x + victim.slide).clamp(-most, most), y: rise };
        }
    }

    /// Stuns for what is left of `ticks` after repeats, unless it is already stunned for longer.
    pub(super) fn stun_for(&mut self, rules: &Ruleset, effect: HitEffect, ticks: i32) -> i32 {
        let left = self.combo_taken.weakened(rules, effect, ticks);
        self.stun_ticks = self.stun_ticks.max(left);
        left
    }
}
