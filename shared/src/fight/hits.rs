//! Applies a tick's hits. All are found before any is applied, so that two can trade.

use super::{
    Cast, CounterHit, Event, EventKind, Fight, MAX_BODIES, Phase, State, Tier, contacts::Contact,
    impact::launch_px_per_s,
};
use crate::{
    ruleset::{BlockStun, BrokenGuard, Class, HitEffect, Reset, Ruleset, Threat, TurnKeeping},
    units::px_per_s,
};

impl Fight {
    pub(super) fn resolve_hits<C: Cast>(&mut self, rules: &Ruleset) {
        let bit = |index: usize| u16::from(self.bodies[index].is_dangerous(rules)) << index;
        let dangerous = C::indices(self).fold(0, |bits, index| bits | bit(index));
        if dangerous != 0 && self.round.phase() == Phase::Live {
            self.find_and_apply_hits::<C>(rules, dangerous);
        }
    }

    /// `dangerous` has a bit for each body that could hit something.
    #[inline(never)]
    fn find_and_apply_hits<C: Cast>(&mut self, rules: &Ruleset, dangerous: u16) {
        let mut contacts = [None; MAX_BODIES];
        for victim in C::indices(self) {
            let mut sources = C::indices(self).filter(|source| dangerous & 1 << source != 0);
            contacts[victim] = sources.find_map(|source| self.contact(rules, source, victim));
        }
        for (victim, contact) in C::indices(self).zip(&contacts) {
            match contact {
                Some(grab) if grab.threat == Threat::Throws => {
                    // A throw loses to a strike of the same tick. Two throws that meet escape each other,
                    // unless just one of them is inescapable.
                    match contacts[grab.attacker] {
                        None => self.grab(rules, grab, victim),
                        Some(other)
                            if other.threat == Threat::Throws && other.attacker == victim =>
                        {
                            match (grab.attack.is_inescapable, other.attack.is_inescapable) {
                                (true, false) => self.grab(rules, grab, victim),
                                (false, true) => {}
                                _ => self.escape_throw(rules, grab.attacker, victim),
                            }
                        }
                        Some(_) => {}
                    }
                }
                Some(contact) => self.apply_contact(rules, contact, victim),
                None => {}
            }
        }
    }

    pub(super) fn apply_contact(&mut self, rules: &Ruleset, contact: &Contact, victim: usize) {
        let is_first_victim = match contact.projectile {
            Some((thrower, slot)) => self.bodies[thrower].projectiles[slot].touch(rules, victim),
            None => {
                let touched = &mut self.bodies[contact.attacker].touched;
                std::mem::replace(touched, *touched | 1 << victim) == 0
            }
        };
        let mut event = Event::of_contact(self.tick, contact, victim);
        let guarded = contact.is_met_by_guard_of(rules, &self.bodies[victim]);
        let crushes_guard = contact.can_crush_a_guard(rules)
            && self.bodies[victim].guard_protection_ticks == 0
            && !self.is_stale(rules, contact.attacker, contact.attack);
        let mut felt_tier = None;
        let guard_broke = if contact.riposte.is_some() {
            event.blocked(0);
            false
        } else if guarded && !crushes_guard {
            let broke = self.apply_block(rules, contact, victim, &mut event);
            // Enemies take turns too slowly to follow a broken guard up, so the blow that breaks it lands.
            if broke
                && self.settings.is_rooftop()
                && victim < self.players()
                && rules.policies.broken_guard == BrokenGuard::StandsOpen
            {
                event = Event::of_contact(self.tick, contact, victim);
                felt_tier =
                    Some(self.apply_hit(rules, contact, victim, is_first_victim, &mut event));
            }
            broke
        } else {
            felt_tier = Some(self.apply_hit(rules, contact, victim, is_first_victim, &mut event));
            guarded
        };
        if contact.riposte.is_none() {
            self.bodies[contact.attacker].connect(
                rules,
                contact.active_move,
                event.kind() == EventKind::Hit,
            );
        }
        if guard_broke && rules.policies.broken_guard == BrokenGuard::StandsOpen {
            self.bodies[victim].stand_open(rules, contact.attacker);
        }
        self.bodies[victim].unhurt_ticks = 0;
        self.events.push(event);
        let hit_stop_ticks = felt_tier.unwrap_or(event.tier()).hit_stop_ticks(rules);
        if self.settings.is_rooftop() {
            self.note_contact(rules, &event, hit_stop_ticks, is_first_victim);
        } else {
            self.hit_stop_ticks = self.hit_stop_ticks.max(hit_stop_ticks);
        }
        if guard_broke {
            self.record(EventKind::GuardBreak, victim);
        }
        if let Some(riposte) = contact.riposte {
            self.start_riposte(rules, victim, &rules[riposte]);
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
        let chip = (damage / tuning.chip_divisor).max(1).min(damage).min(blocker.hp - 1);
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

    /// Gives the tier that sets its hit-stop.
    fn apply_hit(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        victim: usize,
        is_first_victim: bool,
        event: &mut Event,
    ) -> Tier {
        let (tuning, on_hit) = (&rules.tuning, self.after_staleness(rules, contact));
        let lowest_hp = i32::from(self.settings.is_training());
        let is_juggle = tuning.juggles.is_some()
            && self.bodies[victim].is_being_comboed()
            && self.bodies[victim].is_airborne();
        let counter_hit = contact.counter_hit.or(self.practice_counter_hit(rules, contact, victim));
        let (damage, combo) = self.count_damage(rules, contact, victim, is_first_victim, is_juggle);
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, victim]).expect("nobody hits itself");

        let stagger = victim.stagger(rules);
        victim.hp = (victim.hp - damage).max(lowest_hp);
        let impact_at = |stagger| {
            let speed = launch_px_per_s(rules, on_hit.knockback_px_per_s, stagger, victim);
            tuning.impact.of(speed, victim.hp == 0)
        };
        // Where exchanges are kept the same at any health, stagger has to wait for this one to end.
        let whole = impact_at(stagger);
        let felt = if tuning.exchanges.is_some() && victim.hp > 0 { impact_at(0) } else { whole };

        if contact.earns_mana {
            let percent =
                if self.settings.is_rooftop() { rules.rooftop.heroes.mana_percent } else { 100 };
            attacker.gain_mana(on_hit.damage * tuning.mana.per_damage_given * percent / 100);
            victim.gain_mana(on_hit.damage * tuning.mana.per_damage_taken * percent / 100);
        }
        if !on_hit.ends_combo {
            attacker.overclock_window_ticks = tuning.overclock.window_ticks as u8;
        }
        event.landed(damage, whole.px_per_s, whole.tier, combo);
        // Only an enemy's armour can be worn down.
        let tier = if victim.fighter(rules).is_enemy() { whole.tier } else { felt.tier };
        if contact.threat != Threat::Throws
            && !contact.attack.is_burst()
            && victim.is_armoured_against(rules, tier, contact.attack.guard)
        {
            victim.combo_taken.end(true);
            return felt.tier;
        }
        if rules.policies.turn_keeping == TurnKeeping::AfterPunchOrKick
            && matches!(on_hit.counts_as, Class::Punch | Class::Kick)
        {
            victim.lock_ticks = attacker.cooldown_ticks + tuning.combo.turn_kept_ticks;
        }
        victim.reset_counters(rules, Reset::BeingHit);
        victim.knock_back(rules, contact, felt);
        if let Some((counter_hit, tuning)) = counter_hit.zip(tuning.counter_hits) {
            event.countered(counter_hit);
            victim.stun_ticks += if counter_hit == CounterHit::Counter {
                tuning.counter_stun_ticks
            } else {
                tuning.punish_stun_ticks
            };
        }
        if let Some(tuning) = tuning.juggles.filter(|_| is_juggle) {
            victim.stun_ticks += tuning.extra_stun_ticks;
            attacker.follow_juggle(rules, contact, victim);
        }
        if on_hit.ends_combo {
            victim.combo_taken.spend(rules);
        }
        victim.hold_launch(rules, contact, attacker, [felt, whole]);
        felt.tier
    }

    /// Training can have every opening on the dummy count as a counter-hit.
    fn practice_counter_hit(
        &self,
        rules: &Ruleset,
        contact: &Contact,
        victim: usize,
    ) -> Option<CounterHit> {
        let is_opening = !self.bodies[victim].is_stunned() && contact.threat != Threat::Throws;
        (self.settings.counters_dummy()
            && victim == 1
            && is_opening
            && rules.tuning.counter_hits.is_some())
        .then_some(CounterHit::Counter)
    }
}
