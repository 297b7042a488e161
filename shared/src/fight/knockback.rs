//! What a hit does to its victim's footing, and the budget that ends every combo.

use bytemuck::{Pod, Zeroable};

use super::{Body, State, Tier, hits::Contact, impact::flight_px_per_s};
use crate::{
    roster::{HitEffect, Tactic},
    units::{Point, px_per_s},
};

/// Past any of these a victim is untouchable until it stands.
const MAX_LIFTS: u8 = 5;
const MAX_COMBO_HITS: u8 = 8;
const MAX_COMBO_DAMAGE: i32 = 70;
/// The share of its damage that each hit of a combo does.
const DAMAGE_PERCENTS: [i32; MAX_COMBO_HITS as usize] = [100, 100, 100, 75, 60, 50, 40, 30];
const REPEAT_PERCENT: i32 = 60;

const LIFT_PX_PER_S: i32 = 360;
/// A lifted body keeps this share of its speed, so that it stays within reach of a juggle.
const LIFT_DRIFT_PERCENT: i32 = 40;
const MAX_RISE_PX_PER_S: i32 = 640;
const CHARGED_STUN_TICKS: i32 = 112;
const CHARGED_STUN_SLIDE_PX_PER_S: i32 = 420;
const LAUNCH_STUN_TICKS: i32 = 120;
const LAUNCH_PX_PER_S: Point = Point { x: 70, y: 700 };
const TRIP_PX_PER_S: Point = Point { x: 150, y: 230 };
const SPIKE_PX_PER_S: Point = Point { x: 170, y: -820 };

/// What a body has been through since it last had control: one unbroken combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ComboTaken {
    pub hits: u8,
    /// Unlike the rest, this is counted until the body stands.
    pub lifts: u8,
    pub damage: i16,
    repeats: [u8; 4],
}

impl ComboTaken {
    pub(super) fn end(&mut self, standing: bool) {
        *self = Self { lifts: if standing { 0 } else { self.lifts }, ..Self::zeroed() };
    }

    pub(super) fn is_spent(&self) -> bool {
        self.lifts >= MAX_LIFTS
            || self.hits >= MAX_COMBO_HITS
            || i32::from(self.damage) >= MAX_COMBO_DAMAGE
    }

    /// Counts a hit, and returns the damage that it does this far into the combo.
    pub(super) fn take_hit(&mut self, damage: i32) -> i32 {
        let scaled = (damage * DAMAGE_PERCENTS[usize::from(self.hits)] / 100).max(1);
        let allowed = scaled.min(MAX_COMBO_DAMAGE - i32::from(self.damage));
        self.hits += 1;
        self.damage += allowed as i16;
        allowed
    }

    /// Counts a use of `effect`, and returns what is left of its `strength` after the earlier ones.
    pub(super) fn weakened(&mut self, effect: HitEffect, strength: i32) -> i32 {
        let repeats = &mut self.repeats[effect as usize];
        *repeats = repeats.saturating_add(1);
        (1..*repeats).fold(strength, |left, _| left * REPEAT_PERCENT / 100)
    }
}

impl Body {
    /// Whether it takes a hit of this tier without flinching.
    pub(super) fn is_armoured_against(&self, tier: Tier) -> bool {
        let is_armoured = self.fighter().enemy().is_some_and(|enemy| enemy.tactic == Tactic::Bully);
        let is_slamming = || {
            self.current_move().is_some_and(|attack| self.state_ticks < attack.active_ticks().end)
        };
        match tier {
            _ if self.is_ragdoll() => false,
            Tier::Light => is_armoured || self.is_countering(),
            Tier::Solid => is_armoured && is_slamming() || self.is_countering(),
            Tier::Crushing | Tier::Lethal => false,
        }
    }

    pub(super) fn knock_back(&mut self, contact: &Contact, launch_px_per_s: i32, tier: Tier) {
        let speed = flight_px_per_s(launch_px_per_s);
        let thrown =
            Point { x: speed * 85 / 100, y: (speed / 2).clamp(LIFT_PX_PER_S, MAX_RISE_PX_PER_S) };
        let lifted = Point { x: speed * LIFT_DRIFT_PERCENT / 100, y: LIFT_PX_PER_S };
        let (airborne, from_the_air) =
            (self.is_airborne(), contact.active_move.move_id().is_aerial());
        self.stun_ticks = contact.attack.stun_ticks;

        let (state, flight) = match contact.effect() {
            _ if tier == Tier::Lethal => (State::Launched, thrown),
            Some(HitEffect::Stun) if !airborne => {
                self.stun_for(HitEffect::Stun, CHARGED_STUN_TICKS);
                (State::Stunned, Point { x: CHARGED_STUN_SLIDE_PX_PER_S, y: 0 })
            }
            Some(HitEffect::Launch) => {
                let stun_ticks = self.stun_for(HitEffect::Launch, LAUNCH_STUN_TICKS);
                let rise = LIFT_PX_PER_S
                    + (LAUNCH_PX_PER_S.y - LIFT_PX_PER_S) * stun_ticks / LAUNCH_STUN_TICKS;
                (State::Launched, Point { y: rise, ..LAUNCH_PX_PER_S })
            }
            Some(HitEffect::Knockdown) if airborne && from_the_air => {
                (State::Launched, SPIKE_PX_PER_S)
            }
            Some(HitEffect::Knockdown) if airborne || from_the_air => (State::Launched, lifted),
            Some(HitEffect::Knockdown) => (State::Launched, TRIP_PX_PER_S),
            _ if tier == Tier::Crushing => (State::Launched, thrown),
            _ if self.is_ragdoll() => (State::Launched, lifted),
            _ if airborne || from_the_air => (State::Stunned, lifted),
            _ => (State::Stunned, Point { x: speed, y: 0 }),
        };

        let flight = Point { x: px_per_s(flight.x) * contact.direction, y: px_per_s(flight.y) };
        self.combo_taken.lifts += u8::from(flight.y != 0);
        self.input.forget();
        if !self.is_ragdoll() {
            self.face(-contact.direction);
        }
        if state == State::Launched {
            self.become_ragdoll(flight, contact.point.y, contact.direction);
            self.push(0, Some(contact.attacker));
        } else {
            self.velocity = Point { x: 0, y: flight.y };
            self.push(flight.x, Some(contact.attacker));
        }
        self.enter(state);
    }

    /// Stuns for what is left of `ticks` after repeats, unless it is already stunned for longer.
    pub(super) fn stun_for(&mut self, effect: HitEffect, ticks: i32) -> i32 {
        let left = self.combo_taken.weakened(effect, ticks);
        self.stun_ticks = self.stun_ticks.max(left);
        left
    }
}
