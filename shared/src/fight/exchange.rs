//! The end of an exchange. Until then a hit moves everybody as it would move someone unhurt, so the same presses
//! give the same hits at any health. What stagger adds is held back, and let go once nothing more can follow.

use bytemuck::{Pod, Zeroable};

use super::{
    Body, Cast, EventKind, Fight, State, Tier, contacts::Contact, impact::Impact, knockback::thrown,
};
use crate::{
    ruleset::Ruleset,
    units::{px, px_per_s},
};

/// What the latest hit will do to its victim, unless its attacker goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HeldLaunch {
    /// The launch speed without stagger, and with it.
    px_per_s: [i16; 2],
    /// How far above the feet it struck.
    struck_px: i16,
    /// It is zero when nothing is held.
    direction: i8,
    /// Its move has no free cancel, so no later hit may join the combo.
    is_last: u8,
    padding: [u8; 2],
}

impl HeldLaunch {
    pub(super) fn is_held(&self) -> bool {
        self.direction != 0
    }
}

impl Body {
    /// Call it once the hit has set the stun. A hit that the attacker has time to follow with another move ends
    /// no exchange, and nor does one whose flight is fixed.
    pub(super) fn hold_launch(
        &mut self,
        rules: &Ruleset,
        contact: &Contact,
        attacker: &Self,
        impacts: [Impact; 2],
    ) {
        self.held_launch = HeldLaunch::zeroed();
        let Some(tuning) = rules.tuning.exchanges.filter(|_| self.hp > 0) else { return };
        let (attack, on_hit) = (contact.attack, contact.on_hit(rules));
        let is_last = attack.jump_cancels.is_empty()
            && attack.cancels.0.iter().all(|(_, cancel)| rules[cancel.into].mana_cost > 0);
        let can_link = attacker.projectiles[0].exists()
            || !is_last && contact.busy_ticks + tuning.link_ticks <= self.stun_ticks;
        if !can_link && on_hit.effect.is_none() && on_hit.trajectory.is_none() {
            self.held_launch = HeldLaunch {
                px_per_s: impacts.map(|impact| impact.px_per_s as i16),
                struck_px: ((contact.point.y - self.position.y) / px(1)) as i16,
                direction: contact.direction as i8,
                is_last: is_last.into(),
                ..HeldLaunch::zeroed()
            };
        }
    }
}

impl Fight {
    /// This comes after the tick's cancels, each of which has dropped what its victim held.
    #[inline(never)]
    pub(super) fn end_exchanges<C: Cast>(&mut self, rules: &Ruleset) {
        for victim in C::indices(self) {
            let body = &self.bodies[victim];
            let may_go_on = || body.pushed_by().is_some_and(|by| self.can_cut_short(rules, by));
            if !body.is_being_comboed() {
                self.bodies[victim].held_launch = HeldLaunch::zeroed();
            } else if body.held_launch.is_held() && (body.stun_ticks <= 1 || !may_go_on()) {
                self.end_exchange(rules, victim);
            }
        }
    }

    /// Whether a body could Overclock or cancel on the next tick.
    fn can_cut_short(&self, rules: &Ruleset, body_index: usize) -> bool {
        let body = &self.bodies[body_index];
        let mut cancels = body.current_move(rules).into_iter().flat_map(|attack| &attack.cancels.0);
        body.can_overclock(rules)
            || cancels.any(|(_, cancel)| {
                let next = &rules[cancel.into];
                body.can_cancel_into(rules, next) && self.can_use(body_index, next)
            })
    }

    fn end_exchange(&mut self, rules: &Ruleset, victim: usize) {
        let (body, tuning) = (&mut self.bodies[victim], &rules.tuning.impact);
        let held = std::mem::replace(&mut body.held_launch, HeldLaunch::zeroed());
        let [felt, whole] = held.px_per_s.map(|speed| tuning.of(speed.into(), false));
        let (direction, flies) = (held.direction.into(), whole.tier == Tier::Crushing);
        // Or else a hurt victim, who flies, could be hit where a fresh one could not.
        if flies || held.is_last != 0 {
            body.combo_taken.spend(rules);
        }
        if !flies {
            let is_standing = body.state() == State::Stunned && !body.is_airborne();
            let extra = if is_standing { whole.px_per_s - felt.px_per_s } else { 0 };
            body.slide += px_per_s(extra) * direction;
        } else if felt.tier != Tier::Crushing {
            let flight = thrown(rules, tuning.flight_px_per_s(whole.px_per_s));
            body.launch(rules, flight, body.position.y + px(held.struck_px.into()), direction);
            body.slide = 0;
            self.record(EventKind::Launch, victim);
            if !self.settings.is_rooftop() {
                let owed = whole.tier.hit_stop_ticks(rules) - felt.tier.hit_stop_ticks(rules);
                self.hit_stop_ticks = self.hit_stop_ticks.max(owed);
            }
        }
    }
}
