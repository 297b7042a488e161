//! Who may attack, and who goes round behind.

use super::{DARTERS_RING_PX, EnemyAi, Intent, Ring, RingPosition};
use crate::{
    fight::{Fight, State},
    roster::Tactic,
    units::px,
};

const TURN_GAP_TICKS: i32 = 36;
/// A turn that has not led to an attack by now goes to somebody else.
const TURN_TICKS: u16 = 260;
const RETREAT_TICKS: u16 = 70;
const FLANK_TICKS: u16 = 300;
const ROOM_BEHIND_PX: i32 = 170;

impl Fight {
    pub(super) fn update_intent(&mut self, slot: usize, standing: Option<RingPosition>) {
        let (body, ai) = (&mut self.bodies[self.players() + slot], &mut self.roof.enemy_ai[slot]);
        ai.intent_ticks = ai.intent_ticks.saturating_add(1);
        let (is_attacking, ticks) = (body.state() == State::Attacking, ai.intent_ticks);
        let Some(own) = standing.filter(|_| !body.is_stunned()) else {
            body.countering = 0;
            return ai.intend(Intent::Wait);
        };
        let is_round = |side| own.side == side && !body.is_airborne() || ticks > FLANK_TICKS;
        let next = match ai.intent() {
            Intent::Close if is_attacking => Intent::Strike,
            Intent::Close if ticks > TURN_TICKS => Intent::Wait,
            Intent::Strike if !is_attacking && own.enemy.tactic == Tactic::Dart => Intent::Retreat,
            Intent::Strike if !is_attacking => Intent::Wait,
            Intent::Retreat if ticks > RETREAT_TICKS => Intent::Wait,
            Intent::FlankLeft if is_round(-1) => Intent::Wait,
            Intent::FlankRight if is_round(1) => Intent::Wait,
            unchanged => unchanged,
        };
        let has_struck = is_attacking && !body.is_winding_up();
        if has_struck || !is_attacking && ticks > TURN_TICKS {
            body.countering = 0;
        }
        if next != ai.intent() {
            ai.intend(next);
        }
    }

    /// The turn goes to a counter first, and then to whoever has waited longest and nearest.
    pub(super) fn hand_out_turn(&mut self, ring: &Ring, among_throwers: bool) {
        let (wave, enemy_ai) = (self.roof.wave(), &self.roof.enemy_ai);
        let rivals = || ring.iter().flatten().filter(|own| own.throws() == among_throwers);
        let is_ready = |own: &&RingPosition| {
            let body = &self.crowd()[own.slot];
            enemy_ai[own.slot].intent() == Intent::Wait
                && body.has_control()
                && !body.is_airborne()
                && (body.attack_wait_ticks() == 0 && body.projectile.direction() == 0
                    || body.is_countering())
                && self.roof.has_in_view(body.position.x, 0)
        };
        let claim = |own: &&RingPosition| {
            let waited = i32::from(enemy_ai[own.slot].intent_ticks.min(600));
            (self.crowd()[own.slot].is_countering(), waited - own.distance_px)
        };
        let Some(next) = rivals().filter(is_ready).max_by_key(claim) else { return };
        let (allowed, is_counter) =
            (if among_throwers { 1 } else { wave.attackers_at_once() }, claim(&next).0);
        if rivals().filter(|own| enemy_ai[own.slot].has_turn()).count() >= allowed {
            let slow_attacker = rivals().find(|own| enemy_ai[own.slot].intent() == Intent::Close);
            let Some(slow_attacker) = slow_attacker.filter(|_| is_counter) else { return };
            self.roof.enemy_ai[slow_attacker.slot].intend(Intent::Wait);
        } else if self.roof.turn_gap_ticks > 0 && !is_counter {
            return;
        }
        self.roof.enemy_ai[next.slot].intend(Intent::Close);
        self.roof.turn_gap_ticks = (TURN_GAP_TICKS * wave.delay_percent() / 100) as u8;
    }

    /// One at a time, from the fuller side.
    pub(super) fn send_round_behind(&mut self, ring: &Ring) {
        let is_flanking =
            |ai: &EnemyAi| matches!(ai.intent(), Intent::FlankLeft | Intent::FlankRight);
        if !self.roof.wave().flanks() || self.roof.enemy_ai.iter().any(is_flanking) {
            return;
        }
        let should_go = |own: &&RingPosition| {
            let behind = self.bodies[own.hero].position.x - own.side * px(ROOM_BEHIND_PX);
            matches!(own.enemy.tactic, Tactic::Brawl | Tactic::Dart)
                && own.distance_px < DARTERS_RING_PX
                && self.roof.enemy_ai[own.slot].intent() == Intent::Wait
                && self.crowd()[own.slot].state() == State::Free
                && behind.abs() < self.settings.limit_x()
                && own.queue(ring, own.side).count() >= own.queue(ring, -own.side).count() + 2
        };
        if let Some(own) = ring.iter().flatten().filter(should_go).min_by_key(|own| own.distance_px)
        {
            self.roof.enemy_ai[own.slot].intend(if own.side > 0 {
                Intent::FlankLeft
            } else {
                Intent::FlankRight
            });
        }
    }
}
