//! How much a hit does, once every reason for more or less has been counted.

use super::{Fight, active_move::MoveFlags, contacts::Contact};
use crate::ruleset::{NamedBonus, OnHit, Ruleset};

impl Fight {
    /// Adds a hit to the attacker's chain and the victim's combo. Returns its damage, and the named combo that it paid.
    pub(super) fn count_damage(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        victim: usize,
        is_first_victim: bool,
        is_juggle: bool,
    ) -> (i32, Option<usize>) {
        let (tuning, on_hit) = (&rules.tuning, self.after_staleness(rules, contact));
        let is_hero_on_roof = self.settings.is_rooftop() && contact.attacker < self.players();
        let is_stale = self.is_stale(rules, contact.attacker, contact.attack);
        let [attacker, victim] =
            self.bodies.get_disjoint_mut([contact.attacker, victim]).expect("nobody hits itself");
        if contact.attack.is_burst() && on_hit.damage == 0 {
            return (0, None);
        }
        // Of the reasons for a hit to do less, only the strongest counts.
        let bracing = &rules.rooftop.bracing;
        let is_braced = is_hero_on_roof
            && victim.hp < victim.fighter(rules).max_hp
            && victim.unhurt_ticks < bracing.ticks;
        let losses = [
            (contact.active_move.is_cancelled_into(), tuning.cancels.damage_lost_percent),
            (is_juggle, tuning.juggles.map_or(0, |juggles| juggles.damage_lost_percent)),
            (is_braced, bracing.damage_lost_percent),
        ];
        let lost_percent =
            losses.into_iter().filter_map(|(applies, percent)| applies.then_some(percent)).max();
        let damage = on_hit.damage * (100 - lost_percent.unwrap_or(0)) / 100;

        let combo = if is_first_victim {
            attacker.chain.extend(rules, on_hit.counts_as)
        } else {
            attacker.chain.add_victim();
            None
        };
        let combo = combo.filter(|_| victim.combo_taken.claim_bonus(rules));
        let bonus = combo.map_or(0, |combo| rules.named_combos[combo].bonus);
        let (scaled, whole) = match rules.policies.named_bonus {
            NamedBonus::EveryTime => (damage + bonus, 0),
            NamedBonus::OncePerCombo => (damage, bonus),
        };
        if contact.active_move.flags.contains(MoveFlags::PAID) {
            victim.combo_taken.allow_for(tuning.charge.mana_cost);
        }
        let divisor =
            if contact.active_move.is_boosted() { tuning.overclock.damage_divisor } else { 1 };
        let blows = rules.rooftop.blows.filter(|_| is_hero_on_roof);
        let most = blows.map_or(i32::MAX, |blows| {
            (victim.fighter(rules).max_hp - 1) / blows.health_divisor + 1
        });
        let most = if is_stale { most / rules.rooftop.style.stale_divisor } else { most };
        let scaled = (scaled / divisor).min(most);
        let taken = victim.combo_taken.take_hit(
            rules,
            attacker.fighter(rules),
            on_hit.counts_as,
            scaled,
            whole.min(most - scaled),
        );
        let is_finisher = contact.attack.finisher.is_some() && !contact.is_returned_shot();
        (if is_finisher { victim.hp.min(contact.attack.on_hit.damage) } else { taken }, combo)
    }

    pub(super) fn after_staleness(&self, rules: &Ruleset, contact: &Contact) -> OnHit {
        let mut on_hit = contact.on_hit(rules);
        if self.is_stale(rules, contact.attacker, contact.attack) {
            on_hit.damage /= rules.rooftop.style.stale_divisor;
            on_hit.knockback_px_per_s /= rules.rooftop.style.stale_divisor;
        }
        on_hit
    }
}
