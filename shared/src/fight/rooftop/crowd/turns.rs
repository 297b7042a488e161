//! Who may attack, and who goes round behind.

use super::{EnemyAi, Intent, Ring, RingPosition};
use crate::{
    fight::{Fight, State},
    ruleset::{Ruleset, Tactic},
    units::px,
};

impl Fight {
    pub(super) fn update_intent(
        &mut self,
        rules: &Ruleset,
        slot: usize,
        position: Option<RingPosition>,
    ) {
        let tuning = &rules.rooftop.turns;
        let (body, ai) = (&mut self.bodies[self.players() + slot], &mut self.roof.enemy_ai[slot]);
        ai.intent_ticks = ai.intent_ticks.saturating_add(1);
        let (is_attacking, ticks) = (body.state() == State::Attacking, i32::from(ai.intent_ticks));
        let Some(own) = position.filter(|_| !body.is_stunned()) else {
            body.countering = 0;
            return ai.intend(Intent::Wait);
        };
        let has_flanked =
            |side| own.side == side && !body.is_airborne() || ticks > tuning.flank_ticks;
        let next = match ai.intent() {
            Intent::Close if is_attacking => Intent::Strike,
            Intent::Close if ticks > tuning.patience_ticks => Intent::Wait,
            Intent::Strike if !is_attacking && own.enemy.tactic == Tactic::Dart => Intent::Retreat,
            Intent::Strike if !is_attacking => Intent::Wait,
            Intent::Retreat if ticks > tuning.retreat_ticks => Intent::Wait,
            Intent::FlankLeft if has_flanked(-1) => Intent::Wait,
            Intent::FlankRight if has_flanked(1) => Intent::Wait,
            unchanged => unchanged,
        };
        let has_struck = is_attacking && !body.is_winding_up(rules);
        if has_struck || !is_attacking && ticks > tuning.patience_ticks {
            body.countering = 0;
        }
        if next != ai.intent() {
            ai.intend(next);
        }
    }

    /// The turn goes to a counter first, and then to whoever has waited longest and nearest.
    pub(super) fn hand_out_turn(&mut self, rules: &Ruleset, ring: &Ring, among_harassers: bool) {
        let (wave, enemy_ai, tuning) =
            (self.roof.wave(), &self.roof.enemy_ai, &rules.rooftop.turns);
        let rivals = || ring.iter().flatten().filter(|own| own.harasses() == among_harassers);
        let is_ready = |own: &&RingPosition| {
            let body = &self.crowd()[own.slot];
            enemy_ai[own.slot].intent() == Intent::Wait
                && body.has_control()
                && !body.is_airborne()
                && (body.attack_wait_ticks() == 0 && body.projectiles().next().is_none()
                    || body.is_countering())
                && self.roof.has_in_view(body.position.x, 0)
        };
        let claim = |own: &&RingPosition| {
            let waited = i32::from(enemy_ai[own.slot].intent_ticks).min(tuning.longest_claim_ticks);
            (self.crowd()[own.slot].is_countering(), waited - own.distance_px)
        };
        let Some(next) = rivals().filter(is_ready).max_by_key(claim) else { return };
        let (allowed, is_counter) =
            (if among_harassers { 1 } else { wave.attackers_at_once(rules) }, claim(&next).0);
        if rivals().filter(|own| enemy_ai[own.slot].has_turn()).count() >= allowed {
            let slow_attacker = rivals().find(|own| enemy_ai[own.slot].intent() == Intent::Close);
            let Some(slow_attacker) = slow_attacker.filter(|_| is_counter) else { return };
            self.roof.enemy_ai[slow_attacker.slot].intend(Intent::Wait);
        } else if self.roof.turn_gap_ticks > 0 && !is_counter {
            return;
        }
        self.roof.enemy_ai[next.slot].intend(Intent::Close);
        self.roof.turn_gap_ticks = (tuning.gap_ticks * wave.delay_percent(rules) / 100) as u8;
    }

    /// Enemies go round one at a time, from the side that has more.
    pub(super) fn send_round_behind(&mut self, rules: &Ruleset, ring: &Ring) {
        let is_flanking =
            |ai: &EnemyAi| matches!(ai.intent(), Intent::FlankLeft | Intent::FlankRight);
        if !self.roof.wave().flanks(rules) || self.roof.enemy_ai.iter().any(is_flanking) {
            return;
        }
        let tuning = &rules.rooftop.turns;
        let should_go = |own: &&RingPosition| {
            let behind = self.bodies[own.hero].position.x - own.side * px(tuning.flank_room_px);
            matches!(own.enemy.tactic, Tactic::Brawl | Tactic::Dart)
                && own.distance_px < rules.rooftop.ring.darters_distance_px
                && self.roof.enemy_ai[own.slot].intent() == Intent::Wait
                && self.crowd()[own.slot].state() == State::Free
                && behind.abs() < self.settings.limit_x
                && own.queue(ring, own.side).count()
                    >= own.queue(ring, -own.side).count() + tuning.flank_lead as usize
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
