//! The enemies' AI. They hold the same buttons as anyone, wait in a ring, and take turns.

mod steering;
mod turns;

use bytemuck::{Contiguous, Pod, Zeroable};

use super::MAX_ENEMIES;
use crate::{
    fight::{Body, Event, EventKind, Fight, Phase, unpack},
    input::Input,
    ruleset::{Enemy, Ruleset, Tactic},
    units::{px, px_per_s},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
enum Intent {
    Wait,
    /// It has a turn, and is getting into range.
    Close,
    /// It still has the turn, until its attack is over.
    Strike,
    Retreat,
    FlankLeft,
    FlankRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct EnemyAi {
    intent_ticks: u16,
    intent: u8,
    is_walking: u8,
    sway_px: i8,
    padding: [u8; 3],
}

impl EnemyAi {
    fn intent(&self) -> Intent {
        unpack(self.intent)
    }

    fn intend(&mut self, intent: Intent) {
        (self.intent, self.intent_ticks) = (intent as u8, 0);
    }

    fn has_turn(&self) -> bool {
        matches!(self.intent(), Intent::Close | Intent::Strike)
    }
}

/// How one enemy stands toward the hero nearest to it.
#[derive(Clone, Copy)]
struct RingPosition {
    /// Its index among the enemies.
    slot: usize,
    enemy: Enemy,
    hero: usize,
    /// The hero's side that it is on: 1 for the right.
    side: i32,
    distance_px: i32,
}

type Ring = [Option<RingPosition>; MAX_ENEMIES];

impl RingPosition {
    fn harasses(&self) -> bool {
        self.enemy.tactic == Tactic::Harass
    }

    /// Those who share its hero and one side of them.
    fn queue(self, ring: &Ring, side: i32) -> impl Iterator<Item = &RingPosition> {
        ring.iter()
            .flatten()
            .filter(move |other| other.hero == self.hero && other.side == side && !other.harasses())
    }

    /// How many are between it and its hero.
    fn row(self, ring: &Ring) -> i32 {
        let is_ahead =
            |other: &&Self| (other.distance_px, other.slot) < (self.distance_px, self.slot);
        self.queue(ring, self.side).filter(is_ahead).count() as i32
    }
}

impl Body {
    /// A counter follows its hero through the tell. It can be blocked, but not hopped over.
    fn home_in(&mut self, rules: &Ruleset, own: RingPosition) {
        self.face(-own.side);
        if own.distance_px > own.enemy.farthest_strike_px {
            self.push(-own.side * px_per_s(self.fighter(rules).walk_px_per_s), None);
        }
    }
}

impl Fight {
    pub(in crate::fight) fn steer_crowd(&mut self, rules: &Ruleset) {
        let ring: Ring = std::array::from_fn(|slot| self.ring_position(rules, slot));
        (0..MAX_ENEMIES).for_each(|slot| self.update_intent(rules, slot, ring[slot]));
        self.roof.turn_gap_ticks = self.roof.turn_gap_ticks.saturating_sub(1);
        self.hand_out_turn(rules, &ring, false);
        self.hand_out_turn(rules, &ring, true);
        self.send_round_behind(rules, &ring);
        for slot in 0..MAX_ENEMIES {
            let (input, pace_percent) =
                ring[slot].map_or((Input::NONE, 0), |own| self.choose_input(rules, own, &ring));
            let speed_percent = self.roof.wave().speed_percent(rules) * pace_percent / 100;
            let body = self.enemy_mut(slot);
            body.pace_px_per_s = (body.fighter(rules).walk_px_per_s * speed_percent / 100) as i16;
            body.input.replace_with(input);
            if let Some(own) =
                ring[slot].filter(|_| body.is_countering() && body.is_winding_up(rules))
            {
                body.home_in(rules, own);
            }
        }
    }

    /// Enemies guard only against what they have read, so a block earns a counter.
    pub(super) fn answer_block(&mut self, contact: &Event) {
        if self.crowd().iter().all(|enemy| !enemy.is_countering()) {
            self.bodies[contact.target()].countering = 1;
            self.roof.enemy_ai[contact.target() - self.players()].intent_ticks = 0;
            self.record(EventKind::Read, contact.target());
        }
    }

    fn enemy_mut(&mut self, slot: usize) -> &mut Body {
        &mut self.bodies[self.players() + slot]
    }

    fn ring_position(&self, rules: &Ruleset, slot: usize) -> Option<RingPosition> {
        let body = Some(&self.crowd()[slot])
            .filter(|body| body.hp > 0 && self.round.phase() == Phase::Live)?;
        let offsets = self.heroes().iter().enumerate().filter(|(_, hero)| hero.hp > 0);
        let offsets =
            offsets.map(|(body_index, hero)| (body_index, body.position.x - hero.position.x));
        let (hero, offset) = offsets.min_by_key(|(_, offset)| offset.abs())?;
        let side = if offset < 0 { -1 } else { 1 };
        Some(RingPosition {
            slot,
            enemy: body.fighter(rules).enemy?,
            hero,
            side,
            distance_px: offset.abs() / px(1),
        })
    }
}
