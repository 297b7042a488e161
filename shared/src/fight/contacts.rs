//! Finds where a hitbox or a projectile meets a hurtbox.

use super::{ActiveMove, Body, CounterHit, Fight, Projectile, State, active_move::MoveFlags};
use crate::{
    ruleset::{
        Guard, HitEffect, Move, MoveIndex, OnBlock, OnHit, Overheads, Ruleset, Sends, Threat,
        Unblockables,
    },
    units::{Point, Rect},
};

/// All that applying a hit needs to know of the attacker. It is copied out, because a trade may have
/// changed the attacker by then.
#[derive(Clone, Copy)]
pub(super) struct Contact<'r> {
    pub attacker: usize,
    /// For a returned shot, this is the move that returned it.
    pub attack: &'r Move,
    pub active_move: ActiveMove,
    pub threat: Threat,
    pub guard: Guard,
    /// The way that it sends its victim.
    pub direction: i32,
    pub point: Point,
    /// For a shot, the body that holds the projectile, and which of its two it is.
    pub projectile: Option<(usize, usize)>,
    pub counter_hit: Option<CounterHit>,
    /// The move that the victim answers with, if it is parrying.
    pub riposte: Option<MoveIndex>,
    pub earns_mana: bool,
    /// Until the attacker has control.
    pub busy_ticks: i32,
}

impl<'r> Contact<'r> {
    /// A contact by a body's own latest move, at its feet.
    pub fn of_move(rules: &'r Ruleset, attacker: usize, body: &Body, threat: Threat) -> Self {
        let attack = &rules[body.active_move.index];
        let is_too_soon = rules.policies.overheads == Overheads::UnlessRising
            && body.velocity.y > 0
            || attack.is_aerial() && body.has_just_jumped(rules);
        Self {
            attacker,
            attack,
            guard: if attack.guard == Guard::Standing && is_too_soon {
                Guard::Either
            } else {
                attack.guard
            },
            active_move: body.active_move,
            threat,
            direction: body.facing(),
            point: body.position,
            projectile: None,
            counter_hit: None,
            riposte: None,
            earns_mana: false,
            busy_ticks: body.busy_ticks(rules),
        }
    }

    pub fn is_returned_shot(&self) -> bool {
        self.projectile.is_some_and(|(thrower, _)| thrower != self.attacker)
    }

    /// What it does if it lands, with its charge.
    pub fn on_hit(&self, rules: &Ruleset) -> OnHit {
        if self.is_returned_shot() {
            return rules.returned_shot.on_hit;
        }
        let uncharged = self.attack.on_hit;
        let Some(charge) = self.attack.charge else { return uncharged };
        let charged = |least, most| self.active_move.charged(rules, least, most);
        let is_paid = |_: &HitEffect| self.active_move.flags.contains(MoveFlags::PAID);
        OnHit {
            damage: charged(uncharged.damage, charge.full_damage),
            knockback_px_per_s: charged(
                uncharged.knockback_px_per_s,
                charge.full_knockback_px_per_s,
            ),
            effect: uncharged.effect.filter(is_paid),
            ..uncharged
        }
    }

    pub fn on_block(&self, rules: &Ruleset) -> OnBlock {
        if self.is_returned_shot() { rules.returned_shot.on_block } else { self.attack.on_block }
    }

    pub fn is_met_by_guard_of(&self, rules: &Ruleset, victim: &Body) -> bool {
        let is_unblockable = self.active_move.is_boosted()
            && rules.policies.unblockables == Unblockables::ChargesAndOverclocks;
        let wrong = if victim.is_crouching() { Guard::Standing } else { Guard::Crouching };
        victim.state() == State::Blocking
            && self.guard != wrong
            && self.threat != Threat::Throws
            && (!is_unblockable || victim.guard_protection_ticks > 0)
    }

    pub fn can_crush_a_guard(&self, rules: &Ruleset) -> bool {
        self.active_move.flags.contains(match rules.policies.unblockables {
            Unblockables::ChargesAndOverclocks => MoveFlags::FULLY_CHARGED,
            Unblockables::PaidCharges => MoveFlags::PAID,
        })
    }
}

impl Fight {
    /// How the body at `source`, or its projectile, touches the one at `victim` on this tick.
    #[inline(always)]
    pub(super) fn contact<'r>(
        &self,
        rules: &'r Ruleset,
        source: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let contact = match self.strike_contact(rules, source, victim) {
            None => self.shot_contact(rules, source, victim)?,
            Some(strike) => strike,
        };
        Some(self.in_context(rules, contact, victim))
    }

    /// Adds what depends on the victim, and on the rest of the fight.
    fn in_context<'r>(
        &self,
        rules: &'r Ruleset,
        contact: Contact<'r>,
        victim: usize,
    ) -> Contact<'r> {
        let (attacker, target) = (&self.bodies[contact.attacker], &self.bodies[victim]);
        let is_behind = (target.position.x - attacker.position.x) * contact.direction < 0;
        let direction = match contact.on_hit(rules).sends {
            Sends::Backward => -contact.direction,
            Sends::Outward if is_behind => -contact.direction,
            Sends::Forward | Sends::Outward => contact.direction,
        };
        // In a crowd, a hero is hardly ever out of a combo.
        let earns_mana = self.settings.is_rooftop() || !self.is_in_combo(contact.attacker);
        let can_counter = rules.tuning.counter_hits.is_some()
            && contact.threat != Threat::Throws
            && !contact.attack.is_burst();
        let counter_hit = target.counter_hit(rules).filter(|_| can_counter);
        Contact { direction, earns_mana, counter_hit, ..contact }
    }

    #[inline(always)]
    fn strike_contact<'r>(
        &self,
        rules: &'r Ruleset,
        attacker: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let (striker, target) = (&self.bodies[attacker], &self.bodies[victim]);
        if striker.team == target.team || striker.touched & (1 << victim) != 0 {
            return None;
        }
        let attack = striker.current_move(rules)?;
        let threat = if attack.is_throw() { Threat::Throws } else { Threat::Strikes };
        let point =
            striker.hitboxes(rules).find_map(|hitbox| target.touched_at(rules, hitbox, threat))?;
        if attack.is_aerial() && !target.is_exposed_to(rules, Threat::AirStrikes) {
            return None;
        }
        let riposte = target.track(rules, |own| &own.parries).next();
        let riposte = riposte.filter(|_| threat == Threat::Strikes);
        Some(Contact { point, riposte, ..Contact::of_move(rules, attacker, striker, threat) })
    }

    fn shot_contact<'r>(
        &self,
        rules: &'r Ruleset,
        thrower: usize,
        victim: usize,
    ) -> Option<Contact<'r>> {
        let target = &self.bodies[victim];
        let contact_of = |(slot, projectile): (usize, &Projectile)| {
            let attacker = projectile.returned_by().unwrap_or(thrower);
            if self.bodies[attacker].team == target.team || projectile.touched & (1 << victim) != 0
            {
                return None;
            }
            let point = target.touched_at(rules, projectile.hitbox(rules)?, Threat::Shots)?;
            Some(Contact {
                attack: &rules[projectile.sent_by.index],
                guard: rules[projectile.sent_by.index].guard,
                active_move: projectile.sent_by,
                direction: projectile.direction(),
                point,
                projectile: Some((thrower, slot)),
                ..Contact::of_move(rules, attacker, &self.bodies[attacker], Threat::Shots)
            })
        };
        self.bodies[thrower].projectiles.iter().enumerate().find_map(contact_of)
    }
}

impl Body {
    /// What a hit would be, if it came in the middle of this body's own move. A second jump is no attack.
    fn counter_hit(&self, rules: &Ruleset) -> Option<CounterHit> {
        if self.state() == State::Landing {
            return Some(CounterHit::Punish);
        }
        let attack = self.current_move(rules).filter(|attack| attack.cooldown_ticks > 0)?;
        Some(if self.state_ticks < attack.active_ticks.end {
            CounterHit::Counter
        } else {
            CounterHit::Punish
        })
    }

    fn touched_at(&self, rules: &Ruleset, hitbox: Rect, threat: Threat) -> Option<Point> {
        let point = self.hurtboxes(rules).find_map(|hurtbox| hurtbox.contact(hitbox));
        point.filter(|_| self.is_touchable(rules) && self.is_exposed_to(rules, threat))
    }

    /// Whether it could hit anything on this tick.
    #[inline(always)]
    pub(super) fn is_dangerous(&self, rules: &Ruleset) -> bool {
        let is_active = |attack: &Move| attack.active_ticks.contains(&self.state_ticks);
        self.projectiles().next().is_some() || self.current_move(rules).is_some_and(is_active)
    }
}
