//! Applies a tick's hits. All are found before any is applied, so that two can trade.

use super::{
    Event, EventKind, Fight, MAX_BODIES, Phase, State, Tier, contacts::Contact,
    impact::launch_px_per_s,
};
use crate::{
    ruleset::{BlockStun, Class, HitEffect, OnHit, Reset, Ruleset, Threat, TurnKeeping},
    units::px_per_s,
};

impl Fight {
    pub(super) fn resolve_hits(&mut self, rules: &Ruleset) {
        let is_live = self.round.phase() == Phase::Live;
        if !is_live || !self.bodies().iter().any(|body| body.is_dangerous(rules)) {
            return;
        }
        let mut contacts = [None; MAX_BODIES];
        for victim in self.body_indices() {
            contacts[victim] =
                self.body_indices().find_map(|source| self.contact(rules, source, victim));
        }
        for (victim, contact) in self.body_indices().zip(&contacts) {
            if let Some(contact) = contact {
                self.apply_contact(rules, contact, victim);
            }
        }
    }

    fn apply_contact(&mut self, rules: &Ruleset, contact: &Contact, victim: usize) {
        let is_first_victim = match contact.thrower {
            Some(thrower) => self.bodies[thrower].projectile.touch(rules, victim),
            None => {
                let touched = &mut self.bodies[contact.attacker].touched;
                std::mem::replace(touched, *touched | 1 << victim) == 0
            }
        };
        let mut event = Event::of_contact(self.tick, contact, victim);
        let guarded = contact.is_met_by_guard_of(&self.bodies[victim]);
        let crushes_guard = contact.active_move.is_fully_charged()
            && !self.is_stale(rules, contact.attacker, contact.attack);
        let guard_broke = if contact.riposte.is_some() {
            event.blocked(0);
            false
        } else if guarded && !crushes_guard {
            self.apply_block(rules, contact, victim, &mut event)
        } else {
            self.apply_hit(rules, contact, victim, is_first_victim, &mut event);
            guarded
        };
        self.bodies[victim].unhurt_ticks = 0;
        self.events.push(event);
        if self.settings.is_rooftop() {
            self.note_contact(rules, &event, is_first_victim);
        } else {
            self.hit_stop_ticks = self.hit_stop_ticks.max(event.tier().hit_stop_ticks(rules));
        }
        if guard_broke {
            self.record(EventKind::GuardBreak, victim);
        }
        if let Some(riposte) = contact.riposte {
            self.start_move(rules, victim, &rules[riposte]);
        }
    }

    /// Says whether the hit wore the guard through.
    fn apply_block(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        victim: usize,
        event: &mut Event,
    ) -> bool {
        let (blocker, tuning) = (&mut self.bodies[victim], &rules.tuning.guard);
        let (damage, on_block) = (contact.on_hit(rules).damage, contact.on_block(rules));
        let chip = (damage / tuning.chip_divisor).max(1).min(blocker.hp - 1);
        blocker.hp -= chip;
        blocker.push(px_per_s(on_block.push_px_per_s) * contact.direction, Some(contact.attacker));
        match rules.policies.block_stun {
            BlockStun::StopsEverything => blocker.stun_ticks = on_block.stun_ticks,
            // A lock runs through hit-stop and this one should not, so the hit-stop is added on.
            BlockStun::StopsAttacks => {
                let lock_ticks = Tier::Light.hit_stop_ticks(rules) + on_block.stun_ticks + 1;
                blocker.lock_ticks = blocker.lock_ticks.max(lock_ticks);
            }
        }
        event.blocked(chip);

        let broken = blocker.guard.absorb(rules, damage);
        if broken {
            blocker.enter(State::Stunned);
            blocker.stun_for(rules, HitEffect::Stun, tuning.break_stun_ticks);
            blocker.input.forget();
        }
        broken
    }

    fn apply_hit(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        victim: usize,
        is_first_victim: bool,
        event: &mut Event,
    ) {
        let (tuning, on_hit) = (&rules.tuning, self.after_staleness(rules, contact));
        let lowest_hp = i32::from(self.settings.is_training());
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, victim]).expect("nobody hits itself");

        let combo = if is_first_victim {
            attacker.chain.extend(rules, on_hit.counts_as)
        } else {
            attacker.chain.add_victim();
            None
        };
        let with_bonus = on_hit.damage + combo.map_or(0, |combo| rules.named_combos[combo].bonus);
        let divisor =
            if contact.active_move.is_boosted() { tuning.overclock.damage_divisor } else { 1 };
        let scaled = victim.combo_taken.take_hit(rules, with_bonus / divisor);
        let is_finisher = contact.attack.finisher.is_some() && !contact.is_returned_shot();
        let damage = if is_finisher { victim.hp.min(contact.attack.on_hit.damage) } else { scaled };

        let speed = launch_px_per_s(rules, on_hit.knockback_px_per_s, victim);
        victim.hp = (victim.hp - damage).max(lowest_hp);
        let (speed, tier) = if victim.hp == 0 {
            (speed + tuning.impact.lethal_launch_px_per_s, Tier::Lethal)
        } else {
            (speed, tuning.impact.tier_of(speed))
        };

        if contact.earns_mana {
            attacker.gain_mana(on_hit.damage * tuning.mana.per_damage_given);
            victim.gain_mana(on_hit.damage * tuning.mana.per_damage_taken);
        }
        attacker.overclock_window_ticks = tuning.overclock.window_ticks as u8;
        event.landed(damage, speed, tier, combo);
        if contact.threat != Threat::Throws && victim.is_armoured_against(rules, tier) {
            return victim.combo_taken.end(true);
        }
        if rules.policies.turn_keeping == TurnKeeping::AfterPunchOrKick
            && matches!(on_hit.counts_as, Class::Punch | Class::Kick)
        {
            victim.lock_ticks = attacker.cooldown_ticks + tuning.combo.turn_kept_ticks;
        }
        victim.reset_counters(rules, Reset::BeingHit);
        victim.knock_back(rules, contact, speed, tier);
    }

    fn after_staleness(&self, rules: &Ruleset, contact: &Contact) -> OnHit {
        let mut on_hit = contact.on_hit(rules);
        if self.is_stale(rules, contact.attacker, contact.attack) {
            on_hit.damage /= rules.rooftop.style.stale_divisor;
            on_hit.knockback_px_per_s /= rules.rooftop.style.stale_divisor;
        }
        on_hit
    }
}
