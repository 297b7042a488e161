//! A combo from both ends: the attacker's chain, which pays named combos, and the victim's budget,
//! which ends every combo.

use bytemuck::{Pod, Zeroable};

use super::{Body, MANA_BAR, unpack};
use crate::ruleset::{Class, DamageCurve, Fighter, HitEffect, NamedBonus, Ruleset};

/// An attacker's run of hits, each soon after the last. The victim may have been able to act between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Chain {
    pub hits: u16,
    quiet_ticks: u16,
    /// The classes of the last three, oldest first.
    recent: [u8; 3],
    padding: u8,
}

impl Chain {
    pub(super) fn age(&mut self, rules: &Ruleset) {
        self.quiet_ticks += u16::from(self.hits > 0);
        if i32::from(self.quiet_ticks) > rules.tuning.combo.chain_gap_ticks {
            *self = Self::zeroed();
        }
    }

    /// Adds a second victim of one attack, which is no further step in a named combo.
    pub(super) fn add_victim(&mut self) {
        self.hits = self.hits.saturating_add(1);
    }

    /// Adds a hit, and returns the index of the named combo that it completes.
    pub(super) fn extend(&mut self, rules: &Ruleset, class: Class) -> Option<usize> {
        self.hits = self.hits.saturating_add(1);
        self.quiet_ticks = 0;
        self.recent = [self.recent[1], self.recent[2], class as u8];
        let recent = self.recent.map(unpack::<Class>);
        rules.named_combos.iter().position(|combo| recent.ends_with(&combo.sequence))
    }
}

/// What a body has taken since it last had control: one unbroken combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ComboTaken {
    pub hits: u8,
    /// Unlike the rest, this is counted until the body stands.
    pub lifts: u8,
    pub damage: i16,
    /// How often each [`HitEffect`] has been used.
    repeats: [u8; 4],
    began_with_punch: u8,
    has_paid_bonus: u8,
    /// The bars of mana that the attacker has put into it.
    bars_spent: u8,
    /// A wall does not bounce a thrown body back to its thrower.
    pub(super) is_thrown: u8,
}

impl ComboTaken {
    pub(super) fn end(&mut self, standing: bool) {
        *self = Self { lifts: if standing { 0 } else { self.lifts }, ..Self::zeroed() };
    }

    /// Past any of the limits, a victim is untouchable until it stands.
    pub(super) fn is_spent(&self, rules: &Ruleset) -> bool {
        let tuning = &rules.tuning.combo;
        i32::from(self.lifts) >= tuning.max_lifts
            || i32::from(self.hits) >= tuning.max_hits
            || i32::from(self.damage) >= self.damage_limit(rules)
    }

    /// The most that the whole of it may do, given how it began and the mana that has gone into it.
    pub fn damage_limit(&self, rules: &Ruleset) -> i32 {
        let most = rules.tuning.combo.max_damage;
        rules.tuning.damage_limits.map_or(most, |limits| {
            let unpaid =
                if self.began_with_punch != 0 { limits.from_a_punch } else { limits.from_anything };
            most.min(unpaid + i32::from(self.bars_spent) * limits.more_per_bar)
        })
    }

    pub(super) fn allow_for(&mut self, mana_spent: i32) {
        self.bars_spent = self.bars_spent.saturating_add((mana_spent / MANA_BAR) as u8);
    }

    /// Leaves the body untouchable until it stands.
    pub(super) fn spend(&mut self, rules: &Ruleset) {
        self.lifts = rules.tuning.combo.max_lifts as u8;
    }

    /// Says whether a named combo that this hit completes may pay.
    pub(super) fn claim_bonus(&mut self, rules: &Ruleset) -> bool {
        std::mem::replace(&mut self.has_paid_bonus, 1) == 0
            || rules.policies.named_bonus == NamedBonus::EveryTime
    }

    /// Counts a hit, and returns the damage that it does this far into the combo. `whole` is not scaled down.
    pub(super) fn take_hit(
        &mut self,
        rules: &Ruleset,
        attacker: &Fighter,
        class: Class,
        damage: i32,
        whole: i32,
    ) -> i32 {
        let percents = rules.tuning.combo.damage_percents;
        let percent = percents[usize::from(self.hits).min(percents.len() - 1)];
        if self.hits == 0 {
            self.began_with_punch = (class == Class::Punch).into();
        }
        let room = (self.damage_limit(rules) - i32::from(self.damage)).max(0);
        let mut allowed = ((damage * percent / 100).max(1) + whole).min(room);
        if let Some(curve) = attacker.damage_curve(rules).filter(|_| self.hits > 0) {
            allowed = curve.scale(allowed, self.damage.into(), damage);
        }
        self.hits += 1;
        self.damage += allowed as i16;
        allowed
    }

    /// Counts a use of `effect`, and returns what is left of its `strength` after the earlier ones.
    pub(super) fn weakened(&mut self, rules: &Ruleset, effect: HitEffect, strength: i32) -> i32 {
        let repeats = &mut self.repeats[effect as usize];
        *repeats = repeats.saturating_add(1);
        (1..*repeats).fold(strength, |left, _| left * rules.tuning.combo.repeat_percent / 100)
    }
}

impl DamageCurve {
    /// What is left of `hit`, in a combo that has `dealt` this much. A move that does more than the curve
    /// counts in full still counts in full up to its `own` damage, so a combo always beats each of its moves.
    fn scale(self, hit: i32, dealt: i32, own: i32) -> i32 {
        let in_full = (self.in_full.max(own) - dealt).clamp(0, hit);
        in_full + ((hit - in_full) * self.percent_beyond + 99) / 100
    }
}

impl Body {
    /// Ends a combo that has gone on for too long. The clock starts with any block-stun that led to it.
    #[inline(always)]
    pub(super) fn time_combo(&mut self, rules: &Ruleset) {
        let is_helpless = self.is_stunned() || self.stun_ticks > 0;
        self.helpless_ticks = if is_helpless { self.helpless_ticks.saturating_add(1) } else { 0 };
        let most_ticks = rules.tuning.combo.max_ticks;
        if most_ticks > 0 && i32::from(self.helpless_ticks) >= most_ticks && self.is_stunned() {
            self.combo_taken.spend(rules);
        }
    }
}
